//! How far a long check has come. Only a terminal shows it.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A check that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(300);

pub struct Progress {
    bar: ProgressBar,
    shown_from: Option<Instant>,
}

impl Progress {
    pub fn new(files: usize) -> Self {
        let style = ProgressStyle::with_template("Checking {pos} of {len} files {wide_bar}");
        let bar = ProgressBar::with_draw_target(Some(files as u64), ProgressDrawTarget::hidden());
        let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self { bar, shown_from: Some(Instant::now() + DELAY) }
    }

    /// Counts a file, and keeps the bar out of the way while its report is printed.
    pub fn advance<T>(&mut self, print: impl FnOnce() -> T) -> T {
        if self.shown_from.take_if(|time| *time <= Instant::now()).is_some() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(1);
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
