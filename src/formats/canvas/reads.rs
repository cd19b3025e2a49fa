//! Placeholders and stored paths, as reads.

use super::nodes::{Drawn, Knowledge, Nodes};
use crate::document::{Node, Span};
use crate::expr::Segment;
use crate::formats::translator::Translator;
use crate::host::Canvas;
use crate::schema::Key;
use crate::text::{is_word_character, quoted, words};
use crate::workflow::Reach::{Everywhere, Lexical, Upstream};
use crate::workflow::Space::{Global, Input, Local, Result, Variable};
use crate::workflow::{Fault, Finding, Flaw, Form, Lookup, Name, Reach, Read, Space, Spaces, StepId, Traits, Usage};

/// The parts that one name may have, where it holds dots.
const NAME_PARTS: usize = 8;

/// Jinja and Handlebars, in which a template can have names of its own.
const BINDING_TAGS: [&str; 8] = ["{% with", "{% macro", "{%- for", "{% for", "{% set", "{%- set", "{{#each", "{{/"];
const KEYWORDS: [&str; 5] = ["true", "false", "null", "else", "this"];

const fn bare(places: &'static [(Space, Reach)], sorts: &[Space]) -> Lookup {
    Lookup { places, sorts: Spaces::of(sorts), noun: "input, step or variable" }
}

/// By whether inputs (1) and variables (2) have a namespace, without which they are not found.
static BARE: [Lookup; 4] = [
    bare(
        &[(Local, Lexical), (Result, Upstream), (Variable, Upstream), (Input, Everywhere), (Global, Everywhere)],
        &[Local, Result, Variable, Input, Global],
    ),
    bare(
        &[(Local, Lexical), (Result, Upstream), (Variable, Upstream), (Global, Everywhere)],
        &[Local, Result, Variable, Global],
    ),
    bare(
        &[(Local, Lexical), (Result, Upstream), (Input, Everywhere), (Global, Everywhere)],
        &[Local, Result, Input, Global],
    ),
    bare(&[(Local, Lexical), (Result, Upstream), (Global, Everywhere)], &[Local, Result, Global]),
];

/// In the order of `Canvas::namespaces`.
static WITHIN: [Lookup; 3] = [
    Lookup { places: &[(Input, Everywhere)], sorts: Spaces::of(&[Input]), noun: "input" },
    Lookup { places: &[(Variable, Upstream)], sorts: Spaces::of(&[Variable]), noun: "variable" },
    Lookup { places: &[], sorts: Spaces::NONE, noun: "secret" },
];

static LOCAL: Lookup = Lookup { places: &[(Local, Lexical)], sorts: Spaces::of(&[Local]), noun: "loop name" };

/// One name or index of a path, where it is written.
#[derive(Clone, Copy)]
struct Part<'d> {
    node: Node<'d>,
    span: Span,
}

impl<'d> Part<'d> {
    fn text(self) -> &'d str {
        &self.node.spelling()[self.span.range()]
    }
}

struct Reader<'a, 'd, 't> {
    translator: &'a mut Translator<'t>,
    nodes: &'a Nodes<'d>,
    canvas: &'a Canvas,
    /// Names before this one are bound by something.
    bound: usize,
    /// The first and the last node that each name of a result stands for.
    results: rustc_hash::FxHashMap<Name, (usize, usize)>,
    inputs: rustc_hash::FxHashSet<Name>,
    at: usize,
    step: StepId,
}

pub fn add_all(translator: &mut Translator, nodes: &Nodes, canvas: &Canvas, bound: usize) {
    let steps = || nodes.all.iter().enumerate().filter_map(|(at, drawn)| Some((at, drawn, drawn.step?)));
    let mut results = rustc_hash::FxHashMap::default();
    for (at, _, step) in steps() {
        if let Some(own) = translator.step_mut(step).bindings.first().filter(|own| own.space == Result) {
            results.entry(own.name).or_insert((at, at)).1 = at;
        }
    }
    let inputs = translator.inputs.iter().map(|input| input.binding.name).collect();
    let mut reader = Reader { translator, nodes, canvas, bound, results, inputs, at: 0, step: StepId(0) };
    for (at, drawn, step) in steps().filter(|(_, drawn, _)| drawn.knowledge != Knowledge::Lost) {
        (reader.at, reader.step) = (at, step);
        reader.node(drawn);
    }
}

