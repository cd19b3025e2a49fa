//! Runs work off the async thread: a bounded number of pieces at once, and each within a time limit.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;

use super::reply::Problem;

pub struct Workers {
    free: Arc<Semaphore>,
    timeout: Duration,
}

impl Workers {
    pub fn new(count: usize, timeout: Duration) -> Self {
        Self { free: Arc::new(Semaphore::new(count)), timeout }
    }

    /// Work that has begun cannot be stopped. It keeps its worker past the time limit, so it cannot pile up, and
    /// work that is still waiting then is never begun.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T, Problem> {
        let finished = async {
            let worker = self.free.clone().acquire_owned().await.map_err(|_| Problem::internal())?;
            let holding_worker = move || {
                let _worker = worker;
                work()
            };
            tokio::task::spawn_blocking(holding_worker).await.map_err(|_| Problem::internal())
        };
        tokio::time::timeout(self.timeout, finished).await.unwrap_or_else(|_| Err(Problem::slow_work()))
    }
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
}
