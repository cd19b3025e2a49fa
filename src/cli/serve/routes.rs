//! Which path does what.

use std::sync::Arc;

use crate::workspace::encoding;
use crate::{Options, Policy};
use axum::Router;
use axum::extract::{Query, Request, State};
use axum::http::{StatusCode, Uri};
use axum::routing::{MethodRouter, get, post};
use serde_json::json;

use super::limits::Limits;
use super::operations::{self, Call};
use super::reply::{self, Problem, Reply};
use super::workers::{Load, Workers};
use super::{body, fields};

struct Server {
    policy: Option<Policy>,
    limits: Limits,
    workers: Workers,
}

pub fn router(policy: Option<Policy>, limits: &Limits) -> Router {
    let workers = Workers::new(limits.workers(), limits.work_timeout);
    Router::new()
        .route("/validate", posted(operations::validate, &["summary"]))
        .route("/fix", posted(operations::fix, &["summary"]))
        .route("/compile", posted(operations::compile, &["summary"]))
        .route("/requirements", posted(operations::requirements, &[]))
        .route("/claims", posted(operations::claims, &[]))
        .route("/rules", get(rules))
        .route("/health", get(health))
        .fallback(async || Problem::not_found())
        .method_not_allowed_fallback(async || Problem::wrong_method())
        .with_state(Arc::new(Server { policy, limits: limits.clone(), workers }))
}

fn posted(operation: fn(&Call) -> Reply, flags: &'static [&str]) -> MethodRouter<Arc<Server>> {
    post(move |State(server): State<Arc<Server>>, request: Request| async move {
        let uri = request.uri().clone();
        let body = body::read(request, &server.limits).await?;
        let wants_summary = match parameter(&uri, flags)?.as_deref() {
            None | Some("false" | "0") => false,
            Some("" | "true" | "1") => true,
            Some(_) => return Err(Problem::bad_request("summary must be true or false")),
        };
        let shared = server.clone();
        let work = move || {
            let body = encoding::decode(&body)
                .map_err(|_| Problem::bad_request(format!("the body {}", encoding::NOT_TEXT)))?;
            operation(&Call { body: &body, policy: shared.policy.as_ref(), wants_summary })
        };
        server.workers.run(work).await?
    })
}

async fn rules(State(server): State<Arc<Server>>, uri: Uri) -> Reply {
    let kind = parameter(&uri, &["kind"])?;
    let none = Options::default();
    reply::json(StatusCode::OK, &server.policy.as_ref().map_or(&none, Policy::options).rules(kind.as_deref()))
}

/// It needs no worker, so it can tell a server that is busy from one that is starved.
async fn health(State(server): State<Arc<Server>>) -> Reply {
    let Load { workers, busy, overdue, is_starved } = server.workers.load();
    let version = env!("CARGO_PKG_VERSION");
    let health = json!({ "ok": !is_starved, "version": version, "workers": workers, "busy": busy, "overdue": overdue });
    reply::json(if is_starved { StatusCode::SERVICE_UNAVAILABLE } else { StatusCode::OK }, &health)
}

/// The value in the query, of which no path takes more than one.
fn parameter(uri: &Uri, known: &[&str]) -> Result<Option<String>, Problem> {
    let Query(mut pairs) = Query::<Vec<(String, String)>>::try_from_uri(uri)
        .map_err(|_| Problem::bad_request("the query cannot be read"))?;
    match pairs.iter().find(|(key, _)| !known.contains(&key.as_str())) {
        Some((key, _)) => Err(fields::unknown_key("the query", key, known)),
        None => Ok(pairs.pop().map(|(_, value)| value)),
    }
}
