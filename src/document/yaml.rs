//! The one module that knows the YAML parser.

use std::ops::Range;

use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, ScanError, StructureStyle};
use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::{ParseError, Problem, Span, Style, Tree};

pub(super) const WHITE_SPACE: [char; 4] = [' ', '\t', '\n', '\r'];
const KNOWN_TAGS: [&str; 7] = ["str", "int", "float", "bool", "null", "seq", "map"];

/// A node's anchor, by the parser's number or 0, and where that and its tag are written.
#[derive(Default)]
struct Properties {
    anchor_id: usize,
    anchor: Option<Span>,
    tag: Option<Span>,
}

pub(super) fn parse(text: &str) -> Result<Tree, ParseError> {
    let mut builder = Builder::new(text);
    let mut anchors = FxHashMap::default();
    let mut open_properties = Vec::new();
    let mut documents = 0;
    let mut previous_end = 0;
    for event in Parser::new_from_str(text) {
        let (event, source) = event.map_err(|error| explain(text, &error))?;
        let range = source.byte_range().unwrap_or(previous_end..previous_end);
        let span = Span::new(range.start, range.end);
        builder.check_size(range.start)?;
        let (gap_start, mut finished) = (previous_end, Properties::default());
        let properties = |anchor_id: usize, is_tagged: bool, node_start: usize| {
            let find = |sign| last_property(text, gap_start..node_start, sign);
            let anchor = (anchor_id != 0).then(|| find(b'&')).flatten();
            Properties { anchor_id, anchor, tag: is_tagged.then(|| find(b'!')).flatten() }
        };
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
                let style = scalar_style(style, tag.as_ref().is_some_and(|tag| tag.core_suffix() == Some("str")));
                let span = match style {
                    Style::BlockText => block_span(text, &value, span, gap_start),
                    _ if range.is_empty() && builder.innermost().is_some() => {
                        empty_span(text, gap_start..range.start, builder.awaits_value())
                    }
                    _ => span,
                };
                add_scalar(&mut builder, text, &value, style, span);
                builder.may_merge |= value == "<<";
                finished = properties(anchor_id, tag.is_some(), span.start as usize);
                previous_end = span.end as usize;
            }
            Event::SequenceStart { style, anchor_id, tag, .. } => {
                let flow = style == StructureStyle::Flow;
                let is_under_key = !flow && builder.awaits_value();
                let start = if is_under_key { first_dash(text, gap_start, range.start) } else { range.start };
                builder.open(if flow { Style::FlowList } else { Style::BlockList }, start)?;
                open_properties.push(properties(anchor_id, tag.is_some(), start));
            }
            Event::MappingStart { style, anchor_id, tag, .. } => {
                let flow = style == StructureStyle::Flow;
                builder.open(if flow { Style::FlowMap } else { Style::BlockMap }, range.start)?;
                open_properties.push(properties(anchor_id, tag.is_some(), range.start));
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let bracketed = text.get(range.clone()).is_some_and(|closer| closer.starts_with([']', '}']));
                builder.close(bracketed.then_some(range.start + 1))?;
                finished = open_properties.pop().unwrap_or_default();
            }
            Event::Alias { anchor_id, .. } => {
                let circular = || ParseError::malformed("this alias stands inside its own anchor", range.start);
                builder.alias(*anchors.get(&anchor_id).ok_or_else(circular)?, span)?;
            }
            _ => {}
        }
        if finished.anchor.or(finished.tag).is_some() {
            builder.add_properties(finished.anchor, finished.tag);
        }
        if let Some(entry) = builder.last().filter(|_| finished.anchor_id != 0) {
            anchors.insert(finished.anchor_id, entry);
        }
        if !range.is_empty() {
            previous_end = range.end;
        }
    }
    Ok(builder.finish())
}

