//! Turns the references of a template into reads, and the template into a type.

use crate::document::{Node, Scalar, Shape, Span};
use crate::expr::Segment;
use crate::expr::reference::{self, Reference};
use crate::formats::lowering::Lowering;
use crate::schema::{Key, Kinds, Type};
use crate::workflow::{Form, Lookup, Reach, Read, Source, Space, Spaces, Step, Traits, Usage};

pub static ROOT: Lookup = Lookup::new(
    &[(Space::Local, Reach::Lexical), (Space::Variable, Reach::Upstream), (Space::Global, Reach::Everywhere)],
    &[Space::Local, Space::Variable],
    "result or loop variable",
);

pub static STATE: Lookup = Lookup::new(&[(Space::Variable, Reach::Upstream)], &[Space::Variable], "result");

static INPUTS: Lookup = Lookup::new(&[(Space::Input, Reach::Everywhere)], &[Space::Input], "input");

/// Gives the type of the template's value.
pub fn read(lowering: &mut Lowering, step: &mut Step, node: Node) -> Source {
    let kinds = match node.shape() {
        Shape::List => return Source::List(node.items().map(|item| read(lowering, step, item)).collect()),
        Shape::Map => {
            let field = |(key, value): (Node, Node)| {
                read_in_vain(lowering, step, key);
                (key.spelling().to_owned(), read(lowering, step, value))
            };
            return Source::Record(node.pairs().map(field).collect());
        }
        Shape::Scalar(Scalar::Text(text) | Scalar::Date(text)) => return read_text(lowering, step, node, text),
        Shape::Scalar(Scalar::Number(number)) if number.fract() == 0.0 => Kinds::INTEGER,
        Shape::Scalar(Scalar::Number(_)) => Kinds::NUMBER,
        Shape::Scalar(Scalar::Boolean(_)) => Kinds::BOOLEAN,
        Shape::Scalar(Scalar::Null) => Kinds::NULL,
    };
    Type::Of(kinds).into()
}

/// Also says whether the template holds any reference.
pub fn read_computed(lowering: &mut Lowering, step: &mut Step, node: Node) -> (Source, bool) {
    let (reads, faults) = (step.reads.len(), step.faults.len());
    let source = read(lowering, step, node);
    let is_read = |read: &Read| read.form != Form::Literal && !read.usage.contains(Usage::INERT);
    (source, step.faults.len() > faults || step.reads[reads..].iter().any(is_read))
}

fn read_text(lowering: &mut Lowering, step: &mut Step, node: Node, text: &str) -> Source {
    let first = step.reads.len();
    for found in reference::find(text) {
        if !lowering.count_placeholder() {
            break;
        }
        match found.map(|whole| reference::parse(text, whole)) {
            Ok(Ok(reference)) => add(lowering, step, node, reference, Usage::empty()),
            Ok(Err(error)) => {
                lowering.refuse_expression(step, node, "reference", error);
                step.traits |= Traits::HIDES_READS;
            }
            Err(opener) => step.reads.push(Read { form: Form::Literal, ..named(lowering, node, "", opener) }),
        }
    }
    match reference::is_whole(text) {
        true if step.reads.len() > first => Source::Read(first),
        true => Type::Unknown.into(),
        false => Type::TEXT.into(),
    }
}

/// For a text that is never filled in.
pub fn read_in_vain(lowering: &mut Lowering, step: &mut Step, node: Node) {
    let text = node.spelling();
    for reference in reference::find(text).flatten().flat_map(|whole| reference::parse(text, whole)) {
        add(lowering, step, node, reference, Usage::INERT);
    }
}

pub fn add(lowering: &mut Lowering, step: &mut Step, node: Node, reference: Reference, usage: Usage) {
    let Reference { root, word, whole, mut path } = reference;
    let mut read = Read { whole, usage, ..named(lowering, node, &root, word) };
    match (root.as_str(), path.first()) {
        ("inputs", Some(Segment { key: Key::Field(name), span })) => {
            let form = Form::Within(read.name, Spaces::of(&[Space::Local]));
            read = Read { name: lowering.names.intern(name), word: *span, lookup: &INPUTS, form, ..read };
            path.remove(0);
        }
        _ if usage.contains(Usage::INERT) => {}
        ("inputs", _) => step.traits |= Traits::READS_EVERY_INPUT,
        ("config", _) => step.traits |= Traits::READS_CONFIG,
        _ => {}
    }
    step.reads.push(Read { path, ..read });
}

pub fn named(lowering: &mut Lowering, node: Node, name: &str, word: Span) -> Read {
    let name = lowering.names.intern(name);
    Read {
        name,
        node: node.id,
        word,
        whole: word,
        path: Vec::new(),
        lookup: &ROOT,
        form: Form::Read,
        usage: Usage::empty(),
    }
}
