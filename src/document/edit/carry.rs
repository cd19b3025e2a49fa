//! Takes a node's text to another place, for a move or for an alias's own copy. Only its indentation changes.

use super::print::Printed;
use super::slot::{Role, Slot};
use super::source::{indentation, reindented, spliced};
use super::spelling;
use super::wanted::Wanted;
use super::writer::Writer;
use crate::document::yaml::block_indicators;
use crate::document::{Node, Span, Style};

impl<'d> Writer<'d> {
    /// An item of a block list with its dash and all its comments, for another such list at `column`.
    pub fn carried_item(&mut self, wanted: &Wanted<'d>, column: usize) -> Option<String> {
        let item = wanted.origin()?;
        item.parent().filter(|list| list.entry().style == Style::BlockList)?;
        let lines = self.source.item_with_comments(item)?;
        let old = Slot { signs_start: lines.start, ..Slot::in_block(Role::Item, self.source.column(lines.start)) };
        let text = self.written_apart(lines, |writer| writer.write(item, wanted, &old))?;
        Some(reindented(&text, old.column, &" ".repeat(column)))
    }

    /// `None` if that text cannot stand in the slot.
    pub fn carried(&mut self, origin: Node<'d>, wanted: &Wanted<'d>, slot: &Slot) -> Option<Printed> {
        let Wanted::Text(_, new) = wanted else {
            return match wanted.kind() {
                Some(_) => self.carried_collection(origin, wanted, slot),
                None => Some(split(origin, self.carried_scalar(origin, slot)?)),
            };
        };
        let source = self.carried_scalar(origin, slot)?;
        Some(split(origin, self.scalar(origin, &source, slot).reworded(new, self.allows_block_text)?))
    }

    fn carried_scalar(&self, node: Node<'d>, slot: &Slot) -> Option<String> {
        let source = self.source.of(node.span());
        match node.entry().style {
            Style::BlockText if slot.in_flow || !self.allows_block_text => None,
            Style::BlockText => {
                let column = self.scalar(node, source, slot).block_column();
                let (header, lines) = source.split_at(block_indicators(source).len());
                let header = header.replace(|sign: char| sign.is_ascii_digit(), "2");
                // Without a visible character, the lines do not show where they start.
                let is_blank = node.spelling().trim().is_empty();
                (!is_blank).then(|| header + &reindented(lines, column, &" ".repeat(slot.column + 2)))
            }
            _ if source.is_empty() || (slot.role == Role::Key && source.contains(['\n', '\r'])) => None,
            Style::Plain | Style::PlainText if slot.in_flow && !spelling::suits_brackets(source) => None,
            _ => Some(self.with_lines_in(slot, source)),
        }
    }

    fn carried_collection(&mut self, node: Node<'d>, wanted: &Wanted<'d>, slot: &Slot) -> Option<Printed> {
        let (members, span) = (wanted.members(), node.span());
        let (source, is_json) = (self.source.of(span), self.source.document.is_json);
        let is_block = matches!(node.entry().style, Style::BlockMap | Style::BlockList);
        let fits = match is_block {
            true => !slot.in_flow,
            false if is_json => slot.json_indentation.is_some() || !source.contains(['\n', '\r']),
            false => source.starts_with(if node.is_map() { '{' } else { '[' }),
        };
        if !fits || !self.can_write_members(node, &members) {
            return None;
        }
        let column = if is_block { self.source.column(span.start) } else { 0 };
        let end = if is_block { self.source.end_of_lines(span.end, column) } else { span.end };
        // Taking out the first member may take its indentation too.
        let start = if is_block && self.source.opens_line(span.start) {
            self.source.line_start(span.start)
        } else {
            span.start
        };
        let old = Slot::in_block(Role::Item, 0);
        let text = self.written_apart(Span { start, end }, |writer| _ = writer.write_members(node, &members, &old))?;
        if !is_block {
            return Some(Printed::inline(self.with_lines_in(slot, &text)));
        }
        let lines = reindented(text.trim_start(), column, &" ".repeat(slot.inner_column()));
        Some(Printed { head: String::new(), body: self.source.new_line(slot.inner_column()) + &lines })
    }

    /// For flow style and quotes, in which indentation means nothing as long as there is enough.
    fn with_lines_in(&self, slot: &Slot, text: &str) -> String {
        let lines = text.split(['\n', '\r']).skip(1).filter(|line| !line.trim().is_empty());
        let Some(least) = lines.map(|line| indentation(line).len()).min() else { return text.to_owned() };
        reindented(text, least, slot.json_indentation.as_deref().unwrap_or(&" ".repeat(slot.column + 2)))
    }

    /// A part of the old text with what `write` does to it, which the text itself is spared.
    fn written_apart(&mut self, part: Span, write: impl FnOnce(&mut Self)) -> Option<String> {
        let others = std::mem::take(&mut self.splices);
        write(self);
        spliced(&self.source.document.text, part, std::mem::replace(&mut self.splices, others))
    }
}

fn split(origin: Node, mut text: String) -> Printed {
    let header_end = text.find(['\n', '\r']).filter(|_| origin.entry().style == Style::BlockText);
    let body = text.split_off(header_end.unwrap_or(text.len()));
    Printed { head: text, body }
}
