//! Accepts connections until a signal comes, then lets the open requests finish.
//!
//! `axum::serve` limits neither the number of connections nor the time for headers, so this drives hyper itself.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::impatient::Impatient;
use super::limits::Limits;
use super::signals::StopSignals;
use crate::cli::output::terminal;

/// Also the limit on a request's headers.
const BUFFER_BYTES: usize = 64 << 10;
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(50);

pub async fn serve(listener: TcpListener, router: Router, limits: &Limits, mut signals: StopSignals) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(limits.header_timeout).max_buf_size(BUFFER_BYTES);
    // A connection carries one request at a time, so this bounds the bodies in memory as well.
    let places = Arc::new(Semaphore::new(limits.max_connections.get().into()));
    let open = GracefulShutdown::new();
    loop {
        let accepted = tokio::select! {
            accepted = accept(&listener, &places) => accepted,
            () = signals.next() => break,
        };
        let Some((stream, place)) = accepted else {
            // Most likely the process is out of file descriptors, until a connection closes.
            tokio::time::sleep(PAUSE_AFTER_FAILED_ACCEPT).await;
            continue;
        };
        let stream = TokioIo::new(Impatient::new(stream, limits.body_timeout));
        let connection = open.watch(http.serve_connection(stream, TowerToHyperService::new(router.clone())));
        tokio::spawn(async move {
            // A connection that fails is the client's affair.
            let _ = connection.await;
            drop(place);
        });
    }
    drop(listener);
    terminal::print_error("Stopping, once the open requests are answered");
    // Every stage of a request has its time limit, so this ends. A second signal ends it sooner.
    tokio::select! {
        () = open.shutdown() => {}
        () = signals.next() => {}
    }
}

async fn accept(listener: &TcpListener, places: &Arc<Semaphore>) -> Option<(TcpStream, OwnedSemaphorePermit)> {
    let place = places.clone().acquire_owned().await.ok()?;
    let (stream, _) = listener.accept().await.ok()?;
    // Without it, answers are only slower.
    let _ = stream.set_nodelay(true);
    Some((stream, place))
}
