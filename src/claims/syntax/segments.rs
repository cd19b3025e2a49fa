//! Cutting a sentence at its commas and conjunctions.

use std::ops::Range;

use super::terms::Term;
use crate::claims::english::{Class, classes};
use crate::claims::findings::SeriesId;

/// What leads into a segment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    Start,
    Comma,
    Colon,
    /// An opening bracket.
    Bracket,
    And,
    That,
    Relative,
    Dash,
    Semicolon,
    Contrast,
    Because,
    /// Any other reason, or "so".
    Reason,
    When,
    As,
    If,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    Series(Vec<SeriesId>),
    /// Something of a series: "the rise in stress", "more sleep".
    Aspect(Vec<SeriesId>),
    /// "the correlation", "the two"
    Relation,
    /// "you", "there", "the data"
    Neutral,
    Unknown,
    Absent,
}

impl Subject {
    pub fn series(&self) -> Option<&[SeriesId]> {
        if let Self::Series(ids) = self { Some(ids) } else { None }
    }

    /// The series that it is, or is an aspect of.
    pub fn topic(&self) -> Option<&[SeriesId]> {
        if let Self::Series(ids) | Self::Aspect(ids) = self { Some(ids) } else { None }
    }

    pub(super) fn as_aspect(&self) -> Self {
        self.topic().map_or_else(|| self.clone(), |ids| Self::Aspect(ids.to_vec()))
    }
}

#[derive(Clone, Debug)]
pub struct Segment {
    pub range: Range<usize>,
    pub joint: Joint,
    /// A comma or stronger mark stands before it, or nothing does.
    pub is_set_off: bool,
    pub subject: Subject,
    /// The subject is named here, and not carried over.
    pub names_subject: bool,
    /// The first term after the subject.
    pub predicate: usize,
    /// What the subject is wrapped in, as in "the average of".
    pub figure: Class,
    pub clause: usize,
    /// The terms from here on assert nothing.
    pub asserted_end: usize,
    /// It is a condition, a wish or the like, which not even a forecast is judged in.
    pub is_supposed: bool,
    pub is_hedged: bool,
}

impl Segment {
    pub fn asserted(&self) -> Range<usize> {
        self.range.start..self.asserted_end
    }

    fn new(range: Range<usize>, joint: Joint, is_set_off: bool) -> Self {
        let (predicate, asserted_end) = (range.start, range.end);
        let (subject, figure) = (Subject::Absent, Class::empty());
        Self {
            range,
            joint,
            is_set_off,
            subject,
            names_subject: false,
            predicate,
            figure,
            clause: 0,
            asserted_end,
            is_supposed: false,
            is_hedged: false,
        }
    }
}

/// A joint that does not cut is made an adverb, so that readers pass over it.
pub fn split(terms: &mut [Term]) -> Vec<Segment> {
    let mut segments = Vec::new();
    // "Were it to rise, …"
    let is_inverted =
        terms.first().is_some_and(|first| first.is(&["were", "had"])) && terms.iter().any(|term| term.text == ",");
    let (mut start, mut joint, mut is_set_off) = (0, if is_inverted { Joint::If } else { Joint::Start }, true);
    for at in 0..=terms.len() {
        let (before, rest) = (&terms[start..at], &terms[at..]);
        if !rest.is_empty() && starts_bare_clause(before, rest) {
            segments.push(Segment::new(start..at, joint, is_set_off));
            (start, joint, is_set_off) = (at, if rest[0].text == "with" { Joint::Comma } else { Joint::That }, false);
            continue;
        }
        let Some(found) = (if rest.is_empty() { Some(Joint::Start) } else { joint_of(before, rest) }) else {
            if terms[at].text == "since" {
                terms[at].class |= Class::PART;
            }
            continue;
        };
        if matches!(found, Joint::And | Joint::Comma | Joint::Contrast) && binds(before, rest) {
            terms[at].class = Class::ADVERB;
            continue;
        }
        // "neither rose nor fell": the denial reaches the second half.
        let is_denial = terms.get(at).is_some_and(|joint| joint.is(&["or", "nor"]))
            && terms[start..at].iter().any(|term| term.has(Class::NOT));
        if is_denial {
            terms[at].class = Class::NOT;
        }
        let is_mark = matches!(found, Joint::Comma | Joint::Colon | Joint::Bracket | Joint::Dash | Joint::Semicolon);
        if at > start {
            segments.push(Segment::new(start..at, joint, is_set_off));
            (joint, is_set_off) = (found, is_mark);
        } else if !is_mark || (joint == Joint::Comma && found != Joint::Comma) {
            // "and if", "but when": the fronted clause belongs to what follows it.
            is_set_off = true;
            joint = if found == Joint::And && joint != Joint::Comma { joint } else { found };
        }
        start = at + usize::from(!is_denial);
    }
    segments
}

