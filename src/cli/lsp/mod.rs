//! `flowvet lsp`: a language server on standard input and output.

mod answers;
mod documents;
mod positions;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, DidSaveTextDocument, PublishDiagnostics,
};
use lsp_types::request::{CodeActionRequest, Completion, GotoDefinition, HoverRequest, References, Rename};
use lsp_types::{PublishDiagnosticsParams, Uri};
use serde_json::{Value, json};

use self::documents::Documents;
use crate::cli::commands::flags::ProjectFlags;
use crate::cli::status::{Failure, Status};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    settings: ProjectFlags,
    /// The only transport. Some editors pass it
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let mut documents = Documents::new(&arguments.settings)?;
    let (connection, threads) = Connection::stdio();
    connection.initialize(capabilities()).map_err(Failure::new)?;
    for message in &connection.receiver {
        let replies = match message {
            Message::Request(request) if connection.handle_shutdown(&request).map_err(Failure::new)? => break,
            Message::Request(request) => vec![answer(&mut documents, &request).into()],
            Message::Notification(note) => {
                heed(&mut documents, &note).iter().map(|uri| diagnostics(&documents, uri)).collect()
            }
            Message::Response(_) => Vec::new(),
        };
        replies.into_iter().try_for_each(|reply| connection.sender.send(reply).map_err(Failure::new))?;
    }
    drop(connection);
    threads.join().map_err(Failure::new)?;
    Ok(Status::Accepted)
}

fn capabilities() -> Value {
    json!({
        "textDocumentSync": { "openClose": true, "change": lsp_types::TextDocumentSyncKind::FULL, "save": true },
        "completionProvider": { "triggerCharacters": ["{", ".", "#", "'", "$"] },
        "codeActionProvider": { "codeActionKinds": [lsp_types::CodeActionKind::QUICKFIX] },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": true,
    })
}

fn told<N: lsp_types::notification::Notification>(note: &Notification) -> Option<N::Params> {
    (note.method == N::METHOD).then(|| serde_json::from_value(note.params.clone()).ok()).flatten()
}

/// Gives the documents whose diagnostics have changed.
fn heed(documents: &mut Documents, note: &Notification) -> Vec<Uri> {
    if let Some(opened) = told::<DidOpenTextDocument>(note) {
        documents.set(opened.text_document.uri, opened.text_document.text).into_iter().collect()
    } else if let Some(mut changed) = told::<DidChangeTextDocument>(note) {
        changed
            .content_changes
            .pop()
            .and_then(|change| documents.set(changed.text_document.uri, change.text))
            .into_iter()
            .collect()
    } else if let Some(closed) = told::<DidCloseTextDocument>(note) {
        documents.close(closed.text_document.uri).into_iter().collect()
    } else if told::<DidSaveTextDocument>(note).is_some() {
        // It may have been a config or an environment.
        documents.reload()
    } else {
        Vec::new()
    }
}

fn diagnostics(documents: &Documents, uri: &Uri) -> Message {
    let params = PublishDiagnosticsParams::new(uri.clone(), documents.diagnostics(uri), None);
    Notification::new(<PublishDiagnostics as lsp_types::notification::Notification>::METHOD.to_owned(), params).into()
}

type Handler<R> = fn(
    &mut Documents,
    <R as lsp_types::request::Request>::Params,
) -> Result<<R as lsp_types::request::Request>::Result, String>;

fn asked<R: lsp_types::request::Request>(
    documents: &mut Documents,
    request: &Request,
    handle: Handler<R>,
) -> Option<Response> {
    let id = (request.method == R::METHOD).then(|| request.id.clone())?;
    Some(match serde_json::from_value(request.params.clone()).map(|params| handle(documents, params)) {
        Ok(Ok(result)) => Response::new_ok(id, result),
        Ok(Err(reason)) => Response::new_err(id, ErrorCode::RequestFailed as i32, reason),
        Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
    })
}

fn answer(documents: &mut Documents, request: &Request) -> Response {
    asked::<Completion>(documents, request, |all, params| Ok(answers::completions(all, params)))
        .or_else(|| asked::<CodeActionRequest>(documents, request, |all, params| Ok(answers::fixes(all, params))))
        .or_else(|| asked::<HoverRequest>(documents, request, |all, params| Ok(answers::hover(all, params))))
        .or_else(|| asked::<GotoDefinition>(documents, request, |all, params| Ok(answers::definitions(all, params))))
        .or_else(|| asked::<References>(documents, request, |all, params| Ok(answers::references(all, params))))
        .or_else(|| asked::<Rename>(documents, request, answers::rename))
        .unwrap_or_else(|| {
            Response::new_err(request.id.clone(), ErrorCode::MethodNotFound as i32, request.method.clone())
        })
}
