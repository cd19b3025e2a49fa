//! Finds the paths in a node's templates and fields.

use super::nodes::Declared;
use super::paths;
use crate::base::text::{is_word_character, quoted, words};
use crate::document::{Node, Span};
use crate::expr::{FreePath, javascript, jinja};
use crate::formats::common::paths::Part;
use crate::formats::lowering::Lowering;
use crate::host::{Canvas, Language};
use crate::workflow::{Finding, Flaw, Form, Read, Source, Step, Traits, Usage};

/// Jinja and Handlebars, in which a template can have names of its own.
const BINDING_TAGS: [&str; 8] = ["{% with", "{% macro", "{%- for", "{% for", "{% set", "{%- set", "{{#each", "{{/"];
const CLOSERS_TRIED: usize = 4;
/// In bytes. A longer one ends at its first closer.
const LONGEST_NESTED_EXPRESSION: usize = 500;
const KEYWORDS: [&str; 5] = ["true", "false", "null", "else", "this"];

struct Scan<'a, 'e> {
    lowering: &'a mut Lowering<'e>,
    canvas: &'e Canvas,
    step: &'a mut Step,
}

/// Gives the type of the items that the node loops over, if that can be told.
pub fn add_all(lowering: &mut Lowering, declared: &Declared, step: &mut Step) -> Option<Source> {
    let (kind, canvas) = (&declared.kind, lowering.environment.canvas());
    let (mut scan, mut seen) = (Scan { lowering, canvas, step }, Vec::new());
    let templates = [&kind.templates, &kind.secrets, &kind.over].map(|fields| (fields, Usage::TAKES_SECRETS));
    for (fields, usage) in [(&kind.prompts, Usage::PROMPT)].into_iter().chain(templates) {
        let mut texts = declared.texts(fields);
        texts.retain(|text| seen.binary_search(&text.id).is_err());
        if !std::ptr::eq(fields, &kind.secrets) {
            scan.step.content = scan.step.content.or(texts.first().map(|text| text.id));
        }
        texts.iter().for_each(|&text| scan.template(text, usage));
        seen.extend(texts.iter().map(|text| text.id));
        seen.sort_unstable();
    }
    for value in declared.values(&kind.reads) {
        let is_several = value.items().any(Node::is_list);
        for path in value.items().filter(|_| is_several).chain((!is_several).then_some(value)) {
            let parts =
                if path.is_list() { path.items().map(Part::whole).collect() } else { Part::whole(path).split() };
            paths::add(scan.lowering, scan.step, &parts, None, (Form::Read, Usage::TAKES_SECRETS));
        }
    }
    let list = declared.values(&kind.over).next()?;
    scan.loop_over(list, declared.values(&kind.reads).any(|path| path.id == list.id))
}

/// Where the expression ends, and what it reads. A closer may also stand inside it, in a text or between objects.
fn expression_from(text: &str, start: usize, closer: &str) -> Option<(usize, Vec<FreePath>)> {
    let near = &text[..text.floor_char_boundary(start + LONGEST_NESTED_EXPRESSION)];
    let ends = (start..near.len()).filter(|&at| near.as_bytes()[at..].starts_with(closer.as_bytes()));
    ends.take(CLOSERS_TRIED).find_map(|end| Some((end, javascript::free_paths(text, Span::new(start, end))?)))
}

impl Scan<'_, '_> {
    fn loop_over(&mut self, list: Node, is_stored_path: bool) -> Option<Source> {
        let (text, Canvas { opener, closer, .. }) = (list.spelling().trim(), self.canvas);
        let code =
            text.strip_prefix(opener.as_str()).and_then(|rest| rest.strip_suffix(closer.as_str())).map(str::trim);
        let is_all_of_it = |read: &Read| match is_stored_path {
            true => read.node == list.id || list.other(read.node).parent().is_some_and(|path| path.id == list.id),
            false if read.node != list.id || text.contains('|') => false,
            false => [Some(text), code].contains(&Some(&list.spelling()[read.whole.range()])),
        };
        if let Some(place) = self.step.reads.iter().position(is_all_of_it) {
            self.step.reads[place].usage |= Usage::NEEDS_LIST;
            return Some(Source::ItemOf(place));
        }
        let may_be_list = is_stored_path || list.is_list() || text.starts_with('[') || text.contains(opener.as_str());
        if !may_be_list && (list.is_map() || !text.is_empty()) {
            let field = list.key().spelling();
            let message =
                format!("{} goes through {}, and not a list.", self.lowering.title(self.step), list.describe());
            let finding = Finding::new(list.site(), message).about(field);
            self.step.refuse(Flaw::TypeMismatch, finding.suggest(format!("Name a list in {}.", quoted(field))));
        }
        None
    }