/// The last anchor or tag, as `sign` says, in the text between two nodes.
fn last_property(text: &str, gap: Range<usize>, sign: u8) -> Option<Span> {
    let between = text.get(gap.clone())?;
    let (start, _) = outside_comments(between).filter(|&(_, byte)| byte == sign).last()?;
    let end = between[start..].find(WHITE_SPACE).map_or(between.len(), |length| start + length);
    // A tag has several signs.
    let start = between[..start].trim_end_matches(char::from(sign)).len();
    Some(Span::new(gap.start + start, gap.start + end))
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

fn add_scalar(builder: &mut Builder, text: &str, value: &str, style: Style, span: Span) {
    let content = match style {
        Style::BlockText => return builder.decoded(style, value, span),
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

/// An empty scalar stands right after its colon, dash or anchor. The parser has it before the colon, or after a comment.
fn empty_span(text: &str, gap: Range<usize>, is_value: bool) -> Span {
    let between = text.get(gap.clone()).unwrap_or_default();
    let at = match is_value && text[gap.end..].starts_with(':') && !outside_comments(between).any(|(_, b)| b == b':') {
        true => gap.end + 1,
        false => gap.start + end_of_signs(between),
    };
    Span::new(at, at)
}

/// Where only space and comments are left of the text between two nodes.
pub(super) fn end_of_signs(between: &str) -> usize {
    outside_comments(between).filter(|(_, byte)| !byte.is_ascii_whitespace()).last().map_or(0, |(at, _)| at + 1)
}

/// From the header to the end of the value's last line. The parser's span lacks the header, and runs on to the next key.
fn block_span(text: &str, value: &str, content: Span, previous_end: usize) -> Span {
    let before = text.get(previous_end..content.end as usize).unwrap_or_default();
    let Some((header, _)) = outside_comments(before).find(|(_, byte)| matches!(byte, b'|' | b'>')) else {
        return content;
    };
    let (start, words) = (previous_end + header, value.trim_end_matches(WHITE_SPACE));
    let breaks = value[words.len()..].matches('\n').count();
    let unended = usize::from(!value.is_empty() && !value.ends_with('\n'));
    let (last_word, further_lines) = match words {
        "" => (start, breaks + unended),
        _ => (start + before[header..].trim_end_matches(WHITE_SPACE).len(), breaks + unended - 1),
    };
    let line_end = |at: usize| text[at..].find(['\n', '\r']).map_or(text.len(), |length| at + length);
    let next_line = |end: usize| (end + if text[end..].starts_with("\r\n") { 2 } else { 1 }).min(text.len());
    Span::new(start, (0..further_lines).fold(line_end(last_word), |end, _| line_end(next_line(end))))
}

/// The `|2+` that a block scalar's source starts with.
pub(super) fn block_indicators(source: &str) -> &str {
    &source[..source.len() - source.trim_start_matches(|c: char| c.is_ascii_digit() || "|>+-".contains(c)).len()]
}

/// A list that is not indented under its key is reported as starting after its first dash.
fn first_dash(text: &str, previous_end: usize, reported: usize) -> usize {
    let is_space = |at: usize| text.as_bytes().get(at).is_none_or(u8::is_ascii_whitespace);
    let is_dash = |at: usize| text.as_bytes()[at] == b'-' && is_space(at.wrapping_sub(1)) && is_space(at + 1);
    let before = text.get(previous_end..reported).unwrap_or_default();
    outside_comments(before).map(|(at, _)| previous_end + at).find(|&at| is_dash(at)).unwrap_or(reported)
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
        let tabs = self.nodes().filter(|node| node.entry().style == Style::Plain).filter_map(|node| {
            let range = node.span().range();
            let start = range.start - text[..range.start].iter().rev().take_while(is_space).count();
            let end = range.end + text[range.end..].iter().take_while(is_space).count();
            memchr::memchr(b'\t', &text[start..end]).map(|at| start + at)
        });
        tabs.min().map(|at| ParseError::at(Problem::StrayTab, at))
    }
}
