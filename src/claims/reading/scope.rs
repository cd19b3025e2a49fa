//! Whether a segment speaks of the whole period and the whole series.

use super::narrowing::is_narrowed;
use super::reader::Reader;
use crate::claims::english::units::{DAY, seconds_in};
use crate::claims::english::{Class, classes};
use crate::claims::findings::Series;
use crate::claims::syntax::{Joint, Kind, Segment, Term, Time, Wording};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Unsaid,
    Whole,
    Part,
}

/// The scope that a segment's own words and its neighbours give it, up to `end`.
pub fn of(reader: &Reader, at: usize, end: usize, series: Option<&Series>) -> Scope {
    let (sentence, segments) = (reader.sentence, &reader.sentence.segments);
    let segment = &segments[at];
    let own = of_terms(reader, &sentence.terms[segment.range.start..end], series);
    if own == Scope::Part || segment.joint == Joint::When {
        return Scope::Part;
    }
    let mut scope = own;
    for later in
        segments[at + 1..].iter().take_while(|later| end == segment.range.end && is_adjunct(reader, later, false))
    {
        let is_emphasis = sentence.of(later)[0].is(&["especially", "particularly", "notably", "mostly", "mainly"]);
        let limit = of_adjunct(reader, later, series);
        scope =
            scope.max(if own == Scope::Whole && (is_emphasis || later.joint == Joint::Bracket) { own } else { limit });
    }
    let mut carries_subject = !segment.names_subject && segment.joint != Joint::Contrast;
    for (place, earlier) in segments[..at].iter().enumerate().rev() {
        let terms = sentence.of(earlier);
        let is_fronted =
            segments[..place].iter().all(|before| before.clause != earlier.clause || is_adjunct(reader, before, true))
                && earlier.is_set_off;
        let limit = if is_adjunct(reader, earlier, true) && (is_fronted || earlier.clause == segment.clause) {
            of_adjunct(reader, earlier, series)
        } else if carries_subject && (earlier.joint != Joint::Relative || earlier.clause == segment.clause)
            || segments[place + 1].joint == Joint::That
        {
            of_terms(reader, terms, series).max(if is_narrowed(reader, earlier.range.clone()) {
                Scope::Part
            } else {
                Scope::Unsaid
            })
        } else {
            of_terms(reader, &sentence.terms[earlier.range.start..earlier.predicate], series)
        };
        // "After a slow start, revenue rose over the year" is about the year.
        if scope != Scope::Whole
            || is_narrowed(reader, earlier.range.start..(earlier.range.start + 3).min(earlier.range.end))
        {
            scope = scope.max(limit);
        }
        carries_subject &= !earlier.names_subject && earlier.joint != Joint::Contrast;
        if earlier.joint == Joint::Semicolon && !carries_subject {
            break;
        }
    }
    if scope == Scope::Unsaid && reader.frame.is_part { Scope::Part } else { scope }
}

/// It only says when or where.
fn is_adjunct(reader: &Reader, segment: &Segment, is_before: bool) -> bool {
    let terms = reader.sentence.of(segment);
    let says_more = terms.iter().any(|term| {
        term.is_series()
            || term.has(classes!(BE | DIRECTION | EVENT | RELATE | EXCEPT | CAUSE)) && !term.has(Class::COMPARATIVE)
            || term.has(Class::FIGURE) && !term.has(Class::PART)
            || term.has(Class::PAST) && !term.has(Class::PART)
    });
    let is_timed = terms[0].is(&["after", "before", "following", "until", "since", "once"]);
    let is_own_matter = !is_before
        && (terms[0].is(&["with", "a", "an"])
            || terms[0].has(Class::ING)
            || matches!(segment.joint, Joint::And | Joint::Semicolon | Joint::Reason | Joint::Because));
    segment.joint == Joint::When
        || is_timed
        || is_moment(segment, terms)
        || !(says_more || is_own_matter || (!is_before && segment.asserted().is_empty()))
}

