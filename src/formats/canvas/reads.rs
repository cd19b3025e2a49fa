//! Placeholders and stored paths, as reads.

use super::lookups;
use super::nodes::{Drawn, Knowledge, Nodes};
use crate::base::text::{is_word_character, quoted, words};
use crate::document::{Node, Span};
use crate::expr::Segment;
use crate::formats::translator::Translator;
use crate::host::{Canvas, Sort};
use crate::schema::Key;
use crate::workflow::{Fault, Finding, Flaw, Form, Lookup, Name, Read, Space, StepId, Traits, Usage};

/// The parts that one name may have, where it holds dots.
const NAME_PARTS: usize = 8;

/// Jinja and Handlebars, in which a template can have names of its own.
const BINDING_TAGS: [&str; 8] = ["{% with", "{% macro", "{%- for", "{% for", "{% set", "{%- set", "{{#each", "{{/"];
const KEYWORDS: [&str; 5] = ["true", "false", "null", "else", "this"];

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

/// A path as far as it is understood.
struct Target<'p, 'd> {
    root: Part<'d>,
    path: &'p [Part<'d>],
    lookup: &'static Lookup,
    form: Form,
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
        if let Some(own) = translator.step_mut(step).bindings.first().filter(|own| own.space == Space::Result) {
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
            if !self.translator.count_placeholder() {
                return;
            }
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
        if binds_names {
            let why = "A template binds names of its own, so the names in it are not checked.";
            let finding = Finding::blind_spot(node.site(), "templates", why);
            self.translator.step_mut(self.step).refuse(Flaw::Unchecked, finding);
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
    fn path(&mut self, parts: &[Part<'d>], whole: Option<Span>, form: Form, usage: Usage) -> bool {
        let (lookup, form, rest) = match self.namespace_of(parts) {
            None => (lookups::for_bare_name(self.canvas), form, parts),
            Some((sort, [])) => {
                if sort == Sort::Input {
                    self.translator.step_mut(self.step).traits |= Traits::READS_EVERY_INPUT;
                }
                return !parts.is_empty();
            }
            Some((Sort::Input, rest)) => (&lookups::INPUT, form, rest),
            Some((Sort::Variable, rest)) => (&lookups::VARIABLE, form, rest),
            Some((Sort::Secret, rest)) => (&lookups::SECRET, Form::Secret, rest),
        };
        let Some((root, known, path)) = self.root_of(rest) else { return false };
        if root.text().is_empty() || (whole.is_some() && !self.looks_like_path(root, known, path)) {
            return false;
        }
        let mut target = Target { root, path, lookup, form };
        if let Some(&nodes) = known.and_then(|name| self.results.get(&name)).filter(|_| rest.len() == parts.len()) {
            self.enter_node(&mut target, nodes);
        }
        let Target { root, path, lookup, form } = target;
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

    /// With the parts after it. There are none if the namespace, or a part of it, is read whole.
    fn namespace_of<'p>(&self, parts: &'p [Part<'d>]) -> Option<(Sort, &'p [Part<'d>])> {
        let mut found = None;
        for (sort, namespace) in self.canvas.namespaces.given() {
            if parts.iter().zip(namespace.split('.')).all(|(part, name)| part.text() == name) {
                match parts.get(namespace.split('.').count()..) {
                    None | Some([]) => return Some((sort, &[])),
                    Some(rest) => found = Some((sort, rest)),
                }
            }
        }
        found
    }

    /// What else stands between the delimiters may be an expression, or plain text.
    fn looks_like_path(&self, root: Part, known: Option<Name>, path: &[Part]) -> bool {
        let is_name = |text: &str| !text.is_empty() && text.chars().all(|c| is_word_character(c) || "$-".contains(c));
        let is_label = self.canvas.names_by_label && root.text().split(' ').all(is_name);
        let is_number = root.text().len() < 4 && root.text().bytes().all(|byte| byte.is_ascii_digit());
        (known.is_some() || ((is_name(root.text()) || is_label) && !is_number))
            && path.iter().all(|part| part.text().split(' ').all(is_name))
    }

    /// After a node's name may come one of its inputs or locals, which are no fields of its result.
    fn enter_node(&mut self, target: &mut Target<'_, 'd>, (source, namesake): (usize, usize)) {
        let drawn = &self.nodes.all[source];
        if self.nodes.all[namesake].id.map(|id| id.name) != drawn.id.map(|id| id.name) {
            self.ambiguous(target.root);
            target.form = Form::Unchecked;
        }
        let is_local = |part: &Part| {
            let locals = &drawn.kind.locals;
            locals.given.iter().any(|(name, _)| name == part.text())
                || drawn.texts(&locals.fields).iter().any(|name| name.spelling() == part.text())
        };
        let declares_inputs = !drawn.kind.inputs.fields.is_empty() || !drawn.kind.inputs.given.is_empty();
        let is_input =
            |part: &Part| self.translator.names.find(part.text()).is_some_and(|name| self.inputs.contains(&name));
        match target.path.split_first() {
            Some((field, after)) if declares_inputs && (drawn.kind.output.is_none() || is_input(field)) => {
                (target.root, target.path, target.lookup) = (*field, after, &lookups::INPUT)
            }
            Some((field, after)) if self.nodes.is_inside(self.at, source) && is_local(field) => {
                (target.root, target.path, target.lookup) = (*field, after, &lookups::LOCAL)
            }
            None if declares_inputs => self.translator.step_mut(self.step).traits |= Traits::READS_EVERY_INPUT,
            // A container collects from its own children.
            _ if self.nodes.is_inside(source, self.at) => target.form = Form::Unchecked,
            _ => {}
        }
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
