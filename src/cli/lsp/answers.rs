//! The engine's answers in the protocol's words.

use crate::{Edit, EditError, LiveWorkflow, Occurrence, Sighting, Usages};
use lsp_types as lsp;

use super::documents::{Documents, diagnostic};
use super::positions::{byte_at, edits_between, range_of};

/// Each is tried on a copy of the workflow.
const MOST_FIXES: usize = 16;

fn sighting<'d>(
    documents: &'d mut Documents,
    at: &lsp::TextDocumentPositionParams,
) -> Option<(&'d LiveWorkflow, Sighting)> {
    let live = &*documents.workflow(&at.text_document.uri)?;
    Some((live, live.sighting_at(byte_at(live.text(), at.position))?))
}

fn usages(documents: &mut Documents, at: &lsp::TextDocumentPositionParams) -> Option<Usages> {
    let (live, sighting) = sighting(documents, at)?;
    live.usages(&sighting.symbol).ok()
}

fn locations(uri: &lsp::Uri, all: &[Occurrence]) -> Vec<lsp::Location> {
    all.iter().filter_map(|one| Some(lsp::Location::new(uri.clone(), range_of(one.location.as_ref()?)))).collect()
}

fn outcome_of(live: &LiveWorkflow, uri: &lsp::Uri, edit: &Edit) -> Result<lsp::WorkspaceEdit, EditError> {
    let mut changed = live.clone();
    changed.edit(edit)?;
    Ok(lsp::WorkspaceEdit::new([(uri.clone(), edits_between(live.text(), changed.text()))].into()))
}

pub fn completions(documents: &mut Documents, params: lsp::CompletionParams) -> Option<lsp::CompletionResponse> {
    let lsp::TextDocumentPositionParams { text_document, position } = params.text_document_position;
    let live = documents.workflow(&text_document.uri)?;
    let cursor = live.cursor_at(byte_at(live.text(), position))?;
    let column = |offset: u32| (position.character + offset).saturating_sub(cursor.offset.unwrap_or(0));
    let item = |offer: crate::Completion| {
        let [start, end] = [offer.from, offer.to].map(|offset| lsp::Position::new(position.line, column(offset)));
        let notes = offer.r#type.into_iter().chain(offer.maybe_unset.then(|| "may be unset".to_owned()));
        lsp::CompletionItem {
            detail: notes.reduce(|all, note| format!("{all}, {note}")),
            filter_text: Some(offer.insert.clone()),
            text_edit: Some(lsp::TextEdit::new(lsp::Range::new(start, end), offer.insert).into()),
            label: offer.label,
            ..Default::default()
        }
    };
    Some(live.completions(&cursor).ok()?.into_iter().map(item).collect::<Vec<_>>().into())
}

pub fn fixes(documents: &mut Documents, params: lsp::CodeActionParams) -> Option<lsp::CodeActionResponse> {
    let (uri, wanted) = (&params.text_document.uri, params.range);
    let live = &*documents.workflow(uri)?;
    let is_there = |own: lsp::Range| own.start.line <= wanted.end.line && wanted.start.line <= own.end.line;
    let issues =
        live.report().issues.iter().filter(|issue| issue.location.as_ref().map(range_of).is_some_and(is_there));
    let action = |(issue, fix): (&crate::Issue, &crate::Fix)| {
        Some(lsp::CodeActionOrCommand::CodeAction(lsp::CodeAction {
            title: fix.title.clone(),
            kind: Some(lsp::CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![diagnostic(issue)]),
            edit: Some(outcome_of(live, uri, &Edit::Batch { edits: fix.edits.clone() }).ok()?),
            is_preferred: Some(fix.safe),
            ..Default::default()
        }))
    };
    Some(
        issues
            .flat_map(|issue| issue.fixes.iter().map(move |fix| (issue, fix)))
            .take(MOST_FIXES)
            .filter_map(action)
            .collect(),
    )
}

pub fn hover(documents: &mut Documents, params: lsp::HoverParams) -> Option<lsp::Hover> {
    let value = sighting(documents, &params.text_document_position_params)?.1.description;
    Some(lsp::Hover {
        contents: lsp::HoverContents::Markup(lsp::MarkupContent { kind: lsp::MarkupKind::PlainText, value }),
        range: None,
    })
}

pub fn definitions(
    documents: &mut Documents,
    params: lsp::GotoDefinitionParams,
) -> Option<lsp::GotoDefinitionResponse> {
    let at = params.text_document_position_params;
    Some(locations(&at.text_document.uri, &usages(documents, &at)?.definitions).into())
}

pub fn references(documents: &mut Documents, params: lsp::ReferenceParams) -> Option<Vec<lsp::Location>> {
    let at = params.text_document_position;
    let Usages { mut definitions, reads, .. } = usages(documents, &at)?;
    definitions.retain(|_| params.context.include_declaration);
    Some(locations(&at.text_document.uri, &[definitions, reads].concat()))
}

pub fn rename(documents: &mut Documents, params: lsp::RenameParams) -> Result<Option<lsp::WorkspaceEdit>, String> {
    let at = params.text_document_position;
    let Some((live, Sighting { symbol, .. })) = sighting(documents, &at) else { return Ok(None) };
    let edit = Edit::Rename { symbol, to: params.new_name };
    outcome_of(live, &at.text_document.uri, &edit).map(Some).map_err(|error| error.to_string())
}