    fn template(&mut self, node: Node, usage: Usage) {
        let (text, Canvas { opener, closer, expressions, .. }) = (node.spelling(), self.canvas);
        if *expressions == Some(Language::Jinja) {
            let jinja::Template { paths, unread, left_open, .. } = jinja::scan(text, opener, closer);
            jinja::unclosed(text, opener, closer).inspect(|&opening| self.unclosed(node, opening));
            unread.first().or(left_open.as_ref()).inspect(|&&tag| self.pass_over(node, tag));
            return self.code(node, paths, usage);
        }
        let has_tags = expressions.is_none() && (text.contains("{%") || text.contains("{{#") || text.contains("{{/"));
        let binds_names = has_tags && BINDING_TAGS.iter().any(|tag| text.contains(tag));
        let mut at = 0;
        while let Some(first) = text[at..].find(opener.as_str()).map(|length| at + length + opener.len()) {
            let opening = Span::new(first - opener.len(), first);
            let Some(end) = text[first..].find(closer.as_str()).map(|length| first + length) else {
                return self.unclosed(node, opening);
            };
            if !self.lowering.count_placeholder() {
                return;
            }
            if let Some((end, paths)) = expressions.and_then(|_| expression_from(text, first, closer)) {
                at = end + closer.len();
                self.code(node, paths, usage);
                continue;
            }
            let start = text[first..end].rfind(opener.as_str()).map_or(first, |inner| first + inner + opener.len());
            if start > first {
                self.unclosed(node, opening);
            }
            at = end + closer.len();
            match expressions {
                Some(_) => match javascript::free_paths(text, Span::new(start, end)) {
                    Some(paths) => self.code(node, paths, usage),
                    None => self.pass_over(node, Span::new(start, end)),
                },
                None => self.placeholder(Part { node, span: Span::new(start, end) }, binds_names, usage),
            }
        }
        if binds_names {
            let why = "A template binds names of its own, so the names in it are not checked.";
            self.step.refuse(Flaw::Unchecked, Finding::blind_spot(node.site(), "templates", why));
        }
        if binds_names || (has_tags && text.contains("{%")) {
            self.mention_words(text);
        }
    }

    /// A delimiter of one character, or one that no name follows, is more likely part of the text.
    fn unclosed(&mut self, node: Node, opening: Span) {
        let after = node.spelling()[opening.end as usize..].trim_start_matches(' ');
        if self.canvas.opener.chars().count() > 1 && after.starts_with(|c| is_word_character(c) || c == '$') {
            let (name, lookup) = (self.lowering.names.intern(""), super::lookups::for_bare_name(self.canvas));
            let (form, usage) = (Form::Unclosed, Usage::empty());
            self.step.reads.push(Read {
                name,
                node: node.id,
                word: opening,
                whole: opening,
                path: Vec::new(),
                lookup,
                form,
                usage,
            });
            self.mention_words(after.split_whitespace().next().unwrap_or_default());
        }
    }

    fn placeholder(&mut self, inside: Part, binds_names: bool, usage: Usage) {
        let Canvas { opener, closer, .. } = self.canvas;
        let unfiltered = inside.text().split('|').next().unwrap_or_default();
        let (path, is_terse) = (unfiltered.trim(), opener.chars().count() == 1);
        let start = inside.span.start as usize + unfiltered.len() - unfiltered.trim_start().len();
        let parts = Part { span: Span::new(start, start + path.len()), ..inside }.split();
        let form = match paths::form_of(&parts, self.canvas).filter(|_| !is_terse || path.len() == unfiltered.len()) {
            Some(Form::Read) if binds_names => Some(Form::Unchecked),
            Some(_) if KEYWORDS.contains(&path) || (is_terse && (parts.len() == 1 || path.contains(' '))) => {
                Some(Form::TextUnlessNamed)
            }
            form => form,
        };
        let whole = Span::new(inside.span.start as usize - opener.len(), inside.span.end as usize + closer.len());
        form.inspect(|&form| paths::add(self.lowering, self.step, &parts, Some(whole), (form, usage)));
        if form.is_none_or(|form| form == Form::TextUnlessNamed) {
            // It may be an expression, which reads what it names.
            self.mention_words(inside.text());
        }
    }

    fn code(&mut self, node: Node, found: Vec<FreePath>, usage: Usage) {
        // Code that asks whether one value is there takes the other in its place: `a?.text ?? b.text`.
        let guard = if found.iter().any(|path| path.is_guarded) { Usage::OPTIONAL } else { Usage::empty() };
        for path in found {
            if !self.lowering.count_placeholder() {
                return;
            }
            let spans = [path.root].into_iter().chain(path.segments.iter().map(|segment| segment.span));
            let parts: Vec<_> = spans.map(|span| Part { node, span }).collect();
            let form = if path.is_builtin { Form::TextUnlessNamed } else { Form::Read };
            paths::add(
                self.lowering,
                self.step,
                &parts,
                Some(path.whole),
                (form, usage | guard | Usage::IN_CODE | Usage::INDEXES_TEXT),
            );
        }
    }

    fn pass_over(&mut self, node: Node, code: Span) {
        let why = "An expression is not understood, so the names in it are not checked.";
        self.step.refuse(Flaw::Unchecked, Finding::blind_spot(node.words(code), "expressions", why));
        self.step.traits |= Traits::READS_EVERY_INPUT;
    }

    fn mention_words(&mut self, text: &str) {
        self.step.mentions.extend(words(text).map(|word| self.lowering.names.intern(word)));
    }
}
