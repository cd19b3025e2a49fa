//! The one module that knows the YAML parser.

use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, ScanError, StructureStyle};
use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::{ParseError, Problem, Span, Style, Tree};

const KNOWN_TAGS: [&str; 7] = ["str", "int", "float", "bool", "null", "seq", "map"];

pub(super) fn parse(text: &str) -> Result<Tree, ParseError> {
    let mut builder = Builder::new(text);
    let mut anchors = FxHashMap::default();
    let mut open_anchors = Vec::new();
    let mut documents = 0;
    let mut previous_end = 0;
    for event in Parser::new_from_str(text) {
        let (event, source) = event.map_err(|error| explain(text, &error))?;
        let range = source.byte_range().unwrap_or(previous_end..previous_end);
        let span = Span::new(range.start, range.end);
        builder.check_size(range.start)?;
        let mut finished_anchor = 0;
        if let Event::Scalar { tag: Some(tag), .. }
        | Event::SequenceStart { tag: Some(tag), .. }
        | Event::MappingStart { tag: Some(tag), .. } = &event
            && !tag.core_suffix().is_some_and(|suffix| KNOWN_TAGS.contains(&suffix))
        {
            return Err(ParseError { problem: Problem::UnknownTag, span });
        }
        match event {
            Event::DocumentStart { .. } => documents += 1,
            // A closing `---` starts an empty document, which is harmless.
            Event::Scalar { .. } if documents > 1 && range.is_empty() => {}
            Event::Scalar { .. } | Event::SequenceStart { .. } | Event::MappingStart { .. } if documents > 1 => {
                return Err(ParseError { problem: Problem::SeveralDocuments, span });
            }
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let tagged_text = tag.is_some_and(|tag| tag.core_suffix() == Some("str"));
                add_scalar(&mut builder, text, &value, scalar_style(style, tagged_text), span, previous_end);
                builder.may_merge |= value == "<<";
                finished_anchor = anchor_id;
            }
            Event::SequenceStart { style, anchor_id, .. } => {
                let flow = style == StructureStyle::Flow;
                let start = if flow { range.start } else { first_dash(text, previous_end, range.start) };
                builder.open(if flow { Style::FlowList } else { Style::BlockList }, start)?;
                open_anchors.push(anchor_id);
            }
            Event::MappingStart { style, anchor_id, .. } => {
                let flow = style == StructureStyle::Flow;
                builder.open(if flow { Style::FlowMap } else { Style::BlockMap }, range.start)?;
                open_anchors.push(anchor_id);
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let bracketed = text.get(range.clone()).is_some_and(|closer| closer.starts_with([']', '}']));
                builder.close(bracketed.then_some(range.start + 1))?;
                finished_anchor = open_anchors.pop().unwrap_or(0);
            }
            Event::Alias { anchor_id, .. } => {
                let circular = || ParseError::malformed("this alias stands inside its own anchor", range.start);
                builder.alias(*anchors.get(&anchor_id).ok_or_else(circular)?, span)?;
            }
            _ => {}
        }
        if let Some(entry) = builder.last().filter(|_| finished_anchor != 0) {
            anchors.insert(finished_anchor, entry);
        }
        if !range.is_empty() {
            previous_end = range.end;
        }
    }
    Ok(builder.finish())
}

fn scalar_style(style: ScalarStyle, tagged_text: bool) -> Style {
    match style {
        ScalarStyle::Plain { .. } if tagged_text => Style::PlainText,
        ScalarStyle::Plain { .. } => Style::Plain,
        ScalarStyle::SingleQuoted { .. } => Style::SingleQuoted,
        ScalarStyle::DoubleQuoted { .. } => Style::DoubleQuoted,
        _ => Style::BlockText,
    }
}

fn add_scalar(builder: &mut Builder, text: &str, value: &str, style: Style, span: Span, previous_end: usize) {
    let content = match style {
        Style::BlockText => return builder.decoded(style, value, block_span(text, span, previous_end)),
        Style::SingleQuoted | Style::DoubleQuoted => Span { start: span.start + 1, end: span.end.saturating_sub(1) },
        _ if span.start == span.end => return builder.verbatim(style, span, span),
        _ => span,
    };
    if text.get(content.range()) == Some(value) {
        builder.verbatim(style, content, span);
    } else {
        builder.decoded(style, value, span);
    }
}

