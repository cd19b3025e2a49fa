//! Answers. Each is JSON, the failures too.

use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

/// What the policy did not take from the request.
pub const IGNORED_HEADER: &str = "flowvet-ignored";
/// A package's Python modules that could not be read.
pub const UNREAD_HEADER: &str = "flowvet-unread";

pub type Reply = Result<Response, Problem>;

pub fn json(status: StatusCode, value: &impl Serialize) -> Reply {
    serde_json::to_string(value).map(|text| json_text(status, text)).map_err(|_| Problem::internal())
}

/// Lists names in a header, so that a report stays the same everywhere.
pub fn noting(mut response: Response, header: &'static str, names: &[String]) -> Response {
    let listed = percent_encoding::utf8_percent_encode(&names.join(", "), percent_encoding::CONTROLS).to_string();
    if let Some(names) = HeaderValue::try_from(listed).ok().filter(|names| !names.is_empty()) {
        response.headers_mut().insert(header, names);
    }
    response
}

fn json_text(status: StatusCode, text: String) -> Response {
    (status, [(CONTENT_TYPE, HeaderValue::from_static("application/json"))], text).into_response()
}

/// Why a request has no proper answer. It never quotes a value of the request.
#[derive(Serialize)]
pub struct Problem {
    #[serde(skip)]
    pub status: StatusCode,
    code: &'static str,
    message: String,
}

impl Problem {
    pub fn bad_request(message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "bad-request", message)
    }

    pub fn not_found() -> Self {
        let paths = "POST /validate, /fix, /requirements, /compile and /claims, and GET /rules and /health";
        Self::new(StatusCode::NOT_FOUND, "not-found", format!("there is no such path; there are {paths}"))
    }

    pub fn wrong_method() -> Self {
        let message = "this path takes another method, which the Allow header names";
        Self::new(StatusCode::METHOD_NOT_ALLOWED, "method-not-allowed", message)
    }

    pub fn slow_body() -> Self {
        Self::new(StatusCode::REQUEST_TIMEOUT, "body-timeout", "the body did not arrive in time")
    }

    pub fn too_large(limit: usize) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, "too-large", format!("the body is over the limit of {limit} bytes"))
    }

    pub fn refused() -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, "refused", "the workflow does not pass the gate")
    }

    pub fn internal() -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", "the request failed on a bug in flowvet")
    }

    pub fn slow_work() -> Self {
        let message = "there was no answer in time: the server is busy, or the request is too much work";
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "work-timeout", message)
    }

    pub fn no_worker() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "work-timeout", "the server is busy: no worker came free in time")
    }

    pub fn in_key(self, key: &str) -> Self {
        Self { message: format!("{key}: {}", self.message), ..self }
    }

    fn new(status: StatusCode, code: &'static str, message: impl Into<String>) -> Self {
        Self { status, code, message: message.into() }
    }
}

impl From<crate::OptionsError> for Problem {
    fn from(error: crate::OptionsError) -> Self {
        Self::bad_request(crate::mask_secrets(&error.to_string(), &crate::Options::default()))
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        json_text(self.status, serde_json::json!({ "error": self }).to_string())
    }
}
