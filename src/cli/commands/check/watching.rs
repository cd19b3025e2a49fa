//! `--watch`: a new check whenever a file that it reads has changed.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::{Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use same_file::Handle;

use crate::cli::output::terminal;
use crate::cli::status::{Failure, Status};
use crate::workspace::{Input, Settings, Watched};

/// One save is several events, and a checkout many saves.
const SETTLING_TIME: Duration = Duration::from_millis(100);

const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

type Events = Receiver<notify::Result<Event>>;

/// Ends only if watching fails, or by a signal.
pub fn repeat(
    settings: &Settings,
    inputs: &[Input],
    check: impl Fn() -> Result<Status, Failure>,
) -> Result<Status, Failure> {
    loop {
        // Anew for each check, since folders come and go, and before it, so that no change is missed.
        let watched = Watched::new(settings, inputs);
        let (_watcher, events) = watch(&watched).map_err(|error| Failure::new(format!("cannot watch: {error}")))?;
        if io::stdout().is_terminal() {
            terminal::print(CLEAR_SCREEN)?;
        }
        _ = check().inspect_err(terminal::print_failure);
        terminal::print_error("Watching for changes. Ctrl+C stops.");
        wait_for_change(&events, &watched);
    }
}

fn watch(watched: &Watched) -> notify::Result<(RecommendedWatcher, Events)> {
    let (sender, events) = mpsc::channel();
    // Without the events of reading, which a check itself causes.
    let mut watcher = RecommendedWatcher::new(sender, notify::Config::default().with_event_kinds(EventKindMask::CORE))?;
    for folder in &watched.folders {
        watcher
            .watch(folder, RecursiveMode::NonRecursive)
            .or_else(|error| if folder.exists() { Err(error) } else { Ok(()) })?;
    }
    Ok((watcher, events))
}

fn wait_for_change(events: &Events, watched: &Watched) {
    let matters = |path: &Path| watched.is_affected_by(path) && !is_own_output(path);
    let is_change = |event: Event| event.need_rescan() || event.paths.iter().any(|path| matters(path));
    events.iter().any(|event| event.map_or(true, is_change));
    std::thread::sleep(SETTLING_TIME);
}

/// A report that is sent to a file in the tree would otherwise set off the next check, for ever.
fn is_own_output(path: &Path) -> bool {
    let file = path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    file.is_some_and(|file| [Handle::stdout(), Handle::stderr()].into_iter().flatten().any(|own| own == file))
}