fn joint_of(before: &[Term], rest: &[Term]) -> Option<Joint> {
    let term = &rest[0];
    let by_class = [
        (Class::AND, Joint::And),
        (Class::IF, Joint::If),
        (Class::WHEN, Joint::When),
        (Class::RELATIVE, Joint::Relative),
        (classes!(REASON | SO), Joint::Reason),
        (Class::CONTRAST, Joint::Contrast),
    ];
    match term.text.as_str() {
        "," | ")" => Some(Joint::Comma),
        ":" => Some(Joint::Colon),
        "(" => Some(Joint::Bracket),
        "—" => Some(Joint::Dash),
        ";" => Some(Joint::Semicolon),
        "because" => Some(Joint::Because),
        "as" if rest.iter().skip(1).take(2).any(|word| word.has(Class::MAX) && !word.has(Class::COMPARATIVE)) => None,
        "as" => Some(Joint::As),
        "→" if before.last().is_some_and(Term::is_series)
            && !rest.iter().any(Term::is_series)
            && before.iter().all(|word| word.number().is_none()) =>
        {
            Some(Joint::Colon)
        }
        "since" => starts_statement(&rest[1..]).then_some(Joint::Reason),
        "yet" | "though" if rest.len() == 1 || before.last().is_some_and(|word| word.has(classes!(NOT | BE))) => None,
        "so" if before.last().is_some_and(|word| word.has(classes!(BE | NOT))) => None,
        "that" if before.last().is_none_or(|word| word.has(Class::PREPOSITION)) => None,
        "that"
            if rest[1..]
                .iter()
                .find(|word| !word.has(Class::ADVERB))
                .is_some_and(|next| next.has(Class::FINITE) && !next.has(Class::FIGURE) || next.has(Class::THIRD)) =>
        {
            Some(Joint::Relative)
        }
        "that" => Some(Joint::That),
        _ => by_class.into_iter().find(|(class, _)| term.has(*class)).map(|(_, joint)| joint),
    }
}

/// A series or "it", and then a verb.
fn starts_statement(terms: &[Term]) -> bool {
    let mut words = terms
        .iter()
        .filter(|term| !term.is_article() && !term.is_aside() && !term.has(Class::MEAN) || term.has(Class::PAST));
    words.next().is_some_and(|subject| subject.is_series() || subject.has(Class::PRONOUN))
        && words
            .next()
            .is_some_and(|verb| verb.has(Class::FINITE) && !(verb.has(Class::NOUN) && verb.has(Class::EVENT)))
}

/// "shows revenue fell", "saw revenue climb", "ended with revenue rising"
fn starts_bare_clause(before: &[Term], rest: &[Term]) -> bool {
    let Some(previous) = before.iter().rev().find(|term| !term.has(Class::ADVERB) || term.has(Class::CERTAIN)) else {
        return false;
    };
    let is_with = rest[0].text == "with"
        && !previous.has(classes!(RELATE | GOES_WITH | DIRECTION))
        && !before.iter().any(|term| term.has(Class::RELATE));
    let mut words = rest[usize::from(is_with)..].iter().skip_while(|term| term.is_article());
    let (Some(name), Some(next)) = (words.next(), words.find(|term| !term.has(Class::ADVERB))) else { return false };
    if is_with {
        return name.is_series() && next.has(classes!(ING | PARTICLE | FLAT));
    }
    let is_reported = previous.has(classes!(LIGHT | HEDGE | CERTAIN))
        && !before.iter().any(Term::is_series)
        && !previous.has(classes!(TRANSITIVE | CAUSE | PLAIN));
    let is_someone_elses = rest[0].is(&["its", "their", "his", "her"]) && before.iter().any(Term::is_unknown);
    let is_framed = is_reported && !is_someone_elses && before.iter().any(|term| term.has(Class::VERB));
    is_framed
        && (rest[0].is_article() || rest[0].is_series())
        && name.is_series()
        && next.has(classes!(VERB | PARTICLE | FUTURE))
        && !(next.has(Class::NOUN) && next.has(classes!(EVENT | CYCLE)))
}

/// Whether the joint stands inside a phrase: "between 5 and 9", "a slow, steady rise", "spikes or dips".
fn binds(before: &[Term], rest: &[Term]) -> bool {
    let (Some(left), [joint, right, ..]) = (before.last(), rest) else { return false };
    if joint.text == "and"
        && before.iter().rev().take_while(|term| term.text != "and").any(|term| term.text == "between")
    {
        let after_between = before.iter().rev().take_while(|term| term.text != "between");
        if !after_between.filter_map(Term::series).any(|ids| ids.len() > 1) {
            return true;
        }
    }
    if left.number().is_some() && right.number().is_some() {
        return rest.iter().any(|term| term.text == "respectively");
    }
    let is_event = |term: &Term| term.has(Class::NOUN) && term.has(classes!(EVENT | CYCLE));
    if is_event(left) && is_event(right) {
        return true;
    }
    let is_adjective = |term: &Term| {
        term.is_modifier() && term.class != Class::ADVERB || term.text.ends_with("ly") && term.has(Class::ADVERB)
    };
    let head = rest[1..].iter().find(|term| !term.is_modifier());
    let lead = before.iter().rev().find(|term| !term.is_modifier());
    let is_attributive = lead.is_some_and(|word| word.has(classes!(DETERMINER | LIGHT)) || word.text == "no");
    let is_denied = lead.is_some_and(|word| word.has(Class::NOT)) && !joint.has(Class::AND);
    let right = rest[1..].iter().find(|term| term.class != Class::ADVERB || is_adjective(term)).unwrap_or(right);
    is_adjective(left)
        && is_adjective(right)
        && !head.is_some_and(Term::is_series)
        && if joint.text == "," { is_attributive } else { !is_denied }
}