impl<'d> Reader<'_, 'd, '_> {
    fn node(&mut self, drawn: &Drawn<'d>) {
        let (kind, mut seen) = (&drawn.kind, rustc_hash::FxHashSet::default());
        for (fields, usage) in [
            (&kind.prompts, Usage::PROMPT),
            (&kind.templates, Usage::TAKES_SECRETS),
            (&kind.secrets, Usage::TAKES_SECRETS),
        ] {
            for text in drawn.texts(fields).into_iter().filter(|text| seen.insert(text.id)) {
                self.template(text, usage);
            }
        }
        for value in drawn.values(&kind.reads) {
            let whole = |node: Node<'d>| Part { node, span: Span::new(0, node.spelling().len()) };
            let is_several = value.items().any(Node::is_list);
            for path in value.items().filter(|_| is_several).chain((!is_several).then_some(value)) {
                let parts = if path.is_list() { path.items().map(whole).collect() } else { parts_of(whole(path)) };
                self.path(&parts, None, Form::Read, Usage::TAKES_SECRETS);
            }
        }
    }

    fn template(&mut self, node: Node<'d>, usage: Usage) {
        let (text, Canvas { opener, closer, .. }) = (node.spelling(), self.canvas);
        let binds_names = BINDING_TAGS.iter().any(|tag| text.contains(tag));
        let mut at = 0;
        while let Some(first) = text[at..].find(opener.as_str()).map(|length| at + length + opener.len()) {
            let Some(end) = text[first..].find(closer.as_str()).map(|length| first + length) else { return };
            let start = text[first..end].rfind(opener.as_str()).map_or(first, |inner| first + inner + opener.len());
            at = end + closer.len();
            let inside = text[start..end].split('|').next().unwrap_or_default();
            let (path, is_terse) = (inside.trim(), opener.chars().count() == 1);
            let path_start = start + inside.len() - inside.trim_start().len();
            let parts = parts_of(Part { node, span: Span::new(path_start, path_start + path.len()) });
            let form = match binds_names {
                true => Form::Unchecked,
                false if is_terse && (parts.len() == 1 || path.contains(' ')) => Form::ReadIfNamed,
                false if KEYWORDS.contains(&path) => Form::ReadIfNamed,
                false => Form::Read,
            };
            let whole = Span::new(start - opener.len(), at);
            if (is_terse && path.len() < inside.len()) || !self.path(&parts, Some(whole), form, usage) {
                // It may be an expression, which reads what it names.
                self.mention_words(&text[start..end]);
            }
        }
        if binds_names || text.contains("{%") {
            self.mention_words(text);
        }
    }

    fn mention_words(&mut self, text: &str) {
        let mentions: Vec<_> = words(text).filter_map(|word| self.translator.names.find(word)).collect();
        self.translator.step_mut(self.step).mentions.extend(mentions);
    }

