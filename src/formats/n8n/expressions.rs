//! What the `{{ … }}` blocks of a template, and what code, read: other nodes by name, and the node's own input.

use super::node::NodeLowering;
use super::syntax::{OPEN_BRACKET, OPEN_TEXT, Tokens};
use super::tools::Arguments;
use crate::base::text::quoted;
use crate::document::{Node, Span};
use crate::expr::Segment;
use crate::expr::cursor::TokenKind;
use crate::schema::Key;
use crate::workflow::{Finding, Flaw, Form, Lookup, Need, Reach, Read, Space, Usage};

pub const GUARD: &str = "isExecuted";
pub const INPUT_NAME: &str = "$json";
const CHOICES: [&str; 7] = ["?", "&&", "||", "??", "$if", "if", "switch"];
/// What gives an expression another value when one is missing.
const FALLBACKS: [&str; 6] = ["?", "&&", "||", "??", "$if", "$ifEmpty"];

/// The shared rules do not say which nodes have surely run, since a node runs once for each edge into it.
const BY_NAME: Usage = Usage::OPTIONAL.union(Usage::IN_CODE);

static NODE: Lookup = Lookup::new(&[(Space::Result, Reach::Upstream)], &[Space::Result], "node");
static INPUT: Lookup = Lookup::new(&[(Space::Carried, Reach::Incoming)], &[], "input");

/// What is known of the whole parameter, and of the block so far.
#[derive(Clone, Copy)]
struct Setting {
    usage: Usage,
    is_code: bool,
    /// It may have a fallback for a field that is not there.
    has_choice: bool,
    /// `$('p')` may be a selector of an HTML library.
    has_selectors: bool,
}

/// Each runs to the first `}}`, whatever is open, or else to the end.
pub fn blocks(text: &str) -> impl Iterator<Item = Span> {
    let is_plain = |at: &usize| text.as_bytes()[..*at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0;
    let next = move |from: usize, pair: &'static str| {
        Some(from + memchr::memmem::find_iter(text.as_bytes().get(from..)?, pair).find(|at| is_plain(&(from + at)))?)
    };
    let block_from =
        move |from| next(from, "{{").map(|opener| Span::new(opener + 2, next(opener + 2, "}}").unwrap_or(text.len())));
    std::iter::successors(block_from(0), move |last| block_from(last.end as usize + 2))
}

/// A parameter that asks whether a node has run, or catches what fails, is assumed to protect all its reads that way.
fn guarding<'t>(all: impl Iterator<Item = &'t Tokens<'t>>) -> Usage {
    let words = all.flat_map(|tokens| (0..tokens.all.len()).map(|at| tokens.word(at)));
    words.fold(Usage::empty(), |usage, word| match word {
        "try" => usage | Usage::ONLY_NAMED | Usage::LENIENT,
        GUARD => usage | Usage::ONLY_NAMED,
        _ => usage,
    })
}

