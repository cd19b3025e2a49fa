//! A prompt's variables, each of which is a field of the same component.

use super::component::{Component, Field};
use crate::base::text::{is_identifier, nearest, quoted};
use crate::document::{Node, Span};
use crate::formats::lowering::Lowering;
use crate::schema::Type;
use crate::workflow::{Binding, Finding, Form, Lookup, Reach, Read, Space, Step, Usage};

static VARIABLE: Lookup = Lookup::new(&[(Space::Local, Reach::Own)], &[Space::Local], "field");
pub const TEXT: &str = "template";
const DOUBLES: &str = "use_double_brackets";
/// The fields that are no variables.
pub const OWN_FIELDS: [&str; 3] = [TEXT, DOUBLES, "tool_placeholder"];

pub struct Prompt<'d> {
    pub text: Node<'d>,
    pub has_double_braces: bool,
    /// Each name, and the same with its braces.
    variables: Vec<(Span, Span)>,
    /// The first place at which Langflow cannot read it.
    pub malformed: Option<Span>,
}

impl<'d> Prompt<'d> {
    pub fn of(component: Component<'d>) -> Option<Self> {
        let text = component.field(TEXT).filter(|_| matches!(component.kind, "Prompt" | "Prompt Template"))?.value()?;
        let has_double_braces = component.field(DOUBLES).is_some_and(|field| field.is("value"));
        let mut prompt = Self { text, has_double_braces, variables: Vec::new(), malformed: None };
        let scanned = if has_double_braces {
            prompt.scan_double(text.as_str()?)
        } else {
            prompt.scan_single(text.as_str()?, component)
        };
        prompt.malformed = scanned.err();
        Some(prompt)
    }

    /// Python's format strings.
    fn scan_single(&mut self, text: &str, component: Component) -> Result<(), Span> {
        let mut at = 0;
        while let Some(start) = text[at..].find(['{', '}']).map(|next| at + next) {
            if text[start..].starts_with("{{") || text[start..].starts_with("}}") {
                at = start + 2;
                continue;
            }
            let inside = text[start..].strip_prefix('{').and_then(|rest| Some(rest.split_once('}')?.0));
            let inside = inside.ok_or(Span::new(start, start + 1))?;
            let name = inside.split(['!', ':']).next().unwrap_or(inside);
            at = start + inside.len() + 2;
            let is_words = name.chars().all(|c| c.is_alphanumeric() || "_- ".contains(c)) && !name.trim().is_empty();
            if inside.contains('{') || !(is_words || component.field(name).is_some()) {
                return Err(Span::new(start, at));
            }
            self.variables.push((Span::new(start + 1, start + 1 + name.len()), Span::new(start, at)));
        }
        Ok(())
    }

    fn scan_double(&mut self, text: &str) -> Result<(), Span> {
        let mut at = 0;
        while let Some(start) = text[at..].find("{{").map(|next| at + next) {
            let Some((name, _)) = text[start + 2..].split_once("}}") else { break };
            at = start + name.len() + 4;
            if !name.is_ascii() || !is_identifier(name) {
                return Err(Span::new(start, at));
            }
            self.variables.push((Span::new(start + 2, at - 2), Span::new(start, at)));
        }
        Ok(())
    }

    pub fn variables(&self) -> impl Iterator<Item = (&'d str, Span)> {
        let text = self.text.spelling();
        self.variables.iter().map(move |&(name, _)| (&text[name.range()], name))
    }

    pub fn about_malformed(&self, title: &str) -> Option<Finding> {
        let finding = Finding::new(
            self.text.words(self.malformed?),
            format!("the template of {title} has braces that are not a variable."),
        );
        Some(finding.about(TEXT).detail("the component fails on them").suggest(match self.has_double_braces {
            true => "Write a variable as {{name}}, with only letters, digits and _ between the braces.",
            false => "Write {{ and }} for literal braces, as around JSON. A variable is written {name}.",
        }))
    }

    pub fn about_unknown(&self, (name, span): (&str, Span), component: Component, title: &str) -> Finding {
        let message = format!("the template of {title} names {}, but it has no field of that name.", quoted(name));
        let finding = Finding::new(self.text.words(span), message).about(name).doubtful(self.has_double_braces);
        let finding =
            finding.detail(if self.has_double_braces { "it is left empty" } else { "the component fails on it" });
        let finding = finding.suggest("Open the template and press Check & Save, which adds the field.");
        finding.or_meant(nearest(name, variable_fields(component).map(Field::name)))
    }
}

fn variable_fields(component: Component<'_>) -> impl Iterator<Item = Field<'_>> {
    component.fields().filter(|field| !OWN_FIELDS.contains(&field.name()))
}

/// An edge into the template replaces its text, so these reads serve only to rename, find and complete.
pub fn lower(lowering: &mut Lowering, component: Component, step: &mut Step) {
    let Some(prompt) = Prompt::of(component) else { return };
    let names = variable_fields(component).map(|field| lowering.named(field.0.key()));
    step.bindings.extend(names.map(|named| Binding::new(named.name, Space::Local, Some(named.node), Type::Prose)));
    for &(word, whole) in &prompt.variables {
        if lowering.count_placeholder() {
            let (name, node) = (lowering.names.intern(&prompt.text.spelling()[word.range()]), prompt.text.id);
            step.reads.push(Read {
                name,
                node,
                word,
                whole,
                path: Vec::new(),
                lookup: &VARIABLE,
                form: Form::Read,
                usage: Usage::DORMANT,
            });
        }
    }
}
