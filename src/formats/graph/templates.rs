//! Turns the placeholders of a text into reads.

use super::lookups::{PLACEHOLDER_INPUTS, Sight};
use crate::base::text::{is_identifier, trimmed};
use crate::document::{Node, Span};
use crate::expr::Segment;
use crate::expr::placeholder::{Pair, dollar_names, format_of, pairs};
use crate::formats::lowering::Lowering;
use crate::schema::{Key, Type};
use crate::workflow::{Demand, Form, Name, Read, Source, Step, Usage};

/// How one field is rendered.
#[derive(Clone, Copy)]
pub struct Rendering<'a> {
    pub sight: &'static Sight,
    pub usage: Usage,
    /// The names that `${…}` always takes from the store, sorted.
    pub secrets: &'a [Name],
}

pub fn read(lowering: &mut Lowering, step: &mut Step, node: Node, rendering: Rendering) {
    let text = node.spelling();
    let (first, first_demand) = (step.reads.len(), step.demands.len());
    let blank = |lowering: &mut Lowering, word: Span, whole: Span, form: Form, usage: Usage| {
        let name = lowering.names.intern(if word.range().len() <= 200 { text[word.range()].trim() } else { "" });
        Read { name, node: node.id, word, whole, path: Vec::new(), lookup: &rendering.sight.bare, form, usage }
    };
    let (mut usage, mut may_name_secret) = (rendering.usage, false);
    for pair in pairs(text) {
        if !lowering.count_placeholder() {
            return;
        }
        let follows_dollar = |pair: &Pair| text.as_bytes()[..pair.whole.start as usize].last() == Some(&b'$');
        may_name_secret |= !pair.as_ref().is_ok_and(|pair| pair.is_plain && !follows_dollar(pair));
        if step.reads.capacity() == 0 {
            step.reads.reserve_exact(2);
        }
        let read = match pair {
            Err(brace) => {
                step.reads.truncate(first);
                step.demands.truncate(first_demand);
                usage |= Usage::INERT;
                blank(lowering, brace, brace, Form::Unbalanced, rendering.usage)
            }
            Ok(pair) => {
                let inside = Span { start: pair.whole.start + 1, end: pair.whole.end - 1 };
                if follows_dollar(&pair) && is_identifier(&text[inside.range()]) {
                    continue;
                }
                match pair.variable {
                    Some((root, path)) if pair.is_plain || may_be_name(&text[root.range()]) => {
                        variable(lowering, node, root, pair.whole, path, rendering)
                    }
                    _ => blank(lowering, inside, pair.whole, Form::Literal, usage),
                }
            }
        };
        if read.word.end + 1 < read.whole.end && read.form != Form::Literal && !usage.contains(Usage::INERT) {
            step.demands.extend(format_demand(text, &read, step.reads.len()));
        }
        step.reads.push(read);
    }
    if !may_name_secret {
        return;
    }
    // A secret is filled in by a search of its own, which braces elsewhere do not disturb.
    for word in dollar_names(text) {
        // Each was counted as a pair, unless a lone brace ended that search.
        if usage != rendering.usage && !lowering.count_placeholder() {
            return;
        }
        let mut read =
            blank(lowering, word, Span { start: word.start - 2, end: word.end + 1 }, Form::ReadIfVisible, usage);
        if rendering.secrets.binary_search(&read.name).is_ok() {
            read.form = Form::Secret;
        }
        step.reads.push(read);
    }
}

fn may_be_name(root: &str) -> bool {
    trimmed(root).len() == root.len() && !root.bytes().any(|byte| matches!(byte, b'"' | b'\'' | b'\n'))
}

fn format_demand(text: &str, read: &Read, index: usize) -> Option<Demand> {
    let (spec, is_converted) = format_of(&text[read.whole.range()])?;
    let value = if is_converted { Type::TEXT.into() } else { Source::Read(index) };
    Some(Demand { site: read.whole_site(), operands: vec![value], operation: super::operations::formatting(spec)? })
}

fn variable(
    lowering: &mut Lowering,
    node: Node,
    root: Span,
    whole: Span,
    mut path: Vec<Segment>,
    Rendering { sight, usage, .. }: Rendering,
) -> Read {
    let text = node.spelling();
    let root_text = &text[root.range()];
    let root_name = lowering.names.intern(root_text);
    let namespace = match root_text {
        _ if !matches!(path.first(), Some(Segment { key: Key::Field(_), .. })) => None,
        "inputs" => Some(&PLACEHOLDER_INPUTS),
        "nodes" => Some(&sight.nodes),
        "vars" => Some(&sight.vars),
        _ => None,
    };
    let Some(lookup) = namespace else {
        let form = if is_identifier(root_text) { Form::Read } else { Form::ReadIfNamed };
        return Read { name: root_name, node: node.id, word: root, whole, path, lookup: &sight.bare, form, usage };
    };
    let word = path.remove(0).span;
    let name = lowering.names.intern(&text[word.range()]);
    Read { name, node: node.id, word, whole, path, lookup, form: Form::Within(root_name, sight.bare.sorts), usage }
}
