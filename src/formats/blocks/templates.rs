//! Turns the references of a template into reads, and the template into a type.

use crate::document::{Node, Scalar, Shape, Span};
use crate::expr::Segment;
use crate::expr::reference::{self, Reference};
use crate::formats::translator::Translator;
use crate::schema::{Key, Kinds, Type};
use crate::workflow::{Form, Lookup, Reach, Read, Source, Space, Spaces, Step, Traits, Usage};

pub static ROOT: Lookup = Lookup {
    places: &[(Space::Local, Reach::Lexical), (Space::Variable, Reach::Upstream), (Space::Global, Reach::Everywhere)],
    sorts: Spaces::of(&[Space::Local, Space::Variable]),
    noun: "result or loop variable",
};

pub static STATE: Lookup =
    Lookup { places: &[(Space::Variable, Reach::Upstream)], sorts: Spaces::of(&[Space::Variable]), noun: "result" };

static INPUTS: Lookup =
    Lookup { places: &[(Space::Input, Reach::Everywhere)], sorts: Spaces::of(&[Space::Input]), noun: "input" };

/// Gives the type of the template's value.
pub fn read(translator: &mut Translator, step: &mut Step, node: Node) -> Source {
    let kinds = match node.shape() {
        Shape::List => return Source::List(node.items().map(|item| read(translator, step, item)).collect()),
        Shape::Map => {
            let field = |(key, value): (Node, Node)| {
                read_in_vain(translator, step, key);
                (key.spelling().to_owned(), read(translator, step, value))
            };
            return Source::Record(node.pairs().map(field).collect());
        }
        Shape::Scalar(Scalar::Text(text) | Scalar::Date(text)) => return read_text(translator, step, node, text),
        Shape::Scalar(Scalar::Number(number)) if number.fract() == 0.0 => Kinds::INTEGER,
        Shape::Scalar(Scalar::Number(_)) => Kinds::NUMBER,
        Shape::Scalar(Scalar::Boolean(_)) => Kinds::BOOLEAN,
        Shape::Scalar(Scalar::Null) => Kinds::NULL,
    };
    Type::Of(kinds).into()
}

/// Also says whether the template holds any reference.
pub fn read_computed(translator: &mut Translator, step: &mut Step, node: Node) -> (Source, bool) {
    let (reads, faults) = (step.reads.len(), step.faults.len());
    let source = read(translator, step, node);
    let is_read = |read: &Read| read.form != Form::Literal && !read.usage.contains(Usage::INERT);
    (source, step.faults.len() > faults || step.reads[reads..].iter().any(is_read))
}

fn read_text(translator: &mut Translator, step: &mut Step, node: Node, text: &str) -> Source {
    let first = step.reads.len();
    for found in reference::find(text) {
        if !translator.count_placeholder() {
            break;
        }
        match found.map(|whole| reference::parse(text, whole)) {
            Ok(Ok(reference)) => add(translator, step, node, reference, Usage::empty()),
            Ok(Err(error)) => {
                translator.refuse_expression(step, node, "reference", error);
                step.traits |= Traits::HIDES_READS;
            }
            Err(opener) => step.reads.push(Read { form: Form::Literal, ..named(translator, node, "", opener) }),
        }
    }
    match reference::is_whole(text) {
        true if step.reads.len() > first => Source::Read(first),
        true => Type::Unknown.into(),
        false => Type::TEXT.into(),
    }
}

/// For a text that is never filled in.
pub fn read_in_vain(translator: &mut Translator, step: &mut Step, node: Node) {
    let text = node.spelling();
    for reference in reference::find(text).flatten().flat_map(|whole| reference::parse(text, whole)) {
        add(translator, step, node, reference, Usage::INERT);
    }
}

pub fn add(translator: &mut Translator, step: &mut Step, node: Node, reference: Reference, usage: Usage) {
    let Reference { root, word, whole, mut path } = reference;
    let mut read = Read { whole, usage, ..named(translator, node, &root, word) };
    match (root.as_str(), path.first()) {
        ("inputs", Some(Segment { key: Key::Field(name), span })) => {
            let form = Form::Within(read.name, Spaces::of(&[Space::Local]));
            read = Read { name: translator.names.intern(name), word: *span, lookup: &INPUTS, form, ..read };
            path.remove(0);
        }
        _ if usage.contains(Usage::INERT) => {}
        ("inputs", _) => step.traits |= Traits::READS_EVERY_INPUT,
        ("config", _) => step.traits |= Traits::READS_CONFIG,
        _ => {}
    }
    step.reads.push(Read { path, ..read });
}

pub fn named(translator: &mut Translator, node: Node, name: &str, word: Span) -> Read {
    let name = translator.names.intern(name);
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
