//! Runs work off the async thread: a bounded number of pieces at once, and each within a time limit.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::JoinHandle;
use tokio::time::{Instant, timeout_at};

use super::reply::Problem;
use crate::cli::output::terminal;

pub struct Workers {
    count: usize,
    free: Arc<Semaphore>,
    timeout: Duration,
    record: Arc<Mutex<Record>>,
}

#[derive(Default)]
struct Record {
    /// Of each piece of work that is running.
    deadlines: Vec<Instant>,
    /// When a request last ran out of time before it got a worker.
    last_turned_away: Option<Instant>,
}

pub struct Load {
    pub workers: usize,
    pub busy: usize,
    /// Busy with work that is past its time limit.
    pub overdue: usize,
    /// No worker is free, and a new request cannot count on getting one in time.
    pub is_starved: bool,
}

/// A worker that is taken, until this is dropped.
struct Shift {
    record: Arc<Mutex<Record>>,
    deadline: Instant,
    _worker: OwnedSemaphorePermit,
}

impl Workers {
    pub fn new(count: usize, timeout: Duration) -> Self {
        Self { count, free: Arc::new(Semaphore::new(count)), timeout, record: Arc::default() }
    }

    /// Work that has begun cannot be stopped. It keeps its worker past the time limit, so it cannot pile up, and
    /// work that is still waiting then is never begun.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T, Problem> {
        let deadline = Instant::now() + self.timeout;
        let Ok(worker) = timeout_at(deadline, self.free.clone().acquire_owned()).await else {
            lock(&self.record).last_turned_away = Some(Instant::now());
            return Err(Problem::no_worker());
        };
        let shift = Shift { record: self.record.clone(), deadline, _worker: worker.map_err(|_| Problem::internal())? };
        lock(&self.record).deadlines.push(deadline);
        let running = tokio::task::spawn_blocking(move || {
            let _shift = shift;
            work()
        });
        // A task of its own, which goes on watching if the client hangs up.
        tokio::spawn(watch(running, deadline)).await.map_err(|_| Problem::internal())?
    }

    pub fn load(&self) -> Load {
        let (record, now) = (lock(&self.record), Instant::now());
        let busy = record.deadlines.len();
        let overdue = record.deadlines.iter().filter(|&&deadline| deadline <= now).count();
        let turns_away = record.last_turned_away.is_some_and(|last| now < last + self.timeout);
        Load { workers: self.count, busy, overdue, is_starved: busy == self.count && (overdue == busy || turns_away) }
    }
}

impl Drop for Shift {
    fn drop(&mut self) {
        let deadlines = &mut lock(&self.record).deadlines;
        if let Some(at) = deadlines.iter().position(|&deadline| deadline == self.deadline) {
            deadlines.swap_remove(at);
        }
    }
}

async fn watch<T: Send + 'static>(mut running: JoinHandle<T>, deadline: Instant) -> Result<T, Problem> {
    if let Ok(outcome) = timeout_at(deadline, &mut running).await {
        return outcome.map_err(|_| Problem::internal());
    }
    terminal::print_warning("a request ran out of time, and its work holds a worker until it ends");
    tokio::spawn(async move {
        let _ = running.await;
        let late = deadline.elapsed().as_secs_f64();
        terminal::print_error(&format!("A worker is free again, {late:.1} seconds past the time limit"));
    });
    Err(Problem::slow_work())
}

fn lock(record: &Mutex<Record>) -> MutexGuard<'_, Record> {
    record.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use axum::response::IntoResponse;

    use super::*;

    fn status<T>(outcome: Result<T, Problem>) -> u16 {
        outcome.map_or_else(|problem| problem.into_response().status().as_u16(), |_| 200)
    }

    #[tokio::test]
    async fn a_panic_is_a_500_and_frees_its_worker() {
        let workers = Workers::new(1, Duration::from_secs(3600));
        assert_eq!(status(workers.run(|| panic!("a bug")).await), 500);
        assert_eq!(status(workers.run(|| ()).await), 200);
    }

    #[tokio::test]
    async fn work_that_timed_out_keeps_its_worker_and_the_next_never_begins() {
        let mut workers = Workers::new(1, Duration::from_millis(1));
        let ((release, released), (begin, begun)) = (mpsc::channel::<()>(), mpsc::channel());
        assert_eq!(status(workers.run(move || released.recv()).await), 503);
        assert_eq!(status(workers.run(move || begin.send(())).await), 503);

        drop(release);
        workers.timeout = Duration::from_secs(3600);
        assert_eq!(status(workers.run(|| ()).await), 200);
        assert!(begun.recv().is_err());
    }

    #[tokio::test]
    async fn the_server_is_starved_while_overdue_work_holds_every_worker() {
        let mut workers = Workers::new(2, Duration::from_millis(1));
        let state = |workers: &Workers| (workers.load().overdue, workers.load().is_starved);
        let mut releases = Vec::new();
        for expected in [(1, false), (2, true)] {
            let (release, released) = mpsc::channel::<()>();
            releases.push(release);
            assert_eq!(status(workers.run(move || released.recv()).await), 503);
            assert_eq!(state(&workers), expected);
        }
        releases.pop();
        workers.timeout = Duration::from_secs(3600);
        assert_eq!(status(workers.run(|| ()).await), 200);
        assert_eq!(state(&workers), (1, false));
    }

    #[tokio::test]
    async fn a_busy_server_is_starved_once_it_turns_a_request_away() {
        let mut workers = Workers::new(1, Duration::from_secs(3600));
        let (_release, released) = mpsc::channel::<()>();
        let hung_up = tokio::time::timeout(Duration::from_millis(1), workers.run(move || released.recv())).await;
        assert!(hung_up.is_err());
        assert_eq!((workers.load().busy, workers.load().is_starved), (1, false));

        workers.timeout = Duration::from_millis(1);
        assert_eq!(status(workers.run(|| ()).await), 503);
        workers.timeout = Duration::from_secs(3600);
        assert_eq!((workers.load().overdue, workers.load().is_starved), (0, true));
    }
}
