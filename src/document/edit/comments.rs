//! Finds the comments that go with a node, for when its text cannot be carried over as it is.

use super::source::Source;
use crate::document::{Node, Span, Style};

impl<'d> Source<'d> {
    /// What leaves a list with one of its items: in block style its dash and its lines, and between brackets the rest of
    /// a line that it has to itself.
    pub fn item_with_comments(&self, item: Node) -> Option<Span> {
        let (list, span) = (item.parent().filter(|list| list.is_list())?, item.written());
        let before = item.index().checked_sub(1).and_then(|index| list.item(index));
        let is_block = list.entry().style == Style::BlockList;
        let from = before.map_or(list.span().start + u32::from(!is_block), |before| before.written().end);
        let start = self.next_sign(from, b",");
        let end = match is_block {
            true => self.end_of_lines(span.end, self.column(start)),
            false if self.opens_line(start) && self.closes_line(self.past_comma(span.end)) => self.line_end(span.end),
            false => span.end,
        };
        Some(Span { start, end })
    }

    /// Those beside a list's item, and those in its block style.
    pub fn comments_of_item(&self, item: Node) -> Vec<&'d str> {
        self.item_with_comments(item).map_or(Vec::new(), |part| self.comments(part, &mut [item].into_iter()))
    }

    /// Those between a collection's members, and those in their block style.
    pub fn comments_inside(&self, collection: Node) -> Vec<&'d str> {
        let span = collection.span();
        let end = match collection.entry().style {
            Style::BlockMap | Style::BlockList => self.end_of_lines(span.end, self.column(span.start)),
            _ => span.end,
        };
        self.comments(Span { end, ..span }, &mut collection.children())
    }

    fn comments(&self, part: Span, nodes: &mut dyn Iterator<Item = Node>) -> Vec<&'d str> {
        let mut values = Vec::new();
        nodes.for_each(|node| self.add_values(node, &mut values));
        // Merged pairs are written elsewhere.
        values.retain(|value| part.start <= value.start && value.end <= part.end);
        values.sort_unstable();
        let starts = [part.start].into_iter().chain(values.iter().map(|value| value.end));
        let gaps = starts.zip(values.iter().map(|value| value.start).chain([part.end]));
        let lines = gaps.flat_map(|(start, end)| self.text(start, end).split(['\n', '\r']));
        lines.filter_map(|line| Some(&line[line.find('#')?..])).collect()
    }

    /// The stretches in which a `#` starts no comment, or one that is carried along.
    fn add_values(&self, node: Node, values: &mut Vec<Span>) {
        match node.entry().style {
            _ if node.notation().alias.is_some() => {}
            Style::BlockMap | Style::BlockList => node.children().for_each(|child| self.add_values(child, values)),
            Style::BlockText => values.push(Span { start: self.line_end(node.span().start), ..node.span() }),
            _ => values.push(node.span()),
        }
    }
}