/// "as the graph ends"
fn is_moment(segment: &Segment, terms: &[Term]) -> bool {
    let is_timed = terms.iter().any(|term| term.has(classes!(FIRST | LAST | PART | REACH | THIRD)));
    segment.joint == Joint::As && is_timed && terms.iter().all(|term| !term.is_series())
}

fn of_adjunct(reader: &Reader, segment: &Segment, series: Option<&Series>) -> Scope {
    let is_narrowed = segment.joint == Joint::When
        || is_moment(segment, reader.sentence.of(segment))
        || is_narrowed(reader, segment.range.clone());
    if is_narrowed { Scope::Part } else { of_terms(reader, reader.sentence.of(segment), series) }
}

pub fn names_a_part(reader: &Reader, terms: &[Term]) -> bool {
    // "March report" names the period, and "In March:" or "Week 2" a part of it.
    let is_title = terms.iter().any(|term| term.is_unknown() || term.has(classes!(SPAN | NEUTRAL)))
        && !terms.iter().any(|term| term.has(Class::PREPOSITION));
    let is_report = |term: &Term| term.is(&["report", "review", "summary", "update", "results", "recap", "overview"]);
    !is_title && !terms.iter().any(is_report) && of_terms(reader, terms, None) == Scope::Part
}

fn of_terms(reader: &Reader, terms: &[Term], series: Option<&Series>) -> Scope {
    let has_time = |is_wanted: fn(&Time) -> bool| terms.iter().filter_map(Term::time).any(is_wanted);
    let has_number = terms.iter().any(|term| term.number().is_some());
    let has_move = terms.iter().any(|term| term.has(classes!(DIRECTION | FLAT)));
    let is_compared =
        terms.iter().any(|term| term.has(Class::COMPARATIVE)) && terms.iter().any(|term| term.is(&["was", "were"]));
    let spans_both_ends =
        has_time(|time| matches!(time, Time::Start | Time::SinceStart)) && has_time(|time| matches!(time, Time::End));
    let scopes = terms.iter().map(|term| match &term.kind {
        Kind::Time(Time::Whole | Time::SinceStart | Time::Readings(_)) => Scope::Whole,
        Kind::Time(Time::Start | Time::End) if spans_both_ends && has_number => Scope::Whole,
        Kind::Time(Time::Start) if term.text.starts_with("from") && has_number => Scope::Whole,
        Kind::Time(Time::End) if term.text.starts_with("by") && (has_number || is_compared) => Scope::Whole,
        Kind::Time(Time::Start | Time::End)
            if is_exact_end(term)
                && has_number
                && !has_move
                && !terms.iter().any(|term| term.has(classes!(MEAN | MEDIAN | MAX | MIN | SUM | RANGE))) =>
        {
            Scope::Unsaid
        }
        Kind::Time(Time::Start | Time::End) => Scope::Part,
        Kind::Time(Time::Length { seconds, wording }) => of_length(reader, *seconds, *wording, series),
        Kind::Per(noun) => match (series, seconds_in(noun)) {
            (Some(series), _) if series.words.contains(noun) => Scope::Unsaid,
            (Some(series), Some(seconds)) if series.is_measured_every(seconds) => Scope::Unsaid,
            (None, _) => Scope::Unsaid,
            _ => Scope::Part,
        },
        _ if term.has(Class::PART) && !(term.has(classes!(HEDGE | BRIEF)) && series.is_none()) => Scope::Part,
        _ if term.has(Class::WHOLE) => Scope::Whole,
        _ => Scope::Unsaid,
    });
    scopes.max().unwrap_or(Scope::Unsaid)
}

/// "at the start", and not "in the first week" or "near the end".
pub fn is_exact_end(term: &Term) -> bool {
    term.text.starts_with("at ") || term.text.starts_with("by ")
}

fn of_length(reader: &Reader, seconds: f64, wording: Wording, series: Option<&Series>) -> Scope {
    let is_whole = match series.and_then(|series| series.period).or(reader.findings.period) {
        _ if wording == Wording::Extent => true,
        Some(period) => period.agrees_with(seconds) && seconds >= 0.6 * period.length,
        None => wording == Wording::Named && seconds > DAY,
    };
    if is_whole { Scope::Whole } else { Scope::Part }
}