impl NodeLowering<'_, '_, '_> {
    pub(super) fn template(&mut self, value: Node, dormancy: Usage, arguments: &mut Arguments) {
        let text = value.spelling();
        let closed = blocks(text).filter(|block| text.starts_with('=') || (block.end as usize) < text.len());
        let all: Vec<_> = closed
            .map_while(|block| self.lowering.count_placeholder().then(|| (block, Tokens::of(text, block))))
            .collect();
        let usage = dormancy | guarding(all.iter().map(|(_, tokens)| tokens));
        for (block, tokens) in &all {
            let flaw = tokens.flaw(*block).filter(|_| dormancy.is_empty());
            if let Some((span, why)) = flaw {
                let finding = Finding::new(
                    value.words(span),
                    format!("{} has an expression that is not valid JavaScript.", self.title()),
                );
                let advice = match why {
                    OPEN_TEXT => {
                        "Close it. A quote inside a text needs a backslash before it, and `}}` cannot be in one."
                    }
                    OPEN_BRACKET => "Close it. Two closing braces inside an expression need a space between them.",
                    _ => "Correct the marked part.",
                };
                self.step.refuse_run(
                    Flaw::InvalidExpression,
                    finding.about(value.key().spelling()).detail(why).suggest(advice),
                );
            }
            let usage = if flaw.is_some() { Usage::DORMANT } else { usage };
            let has_choice = (0..tokens.all.len()).any(|at| FALLBACKS.contains(&tokens.word(at)));
            self.scan(value, tokens, Setting { usage, is_code: false, has_choice, has_selectors: false });
            if !usage.contains(Usage::DORMANT) {
                arguments.check(self, value, tokens);
            }
        }
    }

    pub(super) fn code(&mut self, code: Node, dormancy: Usage) {
        let text = code.spelling();
        // Most code names no node, and need not be gone through.
        if ["$(", "$node", "$items", "$env", "$vars"].iter().any(|name| text.contains(name)) || !dormancy.is_empty() {
            let tokens = Tokens::of(text, Span::new(0, text.len()));
            let usage = dormancy | guarding([&tokens].into_iter());
            self.scan(
                code,
                &tokens,
                Setting { usage, is_code: true, has_choice: true, has_selectors: text.contains("cheerio") },
            );
        }
    }

    fn scan(&mut self, node: Node, tokens: &Tokens, mut setting: Setting) {
        let is_python = setting.is_code && node.key().spelling() == "pythonCode";
        for at in 0..tokens.all.len() {
            let word = tokens.word(at);
            if CHOICES.contains(&word) {
                setting.usage |= Usage::CONDITIONAL;
            } else if word == GUARD && !setting.usage.contains(Usage::DORMANT) {
                self.step.mentions.push(self.lowering.names.intern(GUARD));
            } else if let Some(name) = word.strip_prefix(if is_python { '_' } else { '$' })
                && tokens.is(at, TokenKind::Name)
                && !tokens.is_field(at)
            {
                self.variable(node, tokens, (at, name), setting);
            }
        }
    }

    fn variable(&mut self, node: Node, tokens: &Tokens, (at, name): (usize, &str), setting: Setting) -> Option<()> {
        let argument = || {
            tokens.text_at(at + 2).filter(|_| tokens.word(at + 1) == "(" && matches!(tokens.word(at + 3), ")" | ","))
        };
        let ((name, word), usage, json) = match name {
            "" => {
                let (named, member) = (argument()?, tokens.member(tokens.after_call(at + 1)?));
                let (usage, next) = match member.as_ref().map(|(member, _, next)| (member.as_str(), *next)) {
                    _ if setting.has_selectors => (Usage::DORMANT, None),
                    Some(("item", next)) => (Usage::empty(), Some(next)),
                    Some(("itemMatching" | "pairedItem", next)) => (Usage::empty(), tokens.after_call(next)),
                    Some(("first" | "last", next)) => (Usage::MAY_RACE, tokens.after_call(next)),
                    Some(("all", _)) => (Usage::MAY_RACE, None),
                    Some((GUARD | "params" | "context", _)) => (Usage::ONLY_NAMED, None),
                    _ => (if setting.is_code { Usage::DORMANT } else { Usage::ONLY_NAMED }, None),
                };
                (named, usage, next)
            }
            "node" => {
                let (name, word, next) = tokens.member(at + 1)?;
                let is_linked = tokens
                    .member(next)
                    .is_some_and(|(member, ..)| matches!(member.as_str(), "json" | "binary" | "data"));
                if is_linked && self.is_part() && setting.usage.is_empty() {
                    let finding = Finding::new(
                        node.words(word),
                        format!("{} is a sub-node, where $node cannot read {}.", self.title(), quoted(&name)),
                    );
                    self.step.refuse_run(
                        Flaw::OutOfScope,
                        finding.about(&name).suggest("Write $('…').item.json in its place.").doubtful(true),
                    );
                }
                (
                    (name, word),
                    if is_linked && !self.is_part() { Usage::empty() } else { Usage::ONLY_NAMED },
                    Some(next),
                )
            }
            "items" => (argument().filter(|(name, _)| !name.is_empty())?, Usage::MAY_RACE, None),
            "json" | "input" => return self.input(node, tokens, at, setting),
            "env" | "vars" if !setting.usage.contains(Usage::DORMANT) => {
                let name = self.lowering.names.intern(&tokens.member(at + 1)?.0);
                self.step.needs.push(Need { name, kind: None, is_included: false });
                return None;
            }
            _ => return None,
        };
        let field = json
            .and_then(|json| tokens.member(json))
            .filter(|(member, ..)| member == "json")
            .and_then(|(.., next)| first_field(tokens, next, setting));
        self.add_read(node, (&name, word), (tokens.all[at].span, field), &NODE, BY_NAME | usage | setting.usage)
    }

    fn input(&mut self, node: Node, tokens: &Tokens, at: usize, setting: Setting) -> Option<()> {
        let after_json = match tokens.word(at) {
            INPUT_NAME => at + 1,
            _ => {
                let (member, _, next) = tokens.member(at + 1)?;
                let next = if member == "item" {
                    next
                } else {
                    tokens.after_call(next).filter(|_| matches!(member.as_str(), "first" | "last"))?
                };
                tokens.member(next).filter(|(member, ..)| member == "json")?.2
            }
        };
        let field = first_field(tokens, after_json, setting).filter(|_| !self.is_part())?;
        // A prompt that is nothing but this has a graver fault of its own.
        let is_all = at == 0
            && is_one_path(tokens, after_json)
            && node.spelling().trim_end().len() - "={{}}".len() == blocks(node.spelling()).next()?.range().len();
        let is_prompt =
            is_all && self.written.chooses_prompt() && self.written.get("text").is_some_and(|text| text.id == node.id);
        let usage = if is_prompt { Usage::ONLY_NAMED | Usage::STRICT } else { Usage::empty() };
        let word = tokens.all[at].span;
        self.add_read(node, (INPUT_NAME, word), (word, Some(field)), &INPUT, Usage::IN_CODE | usage | setting.usage)
    }

    /// It starts at `first`.
    fn add_read(
        &mut self,
        node: Node,
        (name, word): (&str, Span),
        (first, field): (Span, Option<Segment>),
        lookup: &'static Lookup,
        usage: Usage,
    ) -> Option<()> {
        let (name, end) = (self.lowering.names.intern(name), field.as_ref().map_or(word.end, |field| field.span.end));
        let closers =
            node.spelling()[end as usize..].bytes().take(2).take_while(|byte| b"'\"`)]".contains(byte)).count();
        let (whole, path) = (Span { start: first.start, end: end + closers as u32 }, field.into_iter().collect());
        self.lowering.count_placeholder().then(|| {
            self.step.reads.push(Read { name, node: node.id, word, whole, path, lookup, form: Form::Read, usage })
        })
    }
}

fn first_field(tokens: &Tokens, at: usize, setting: Setting) -> Option<Segment> {
    let (name, span, next) = tokens.member(at).filter(|_| !setting.has_choice)?;
    (tokens.word(next) != "(" && !name.is_empty()).then_some(Segment { key: Key::Field(name), span })
}

fn is_one_path(tokens: &Tokens, at: usize) -> bool {
    std::iter::successors(Some(at), |&at| Some(tokens.member(at)?.2)).last() == Some(tokens.all.len())
}
