//! Goes through a node's data by its kind's table: what Dify needs to build the node, and what each field reads.

use serde_json::Value;

use super::examples;
use super::header::is_newer;
use super::node::NodeLowering;
use crate::base::text::{listed, nearest, quoted};
use crate::document::{Node, Scalar, Shape};
pub use crate::formats::common::values::{items, word};
use crate::workflow::{Change, Finding, Flaw, Operation, Traits, Usage};

/// What people write for a choice, and whether it can mean nothing else.
const SYNONYMS: [(&str, &str, bool); 19] = [
    (">=", "≥", true),
    ("<=", "≤", true),
    ("!=", "≠", false),
    ("==", "=", false),
    ("equals", "is", false),
    ("starts with", "start with", true),
    ("ends with", "end with", true),
    ("is empty", "empty", true),
    ("is not empty", "not empty", true),
    ("python", "python3", true),
    ("string", "text-input", false),
    ("text", "text-input", false),
    ("boolean", "checkbox", false),
    ("object", "json_object", false),
    ("integer", "number", false),
    ("array", "array[string]", false),
    ("overwrite", "over-write", true),
    ("none", "no-auth", true),
    ("built-in", "builtin", true),
];

#[derive(Clone, Copy)]
pub struct Field {
    pub key: &'static str,
    /// What Dify's editor calls it.
    pub label: &'static str,
    pub holds: Holds,
    pub presence: Presence,
    /// Asked of the mapping that holds it. A field that is switched off is built, but reads nothing.
    pub is_on: fn(Node) -> bool,
    /// A right value, where `holds` does not show one.
    pub example: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Required,
    /// It is required, though the editor writes this JSON when there is nothing to say.
    RequiredAs(&'static str),
    /// It may be absent or null.
    Optional,
    /// It may be absent, but not null.
    Defaulted,
}

#[derive(Clone, Copy)]
pub enum Holds {
    Anything,
    Text,
    Flag,
    Whole,
    Choice(&'static [&'static str]),
    /// Text with placeholders.
    Template(Usage),
    /// Any value, whose texts at any depth have placeholders.
    Templates(Usage),
    Selector(Selecting),
    Map(&'static [Field]),
    List(&'static Holds),
    /// A mapping with any keys.
    Named(&'static Holds),
    /// It depends on the value, or on what stands beside it.
    By(fn(Node) -> Holds),
    /// What `By` answers for a value that it refuses, with what it wants.
    Unfit(&'static str),
}

#[derive(Clone, Copy)]
pub struct Selecting {
    pub usage: Usage,
    /// If it is blank it reads nothing. Otherwise that is a fault.
    pub may_be_blank: bool,
    pub wants: Option<&'static Operation>,
}

pub const fn required(key: &'static str, label: &'static str, holds: Holds) -> Field {
    Field { key, label, holds, presence: Presence::Required, is_on: |_| true, example: None }
}

pub const fn optional(key: &'static str, label: &'static str, holds: Holds) -> Field {
    Field { presence: Presence::Optional, ..required(key, label, holds) }
}

pub const fn defaulted(key: &'static str, label: &'static str, holds: Holds) -> Field {
    Field { presence: Presence::Defaulted, ..required(key, label, holds) }
}

impl Field {
    pub fn is_required(&self) -> bool {
        matches!(self.presence, Presence::Required | Presence::RequiredAs(_))
    }

    pub const fn like(self, example: &'static str) -> Self {
        Self { example: Some(example), ..self }
    }

    pub const fn or(self, json: &'static str) -> Self {
        Self { presence: Presence::RequiredAs(json), ..self }
    }

    pub const fn when(self, is_on: fn(Node) -> bool) -> Self {
        Self { is_on, ..self }
    }
}

/// As pydantic reads a flag.
pub fn flag(value: Node) -> Option<bool> {
    match value.spelling().to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" | "y" | "t" | "1" => Some(true),
        "false" | "no" | "off" | "n" | "f" | "0" => Some(false),
        _ => None,
    }
}

pub fn is_set(map: Node, key: &str) -> bool {
    map.get(key).and_then(flag) == Some(true)
}

impl NodeLowering<'_, '_, '_> {
    /// `dormancy` is added to the usage of every read.
    pub(super) fn fields(&mut self, map: Node, fields: &[Field], dormancy: Usage) {
        for field in fields {
            let takes_null =
                |value| matches!(field.holds, Holds::By(choose) if matches!(choose(value), Holds::Anything));
            match map.get(field.key).filter(|&value| !value.is_null() || takes_null(value)) {
                Some(value) => {
                    let dormancy = if (field.is_on)(map) { dormancy } else { Usage::DORMANT };
                    self.value(value, field, field.holds, dormancy);
                }
                None if field.presence == Presence::Defaulted => {
                    map.get(field.key).into_iter().for_each(|null| self.is_null(map, null, field))
                }
                None if field.presence == Presence::Optional => {}
                None => self.lacks(map, field),
            }
        }
    }

    fn value(&mut self, value: Node, field: &Field, holds: Holds, dormancy: Usage) {
        let is_whole = || {
            matches!(value.shape(), Shape::Scalar(Scalar::Boolean(_)))
                || value.spelling().trim().parse().is_ok_and(|number: f64| number.fract() == 0.0)
        };
        match holds {
            Holds::Anything => {}
            Holds::By(choose) => self.value(value, field, choose(value), dormancy),
            Holds::Text | Holds::Template(_) if !value.is_text() => self.is_no_text(value, field),
            Holds::Text => {}
            Holds::Unfit(wanted) => self.misfit(value, field, wanted, format!("Write {wanted}.")),
            Holds::Template(usage) => self.template(value, usage | dormancy),
            Holds::Templates(usage) => value.each_string(&mut |text, _| self.template(text, usage | dormancy)),
            Holds::Flag if flag(value).is_none() => self.misshapen(value, field, holds, "true or false"),
            Holds::Whole if !is_whole() => self.misshapen(value, field, holds, "a whole number"),
            Holds::Flag | Holds::Whole => {}
            Holds::Choice(choices) if value.as_str().is_some_and(|text| choices.contains(&text)) => {}
            Holds::Choice(choices) => self.is_no_choice(value, field, choices),
            Holds::Selector(_) | Holds::List(_) if !value.is_list() => self.misshapen(value, field, holds, "a list"),
            Holds::Selector(selecting) => {
                value.items().filter(|part| !part.is_text()).for_each(|part| self.is_no_text(part, field));
                self.selector(value, field.label, Selecting { usage: selecting.usage | dormancy, ..selecting });
            }
            Holds::List(item) => value.items().for_each(|value| self.value(value, field, *item, dormancy)),
            Holds::Map(_) | Holds::Named(_) if !value.is_map() => {
                self.misshapen(value, field, holds, "a set of named values")
            }
            Holds::Map(fields) => self.fields(value, fields, dormancy),
            Holds::Named(each) => value.pairs().for_each(|(_, value)| self.value(value, field, *each, dormancy)),
        }
    }

    fn lacks(&mut self, map: Node, field: &Field) {
        let (site, title) = (map.get(field.key).unwrap_or(map.key()).site(), self.title());
        let finding =
            Finding::new(site, format!("{title} has no {}, so Dify cannot build the workflow.", quoted(field.label)));
        let finding = finding.about(field.key).detail(format!("`{}` is required, even if it is empty", field.key));
        let finding = match field.presence {
            Presence::RequiredAs(json) => {
                let change =
                    Change::Set { map: map.id, key: field.key, value: serde_json::from_str::<Value>(json).ok() };
                finding.suggest(format!("Add `{}: {json}`.", field.key)).remedy(
                    format!("Add an empty {}", quoted(field.label)),
                    true,
                    change,
                )
            }
            _ => finding.suggest(format!("Add it, as in `{}`.", examples::of_field(field))),
        };
        self.step.refuse(Flaw::MissingField, finding);
        self.note_damage(map, field);
    }

    fn is_null(&mut self, map: Node, null: Node, field: &Field) {
        let message = format!("the {} of {} is null, which Dify does not take.", quoted(field.label), self.title());
        let finding = Finding::new(null.key().site(), message)
            .about(field.key)
            .detail("Dify cannot build the workflow")
            .suggest(format!("Remove it, or give it a value, as in `{}`.", examples::of_field(field)))
            .remedy("Remove it", true, Change::Set { map: map.id, key: field.key, value: None });
        self.step.refuse(Flaw::InvalidField, finding);
    }

    fn misshapen(&mut self, value: Node, field: &Field, holds: Holds, wanted: &str) {
        let is_whole_field = value.key().id != value.id && value.key().spelling() == field.key;
        let example = match is_whole_field {
            true => examples::of_field(&Field { holds, ..*field }),
            false => examples::of_value(holds),
        };
        self.misfit(value, field, wanted, format!("Write {wanted} here, as in `{example}`."));
    }

    fn misfit(&mut self, value: Node, field: &Field, wanted: &str, advice: String) {
        let finding = self.must_be(value, field, wanted).suggest(advice);
        self.step.refuse(Flaw::InvalidField, finding);
        self.note_damage(value, field);
    }

    fn must_be(&self, value: Node, field: &Field, wanted: &str) -> Finding {
        let message =
            format!("the {} of {} must be {wanted}, not {}.", quoted(field.label), self.title(), value.describe());
        Finding::new(value.site(), message).about(field.key).detail("Dify cannot build the workflow")
    }

    pub(super) fn is_no_text(&mut self, value: Node, field: &Field) {
        if value.is_map() || value.is_list() || value.is_null() {
            return self.misshapen(value, field, Holds::Text, "text");
        }
        let finding = self.must_be(value, field, "text").suggest("Put it in quotes.");
        self.step.refuse(Flaw::InvalidField, finding.remedy("Put it in quotes", true, Change::Quote(value.id)));
        self.note_damage(value, field);
    }

    fn is_no_choice(&mut self, value: Node, field: &Field, choices: &[&str]) {
        let written = value.spelling();
        if is_newer(value.root()) {
            return;
        }
        let plain = written.to_lowercase().replace(['_', '-'], " ");
        let alike =
            choices.iter().find(|choice| choice.replace(['_', '-'], " ") == plain).map(|&choice| (choice, true));
        let synonym = SYNONYMS.into_iter().find(|(other, meant, _)| *other == plain && choices.contains(meant));
        let meant = alike.or(synonym.map(|(_, meant, is_sure)| (meant, is_sure))).filter(|_| value.is_text());
        let shown = match written {
            _ if value.is_map() || value.is_list() => value.describe().to_owned(),
            "" => "empty".to_owned(),
            _ => quoted(written),
        };
        let message = format!("the {} of {} is {shown}, which Dify does not take.", quoted(field.label), self.title());
        let finding = Finding::new(value.site(), message).about(field.key).detail("Dify cannot build the workflow");
        let finding = finding.suggest(format!("Choose {}.", listed(choices.iter().copied(), "or")));
        let mut finding =
            finding.or_meant(meant.map(|(meant, _)| meant).or_else(|| nearest(written, choices.iter().copied())));
        finding.remedies.iter_mut().for_each(|remedy| remedy.safe = meant.is_some_and(|(_, is_sure)| is_sure));
        self.step.refuse(Flaw::InvalidField, finding);
    }

    /// What a broken field would have read is not known, and so no input is then called unused.
    fn note_damage(&mut self, value: Node, field: &Field) {
        if !matches!(field.presence, Presence::RequiredAs(_)) || value.is_text() {
            self.step.traits |= Traits::READS_EVERY_INPUT;
        }
    }
}
