//! The names that a Jinja template reads. A tag that does not parse gives none, and the tags beside it still count.

mod expressions;
mod filters;
mod statements;
mod tags;
#[cfg(test)]
mod tests;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::filters::UnknownFilter;
use self::statements::Block;
use self::tags::{Tag, Tags};
use super::cursor::{Cursor, Words};
use super::free_path::{FreePath, Names, Scope};
use crate::base::limits;
use crate::base::text::words;
use crate::document::Span;

static BUILTINS: Words = Words::new("range dict lipsum cycler joiner namespace self");

struct Walker<'t> {
    cursor: Cursor<'t>,
    names: Names<'t>,
    /// Those that await their end tag.
    blocks: Vec<Block<'t>>,
    /// The opener of the tag that is being read.
    opener: Span,
    /// That of the first block whose end tag did not come in time.
    left_open: Option<Span>,
    /// The names that this tag asks about.
    tested: FxHashSet<&'t str>,
    /// By name, how many conditions of the open `if`s ask about it.
    guards: FxHashMap<&'t str, usize>,
    /// In the condition of an `if`.
    is_testing: bool,
    unknown_filters: Vec<UnknownFilter>,
}

pub struct Template {
    pub paths: Vec<FreePath>,
    /// The openers of the tags that are not understood, and whose reads are therefore left out.
    pub unread: Vec<Span>,
    /// The opener of a block that lacks its end tag.
    pub left_open: Option<Span>,
    /// Those that Jinja itself lacks. A host may add its own.
    pub unknown_filters: Vec<UnknownFilter>,
}

/// For a whole template, whose placeholders stand between `opener` and `closer`.
pub fn scan(text: &str, opener: &str, closer: &str) -> Template {
    let mut walker = Walker {
        cursor: Cursor::new(text, Vec::new()),
        names: Names::new(text),
        blocks: Vec::new(),
        opener: Span::default(),
        left_open: None,
        tested: FxHashSet::default(),
        guards: FxHashMap::default(),
        is_testing: false,
        unknown_filters: Vec::new(),
    };
    let mut unread = Vec::new();
    for tag in Tags::new(text, opener, closer) {
        let opener = tag.opener;
        walker.opener = opener;
        let is_understood = walker.tag(tag);
        if walker.blocks.len() > limits::EXPRESSION_DEPTH {
            return Template { paths: Vec::new(), unread: vec![opener], left_open: None, unknown_filters: Vec::new() };
        }
        unread.extend((!is_understood).then_some(opener));
    }
    let left_open = walker.left_open.or(walker.blocks.last().map(|block| block.opener));
    Template { paths: walker.names.free(&BUILTINS), unread, left_open, unknown_filters: walker.unknown_filters }
}

/// The opener of the first placeholder that has no closer before the next tag.
pub fn unclosed(text: &str, opener: &str, closer: &str) -> Option<Span> {
    Tags::new(text, opener, closer).find(|tag| !tag.is_statement && !tag.is_closed).map(|tag| tag.opener)
}

impl Walker<'_> {
    /// Says whether it was understood.
    fn tag(&mut self, Tag { is_statement, inside, tokens, .. }: Tag) -> bool {
        let (text, first_read, has_tokens) = (self.cursor.text, self.names.reads.len(), tokens.is_some());
        (self.cursor, self.is_testing) = (Cursor::new(text, tokens.unwrap_or_default()), false);
        let first_filter = self.unknown_filters.len();
        let walked = match is_statement {
            true => self.statement(words(&text[inside.range()]).next().unwrap_or_default()),
            false => self.expressions(),
        };
        // Jinja lets a statement end as in Python.
        if is_statement {
            self.cursor.eat(":");
        }
        let is_understood = has_tokens && walked.is_some() && self.cursor.is_at_end();
        if !is_understood {
            self.names.reads.truncate(first_read);
        }
        // A statement that is half typed, or an extension's, may bind any of its words.
        if is_statement && !is_understood {
            words(&text[inside.range()]).chain(["loop"]).for_each(|word| self.names.bind(Scope::default(), word, 0));
        }
        if self.unknown_filters.len() > first_filter {
            let is_conditional = self.blocks.iter().any(|block| block.keyword == "if")
                || words(&text[inside.range()]).any(|word| word == "if");
            self.unknown_filters[first_filter..].iter_mut().for_each(|filter| filter.is_conditional = is_conditional);
        }
        let tested = std::mem::take(&mut self.tested);
        for (_, path) in &mut self.names.reads[first_read..] {
            let root = &text[path.root.range()];
            path.is_guarded |= tested.contains(root) || self.guards.get(root).is_some_and(|&count| count > 0);
        }
        is_understood
    }
}