    /// Says whether the parts are a path.
    fn path(&mut self, parts: &[Part<'d>], whole: Option<Span>, mut form: Form, usage: Usage) -> bool {
        let namespaces = &self.canvas.namespaces;
        let mut lookup = &BARE[usize::from(namespaces[0].is_some()) + 2 * usize::from(namespaces[1].is_some())];
        let mut rest = parts;
        for (sort, namespace) in
            namespaces.iter().enumerate().filter_map(|(sort, namespace)| Some((sort, namespace.as_ref()?)))
        {
            let (length, names) = (namespace.split('.').count(), parts.iter().map(|part| part.text()));
            if names.clone().take(length).eq(namespace.split('.').take(parts.len())) {
                // The namespace, or a part of it, read whole.
                if parts.len() <= length {
                    self.translator.step_mut(self.step).traits |=
                        if sort == 0 { Traits::READS_EVERY_INPUT } else { Traits::empty() };
                    return !parts.is_empty();
                }
                (rest, lookup, form) = (&parts[length..], &WITHIN[sort], if sort == 2 { Form::Secret } else { form });
            }
        }
        let Some((mut root, known, mut path)) = self.root_of(rest) else { return false };
        let is_name = |text: &str| !text.is_empty() && text.chars().all(|c| is_word_character(c) || "$-".contains(c));
        let is_label = self.canvas.names_by_label && root.text().split(' ').all(is_name);
        let is_number = root.text().len() < 4 && root.text().bytes().all(|byte| byte.is_ascii_digit());
        let is_path = (known.is_some() || ((is_name(root.text()) || is_label) && !is_number))
            && path.iter().all(|part| part.text().split(' ').all(is_name));
        if root.text().is_empty() || (whole.is_some() && !is_path) {
            return false;
        }
        if let Some(&(source, namesake)) =
            known.and_then(|name| self.results.get(&name)).filter(|_| rest.len() == parts.len())
        {
            let drawn = &self.nodes.all[source];
            if self.nodes.all[namesake].id.map(|id| id.name) != drawn.id.map(|id| id.name) {
                self.ambiguous(root);
                form = Form::Unchecked;
            }
            let is_local = |part: &Part| {
                let locals = &drawn.kind.locals;
                locals.given.iter().any(|(name, _)| name == part.text())
                    || drawn.texts(&locals.fields).iter().any(|name| name.spelling() == part.text())
            };
            let declares_inputs = !drawn.kind.inputs.fields.is_empty() || !drawn.kind.inputs.given.is_empty();
            let is_input =
                |part: &Part| self.translator.names.find(part.text()).is_some_and(|name| self.inputs.contains(&name));
            match path.split_first() {
                Some((field, after)) if declares_inputs && (drawn.kind.output.is_none() || is_input(field)) => {
                    (root, path, lookup) = (*field, after, &WITHIN[0])
                }
                Some((field, after)) if self.nodes.is_inside(self.at, source) && is_local(field) => {
                    (root, path, lookup) = (*field, after, &LOCAL)
                }
                None if declares_inputs => self.translator.step_mut(self.step).traits |= Traits::READS_EVERY_INPUT,
                // A container collects from its own children.
                _ if self.nodes.is_inside(source, self.at) => form = Form::Unchecked,
                _ => {}
            }
        }
        let segment = |part: &Part| Segment {
            key: part.text().parse().map_or_else(|_| Key::Field(part.text().to_owned()), Key::Index),
            span: if part.node.id == root.node.id { part.span } else { Span::default() },
        };
        let name = self.translator.names.intern(root.text());
        let (word, path) = (root.span, path.iter().map(segment).collect());
        let read = Read { name, node: root.node.id, word, whole: whole.unwrap_or(word), path, lookup, form, usage };
        self.translator.step_mut(self.step).reads.push(read);
        true
    }

    fn ambiguous(&mut self, root: Part) {
        let message = format!(
            "{} reads {}, but two steps are called that.",
            self.nodes.all[self.at].title(),
            quoted(root.text())
        );
        let finding =
            Finding::new(root.node.words(root.span), message).about(root.text()).suggest("Rename one of them.");
        self.translator.step_mut(self.step).faults.push(Fault { flaw: Flaw::DuplicateId, finding });
    }

    /// The longest bound name that the parts start with, or else the first part.
    fn root_of<'p>(&self, parts: &'p [Part<'d>]) -> Option<(Part<'d>, Option<Name>, &'p [Part<'d>])> {
        let first = *parts.first()?;
        let mut candidates =
            parts.iter().enumerate().take(NAME_PARTS).rev().filter(|(_, last)| last.node.id == first.node.id);
        let bound = candidates.find_map(|(at, last)| {
            let root = Part { span: Span { end: last.span.end, ..first.span }, ..first };
            let name = self.translator.names.find(root.text()).filter(|name| name.index() < self.bound)?;
            Some((root, Some(name), &parts[at + 1..]))
        });
        Some(bound.unwrap_or((first, None, &parts[1..])))
    }
}

/// `a.b[0]['c']` is `a`, `b`, `0` and `c`.
fn parts_of(path: Part) -> Vec<Part> {
    let (mut parts, mut start) = (Vec::new(), path.span.start as usize);
    for piece in path.text().split(['.', '[']) {
        let name = piece.strip_suffix(']').map_or(piece, |index| index.trim_matches(['\'', '"']));
        let skipped =
            if name.len() < piece.len() { piece.len() - piece.trim_start_matches(['\'', '"']).len() } else { 0 };
        parts.push(Part { span: Span::new(start + skipped, start + skipped + name.len()), ..path });
        start += piece.len() + 1;
    }
    parts
}
