//! From bytes of a document to files, lines and columns.

use super::Location;
use crate::document::{Document, Positions, Span};
use crate::settings::Options;

pub(crate) fn locations(spans: &[Span], document: &Document, options: &Options) -> Vec<Option<Location>> {
    let (text, files) = (document.text(), document.files());
    if files.is_empty() {
        return in_file(spans, text, None, options);
    }
    let file_of = |span: &Span| files.partition_point(|file| file.start <= span.start) - 1;
    let runs = spans.chunk_by(|one, other| file_of(one) == file_of(other));
    let located = runs.flat_map(|run| {
        let file = &files[file_of(&run[0])];
        let own: Vec<_> = run.iter().map(|span| span.shifted(file.start.wrapping_neg())).collect();
        in_file(&own, &text[file.start as usize..], Some(&file.name), options)
    });
    located.collect()
}

/// One pass over the text finds them all. `path` is the text's place in a package.
pub(super) fn in_file(spans: &[Span], text: &str, path: Option<&str>, options: &Options) -> Vec<Option<Location>> {
    let file = match (&options.file, path) {
        (_, None) if options.omit_locations => return vec![None; spans.len()],
        (Some(folder), Some(path)) => Some(format!("{}/{path}", folder.trim_end_matches('/'))),
        (file, path) => path.map(super::masked).or(file.clone()),
    };
    let mut offsets: Vec<_> = spans.iter().flat_map(|span| [span.start, span.end]).collect();
    offsets.sort_unstable();
    let mut walk = Positions::new(text);
    let positions: Vec<_> = offsets.iter().map(|&offset| walk.at(offset as usize)).collect();
    let position = |offset: u32| positions[offsets.partition_point(|&other| other < offset)];
    let location = |span: &Span| {
        let ((line, column), (end_line, end_column)) = (position(span.start), position(span.end));
        Some(Location { file: file.clone(), line, column, end_line, end_column })
    };
    spans.iter().map(location).collect()
}
