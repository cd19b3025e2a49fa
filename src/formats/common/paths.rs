//! The parts of a path where they are written, and the read that they make.

use crate::document::{Node, Span};
use crate::expr::Segment;
use crate::formats::lowering::Lowering;
use crate::schema::Key;
use crate::workflow::{Form, Lookup, Read, Usage};

/// One name or index of a path, where it is written.
#[derive(Clone, Copy)]
pub struct Part<'d> {
    pub node: Node<'d>,
    pub span: Span,
}

impl<'d> Part<'d> {
    pub fn whole(node: Node<'d>) -> Self {
        Self { node, span: Span::new(0, node.spelling().len()) }
    }

    pub fn text(self) -> &'d str {
        &self.node.spelling()[self.span.range()]
    }

    /// `a.b[0]['c']` is `a`, `b`, `0` and `c`.
    pub fn split(self) -> Vec<Self> {
        let (mut parts, mut start) = (Vec::new(), self.span.start as usize);
        for piece in self.text().split(['.', '[']) {
            let name = piece.strip_suffix(']').map_or(piece, |index| index.trim_matches(['\'', '"']));
            let skipped =
                if name.len() < piece.len() { piece.len() - piece.trim_start_matches(['\'', '"']).len() } else { 0 };
            parts.push(Self { span: Span::new(start + skipped, start + skipped + name.len()), ..self });
            start += piece.len() + 1;
        }
        parts
    }

    /// A read of this name, followed by fields. `whole` is the path with its delimiters, if it has any.
    pub fn named_read(
        self,
        lowering: &mut Lowering,
        path: &[Self],
        whole: Option<Span>,
        lookup: &'static Lookup,
        usage: Usage,
    ) -> Read {
        let segment = |part: &Self| Segment {
            key: Key::Field(part.text().to_owned()),
            span: if part.node.id == self.node.id { part.span } else { Span::default() },
        };
        let (name, word, path) = (lowering.names.intern(self.text()), self.span, path.iter().map(segment).collect());
        Read { name, node: self.node.id, word, whole: whole.unwrap_or(word), path, lookup, form: Form::Read, usage }
    }
}

/// Makes an index of each field that is a number.
pub fn with_indexes(mut read: Read) -> Read {
    for segment in &mut read.path {
        if let Key::Field(name) = &segment.key
            && let Ok(index) = name.parse()
        {
            segment.key = Key::Index(index);
        }
    }
    read
}