/// The parser's span of a block scalar lacks its header, and runs on to the next key.
fn block_span(text: &str, content: Span, previous_end: usize) -> Span {
    let before = text.get(previous_end..content.end as usize).unwrap_or_default();
    let Some(header) = outside_comments(before).find(|(_, byte)| matches!(byte, b'|' | b'>')) else { return content };
    let written = &before[header.0..];
    let header_length = written.bytes().take_while(|byte| b"|>+-0123456789".contains(byte)).count();
    let keeps_blank_lines = written[..header_length].contains('+');
    let length = match written.rfind(['\n', '\r']) {
        _ if content.start == content.end => header_length,
        Some(last_break) if keeps_blank_lines && written[last_break..].trim().is_empty() => {
            written[..last_break].strip_suffix('\r').map_or(last_break, str::len)
        }
        _ => {
            let last_word_end = written.trim_end_matches([' ', '\t', '\n', '\r']).len();
            last_word_end + written[last_word_end..].bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
        }
    };
    Span::new(previous_end + header.0, previous_end + header.0 + length)
}

/// A list that is not indented under its key is reported as starting after its first dash.
fn first_dash(text: &str, previous_end: usize, reported: usize) -> usize {
    let is_dash = |at: usize| {
        text.as_bytes().get(at) == Some(&b'-') && text.as_bytes().get(at + 1).is_none_or(u8::is_ascii_whitespace)
    };
    if is_dash(reported) {
        return reported;
    }
    let before = text.get(previous_end..reported).unwrap_or_default();
    outside_comments(before).map(|(at, _)| previous_end + at).filter(|&at| is_dash(at)).last().unwrap_or(reported)
}

/// The bytes of the text between two nodes, without its comments.
pub(super) fn outside_comments(between: &str) -> impl Iterator<Item = (usize, u8)> {
    let mut in_comment = false;
    between.bytes().enumerate().filter(move |&(_, byte)| {
        in_comment = (in_comment || byte == b'#') && !matches!(byte, b'\n' | b'\r');
        !in_comment
    })
}

fn explain(text: &str, error: &ScanError) -> ParseError {
    let offset = text.floor_char_boundary(error.marker().byte_offset().unwrap_or(0));
    let line_start = text[..offset].rfind(['\n', '\r']).map_or(0, |at| at + 1);
    let line = &text[line_start..];
    let indented_by_tab = line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).any(|byte| byte == b'\t');
    let problem = match error.kind() {
        ErrorKind::RecursionLimitExceeded => Problem::TooDeep,
        ErrorKind::TabNotAllowed | ErrorKind::TabInBlockIndentation => Problem::Tabs,
        _ if indented_by_tab => Problem::Tabs,
        ErrorKind::UnknownQuotedScalarEscape | ErrorKind::InvalidQuotedScalarHexEscape => Problem::BadEscape,
        ErrorKind::MappingValueNotAllowed => Problem::UnquotedColon,
        _ => Problem::Malformed(error.info().to_string()),
    };
    ParseError::at(problem, offset)
}

impl super::Document {
    /// The first tab in or beside an unquoted scalar. YAML 1.2 allows one there, and PyYAML does not.
    pub fn stray_tab(&self) -> Option<ParseError> {
        let text = self.text.as_bytes();
        (!self.is_json).then(|| memchr::memchr(b'\t', text))??;
        let is_space = |byte: &&u8| matches!(byte, b' ' | b'\t');
        let tabs = self.tree.entries.iter().filter(|entry| entry.style == Style::Plain).filter_map(|entry| {
            let range = entry.span.range();
            let start = range.start - text[..range.start].iter().rev().take_while(is_space).count();
            let end = range.end + text[range.end..].iter().take_while(is_space).count();
            memchr::memchr(b'\t', &text[start..end]).map(|at| start + at)
        });
        tabs.min().map(|at| ParseError::at(Problem::StrayTab, at))
    }
}
