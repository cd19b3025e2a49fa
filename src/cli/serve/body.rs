//! Reads a request's body, within the limits on size and time.

use std::future::poll_fn;
use std::pin::Pin;

use axum::body::{Body, HttpBody};
use axum::extract::Request;
use axum::http::header::EXPECT;

use super::limits::Limits;
use super::reply::Problem;

pub async fn read(request: Request, limits: &Limits) -> Result<Vec<u8>, Problem> {
    let asks_first = request.headers().contains_key(EXPECT);
    let mut body = request.into_body();
    let mut is_too_large = body.size_hint().lower() > limits.max_body as u64;
    if is_too_large && asks_first {
        return Err(Problem::too_large(limits.max_body));
    }
    let mut bytes = Vec::new();
    // What is too much is still read and thrown away: most clients cannot hear an answer while they are sending.
    let reading = async {
        while let Some(chunk) = next_chunk(&mut body).await? {
            is_too_large |= bytes.len() + chunk.len() > limits.max_body;
            if !is_too_large {
                bytes.extend_from_slice(&chunk);
            }
        }
        Ok(())
    };
    let outcome = tokio::time::timeout(limits.body_timeout, reading).await;
    if is_too_large {
        return Err(Problem::too_large(limits.max_body));
    }
    outcome.unwrap_or_else(|_| Err(Problem::slow_body())).map(|()| bytes)
}

async fn next_chunk(body: &mut Body) -> Result<Option<axum::body::Bytes>, Problem> {
    let frame = poll_fn(|context| Pin::new(&mut *body).poll_frame(context)).await.transpose();
    let frame = frame.map_err(|_| Problem::bad_request("the body breaks off"))?;
    Ok(frame.map(|frame| frame.into_data().unwrap_or_default()))
}
