//! The text of a value that is not yet written where it is wanted.

use serde_json::Value;

use super::slot::{Role, Slot};
use super::spelling;
use super::wanted::{Kind, Member, Wanted};
use super::writer::Writer;

#[derive(Default)]
pub(super) struct Printed {
    /// What stands on the line of its key or dash. A comment may follow that.
    pub head: String,
    /// The lines of a block scalar or collection, each with a line break before it.
    pub body: String,
}

impl Printed {
    pub fn inline(head: impl Into<String>) -> Self {
        Self { head: head.into(), body: String::new() }
    }

    /// As after a dash, where a block collection starts on the same line.
    pub fn compacted(self) -> Self {
        if self.head.is_empty() { Self::inline(self.body.trim_start()) } else { self }
    }

    pub fn compact(self) -> String {
        let Self { head, body } = self.compacted();
        head + &body
    }
}

impl<'d> Writer<'d> {
    /// As it is written elsewhere, if it is, and with its anchor and tag.
    pub fn print(&mut self, wanted: &Wanted<'d>, slot: &Slot) -> Printed {
        let Some(origin) = wanted.origin() else { return self.print_anew(wanted, slot) };
        if let Some(alias) = self.standing_alias(origin, wanted) {
            // A colon could be part of the name.
            return Printed::inline(if slot.role == Role::Key { format!("{alias} ") } else { alias.to_owned() });
        }
        let anchor = self.claim_anchor(origin);
        let Printed { head, body } =
            self.carried(origin, wanted, slot).unwrap_or_else(|| self.print_anew(wanted, slot));
        self.define(anchor, wanted);
        let parts = [anchor, origin.notation().tag.map(|tag| self.source.of(tag)), Some(&head)];
        Printed {
            head: parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" "),
            body,
        }
    }

    /// In our own layout. The values inside it may still be carried over.
    pub fn print_anew(&mut self, wanted: &Wanted<'d>, slot: &Slot) -> Printed {
        let Some(kind) = wanted.kind() else {
            return match wanted {
                Wanted::Scalar(value) => self.print_scalar(value, slot),
                _ => self.print_scalar(&wanted.text().map_or(Value::Null, Value::from), slot),
            };
        };
        let members = wanted.members();
        let is_short = members.iter().all(|member| kind == Kind::List && member.value.kind().is_none());
        if slot.in_flow || is_short || slot.role == Role::Key {
            return Printed::inline(self.print_in_brackets(kind, wanted, slot));
        }
        let inner = Slot::in_block(Role::Item, slot.inner_column());
        let lines =
            members.iter().map(|member| self.source.new_line(inner.column) + &self.print_member(member, &inner));
        Printed { head: String::new(), body: lines.collect() }
    }

    /// With its dash or key, for a collection whose members have this slot.
    pub fn print_member(&mut self, member: &Member<'d>, slot: &Slot) -> String {
        let Some(key) = &member.key else { return self.print_item(&member.value, &slot.with_role(Role::Item, 0)) };
        let key = self.print(key, &Slot { in_flow: true, ..slot.with_role(Role::Key, 0) }).head;
        let Printed { head, body } = self.print(&member.value, &slot.with_role(Role::Value, 0));
        format!("{key}:{}{head}{body}", if head.is_empty() || self.source.is_compact() { "" } else { " " })
    }

    /// One that comes from another list brings its comments along.
    fn print_item(&mut self, item: &Wanted<'d>, slot: &Slot) -> String {
        if let Some(text) = (!slot.in_flow).then(|| self.carried_item(item, slot.column)).flatten() {
            return text;
        }
        let comments =
            item.origin().filter(|_| !self.has_printed_comments).map(|old| self.source.comments_of_item(old));
        let had_printed = self.has_printed_comments;
        self.has_printed_comments |= comments.is_some();
        let (text, comments) = (self.print(item, slot).compact(), comments.unwrap_or_default());
        self.has_printed_comments = had_printed;
        match slot.in_flow {
            true => self.comment_lines(&comments, slot) + &text,
            false if comments.is_empty() => format!("- {text}"),
            false => format!("- {text}  {}", comments.join(" ")),
        }
    }

    /// Between brackets, comments stand before what they belong to.
    fn comment_lines(&self, comments: &[&str], slot: &Slot) -> String {
        comments.iter().map(|comment| format!(" {comment}{}", self.source.new_line(slot.column + 2))).collect()
    }

    fn print_scalar(&self, value: &Value, slot: &Slot) -> Printed {
        let in_flow = slot.in_flow || slot.role == Role::Key;
        let block = value.as_str().filter(|text| self.allows_block_text && !in_flow && spelling::suits_block(text));
        let Some(text) = block else {
            return Printed::inline(spelling::scalar(value, in_flow, self.source.document.is_json));
        };
        let line = |line: &str| self.source.new_line(if line.is_empty() { 0 } else { slot.column + 2 }) + line;
        Printed {
            head: if text.ends_with('\n') { "|" } else { "|-" }.to_owned(),
            body: text.lines().map(line).collect(),
        }
    }

    fn print_in_brackets(&mut self, kind: Kind, wanted: &Wanted<'d>, slot: &Slot) -> String {
        let (open, close) = if kind == Kind::Map { ('{', '}') } else { ('[', ']') };
        let (members, had_printed) = (wanted.members(), self.has_printed_comments);
        if members.is_empty() {
            return format!("{open}{close}");
        }
        let comments = wanted.origin().filter(|_| !had_printed).map(|origin| self.source.comments_inside(origin));
        self.has_printed_comments |= comments.is_some();
        let outer = slot.json_indentation.as_deref();
        let inner = outer.map(|outer| format!("{outer}{}", self.source.json_unit()));
        let new_line = |indentation: Option<&str>| indentation.map(|own| format!("{}{own}", self.source.line_break()));
        let (before, after) = (new_line(inner.as_deref()), new_line(outer).unwrap_or_default());
        let between = format!(",{}", before.as_deref().unwrap_or(if self.source.is_compact() { "" } else { " " }));
        let before = before.unwrap_or_else(|| self.comment_lines(&comments.unwrap_or_default(), slot));
        let inner = Slot { in_flow: true, json_indentation: inner.map(Into::into), ..slot.clone() };
        let members: Vec<_> = members.iter().map(|member| self.print_member(member, &inner)).collect();
        self.has_printed_comments = had_printed;
        format!("{open}{before}{}{after}{close}", members.join(&between))
    }
}
