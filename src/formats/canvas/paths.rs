//! A path, wherever it was found, as a read.

use super::lookups;
use crate::base::text::is_word_character;
use crate::document::Span;
use crate::formats::common::paths::{Part, with_indexes};
use crate::formats::lowering::Lowering;
use crate::host::{Canvas, Sort};
use crate::workflow::{Form, Read, Step, Traits, Usage};

/// In bytes. Longer text between delimiters is no name.
const LONGEST_NAME: usize = 200;
/// Shorter numbers are more often positions than ids.
const DIGITS_OF_AN_ID: usize = 4;

/// What else stands between the delimiters may be an expression, or plain text. `None` if it is surely no path.
pub fn form_of(parts: &[Part], canvas: &Canvas) -> Option<Form> {
    let is_name = |text: &str| !text.is_empty() && text.chars().all(|c| is_word_character(c) || "$-".contains(c));
    let (root, path) = parts.split_first().map(|(root, path)| (root.text(), path))?;
    if root.is_empty() || root.len() > LONGEST_NAME || !path.iter().all(|part| part.text().split(' ').all(is_name)) {
        return None;
    }
    let is_label = canvas.names_by_label && root.split(' ').all(is_name);
    let is_number = root.len() < DIGITS_OF_AN_ID && root.bytes().all(|byte| byte.is_ascii_digit());
    Some(if (is_name(root) || is_label) && !is_number { Form::Read } else { Form::TextUnlessNamed })
}

/// `whole` is the path with its delimiters, if it has any.
pub fn add(
    lowering: &mut Lowering,
    step: &mut Step,
    parts: &[Part],
    whole: Option<Span>,
    (form, usage): (Form, Usage),
) {
    let canvas = lowering.environment.canvas();
    let (lookup, form, rest) = match namespace_of(parts, canvas) {
        None => (lookups::for_bare_name(canvas), form, parts),
        Some((Sort::Input, [])) => return step.traits |= Traits::READS_EVERY_INPUT,
        Some((Sort::Input, rest)) => (&lookups::INPUT, form, rest),
        Some((Sort::Variable, rest)) => (&lookups::VARIABLE, form, rest),
        Some((Sort::Secret, rest)) => (&lookups::SECRET, Form::Secret, rest),
    };
    let Some((root, path)) = rest.split_first().filter(|(root, _)| !root.text().is_empty()) else { return };
    step.reads.push(with_indexes(Read { form, ..root.named_read(lowering, path, whole, lookup, usage) }));
}

/// With the parts after it. There are none if the namespace, or a part of it, is read whole.
fn namespace_of<'p, 'd>(parts: &'p [Part<'d>], canvas: &Canvas) -> Option<(Sort, &'p [Part<'d>])> {
    let mut found = None;
    for (sort, namespace) in canvas.namespaces.given().filter(|_| !parts.is_empty()) {
        if parts.iter().zip(namespace.split('.')).all(|(part, name)| part.text() == name) {
            match parts.get(namespace.split('.').count()..) {
                None | Some([]) => return Some((sort, &[])),
                Some(rest) => found = Some((sort, rest)),
            }
        }
    }
    found
}
