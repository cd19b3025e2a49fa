//! Finds `{{ name.path }}` in a text, which may be HTML.

use super::node::NodeLowering;
use crate::document::{Node, Span};
use crate::expr::Segment;
use crate::schema::Key;
use crate::workflow::{Form, Lookup, Need, Read, Usage};

pub const OPENER: &str = "{{";
pub const CLOSER: &str = "}}";
/// There in every run.
pub const BUILT_IN: [&str; 6] =
    ["question", "chat_history", "file_attachment", "current_date_time", "runtime_messages_length", "loop_count"];
const HTML_STARTS: [&str; 13] =
    ["<p", "<div", "<h1", "<h2", "<h3", "<h4", "<h5", "<h6", "<ul", "<ol", "<blockquote", "<pre", "<table"];
/// Longer text in braces is no name.
const LONGEST: usize = 300;
const SPACE: &str = "&nbsp;";

pub struct Reference<'d> {
    pub node: Node<'d>,
    /// With its braces.
    pub whole: Span,
    /// The names between the dots, up to the first `[`.
    pub parts: Vec<Span>,
}

pub fn find(node: Node<'_>) -> impl Iterator<Item = Reference<'_>> {
    let text = node.spelling();
    let is_html = HTML_STARTS.iter().any(|start| text.trim_start().starts_with(start));
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = at + text[at..].find(|c| c == '{' || (is_html && c == '<'))?;
            let rest = &text[start..];
            at = start + 1;
            if rest.starts_with('<') {
                at = start + rest.find('>')?;
            } else if let Some(inside) = rest.strip_prefix(OPENER) {
                let near = &inside[..inside.floor_char_boundary(LONGEST)];
                let Some(length) = near.find(CLOSER).filter(|&length| !near[..length].contains('\n')) else { continue };
                at = start + OPENER.len() + length + CLOSER.len();
                if let Some(parts) = parts(text, &inside[..length], is_html) {
                    return Some(Reference { node, whole: Span::new(start, at), parts });
                }
            }
        }
    })
}

/// `inside` is a slice of `text`.
fn parts(text: &str, mut inside: &str, is_html: bool) -> Option<Vec<Span>> {
    loop {
        let mut bare = inside.trim_matches(|c: char| c.is_whitespace() || c == '{' || c == '}');
        if is_html {
            bare = bare.trim_start_matches(SPACE).trim_end_matches(SPACE);
            bare = bare.split_once('>').filter(|_| bare.starts_with('<')).map_or(bare, |(_, rest)| rest);
            bare = bare.rsplit_once('<').filter(|_| bare.ends_with('>')).map_or(bare, |(rest, _)| rest);
        }
        if std::mem::replace(&mut inside, bare).len() == bare.len() {
            break;
        }
    }
    let is_name = inside.starts_with(|c: char| c.is_alphabetic() || c == '$' || c == '_');
    let span = |part: &str| {
        let start = part.as_ptr() as usize - text.as_ptr() as usize;
        Span::new(start, start + part.len())
    };
    let path = inside.split('[').next()?;
    (is_name && !(is_html && inside.contains(['<', '&']))).then(|| path.split('.').map(span).collect())
}

impl Reference<'_> {
    /// The editor may put a backslash before an underscore.
    pub fn part(&self, place: usize) -> String {
        self.parts.get(place).map_or(String::new(), |span| self.node.spelling()[span.range()].replace('\\', ""))
    }

    pub fn written(&self) -> &str {
        &self.node.spelling()[self.parts[0].start as usize..self.parts[self.parts.len() - 1].end as usize]
    }
}

impl NodeLowering<'_, '_, '_> {
    /// Of the name at that place among the parts.
    pub fn read(&mut self, reference: &Reference, place: usize, lookup: &'static Lookup, usage: Usage) {
        let segment = |at: usize| Segment { key: Key::Field(reference.part(at)), span: reference.parts[at] };
        if self.lowering.count_placeholder() {
            self.step.reads.push(Read {
                name: self.lowering.names.intern(&reference.part(place)),
                node: reference.node.id,
                word: reference.parts[place],
                whole: reference.whole,
                path: (place + 1..reference.parts.len()).map(segment).collect(),
                lookup,
                form: Form::Read,
                usage,
            });
        }
    }

    /// For `$vars.name`.
    pub fn note_stored(&mut self, reference: &Reference) {
        if reference.part(0) == "$vars" && reference.parts.len() > 1 {
            self.step.needs.push(Need {
                name: self.lowering.names.intern(&reference.part(1)),
                kind: None,
                is_included: false,
            });
        }
    }
}
