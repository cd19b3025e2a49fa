//! What each segment speaks of, and which segments make one clause.

use super::segments::{Joint, Segment, Subject};
use super::terms::{Kind, Term};
use crate::claims::english::{Class, classes};

pub fn assign(terms: &[Term], segments: &mut [Segment], previous: &mut Subject) {
    // The subject in force, its figure, and whether it still waits for a verb.
    let (mut current, mut figure, mut is_waiting) = (Subject::Absent, Class::empty(), false);
    let (mut clause, mut clause_has_verb) = (0, false);
    for at in 0..segments.len() {
        let before = at.checked_sub(1).map(|at| &terms[segments[at].range.clone()]);
        let segment = &mut segments[at];
        let own = &terms[segment.range.clone()];
        let (named, length, own_figure) = opening_subject(own, previous);
        let has_verb = own[length..]
            .iter()
            .any(|term| term.has(Class::FINITE) && !term.has(Class::NOUN) || term.text.ends_with("ed"));
        (segment.predicate, segment.figure) = (segment.range.start + length, own_figure);
        segment.names_subject = named != Subject::Absent;
        if segment.joint == Joint::Semicolon && segment.names_subject {
            is_waiting = false;
        }
        if named == Subject::Absent {
            segment.subject = carried(&current, segment.joint, before.unwrap_or_default(), own);
            segment.figure |= if is_waiting { figure } else { Class::empty() };
            is_waiting &= !has_verb || segment.joint == Joint::Relative;
        } else {
            segment.subject = named.clone();
            // A verbless remark between a subject and its verb does not take the subject's place.
            let is_remark = !has_verb && current != Subject::Absent && (is_waiting || segment.joint == Joint::Bracket);
            if !is_remark
                || (segment.joint == Joint::And && named != Subject::Neutral)
                || (named.topic().is_some() && current.topic().is_none())
            {
                (current, figure, is_waiting) = (
                    named.clone(),
                    own_figure,
                    !has_verb && !own[length..].iter().any(|term| term.has(Class::DIRECTION)),
                );
                if named != Subject::Neutral {
                    *previous = named;
                }
            }
        }
        let is_statement = has_verb && (segment.names_subject || segment.joint == Joint::And);
        let starts_clause = match segment.joint {
            Joint::Start | Joint::Colon | Joint::Bracket | Joint::That => false,
            Joint::Comma | Joint::And => is_statement && clause_has_verb,
            _ => true,
        };
        (clause, clause_has_verb) =
            (clause + usize::from(starts_clause), has_verb || (clause_has_verb && !starts_clause));
        segment.clause = clause;
    }
    lend_to_fronted_participles(terms, segments);
    // "Let's look at your heart rate. It rose."
    let mut mentioned = terms.iter().filter_map(Term::series);
    if matches!(current, Subject::Neutral | Subject::Absent)
        && let Some(first) = mentioned.next()
    {
        let is_relation = terms.iter().any(|term| term.has(Class::RELATE));
        *previous = match mentioned.next() {
            _ if is_relation => Subject::Relation,
            None => Subject::Series(first.to_vec()),
            Some(_) => Subject::Unknown,
        };
    }
}

/// The subject of a segment that names none.
fn carried(current: &Subject, joint: Joint, before: &[Term], own: &[Term]) -> Subject {
    let last = before.iter().rev().find(|term| !term.is_aside());
    let starts_with_verb = own
        .iter()
        .find(|term| !term.is_aside() && !term.has(Class::NOT))
        .is_some_and(|term| term.has(Class::FINITE) && !term.has(Class::NOUN));
    match (joint, last.and_then(Term::series)) {
        (Joint::Relative | Joint::Bracket, Some(ids)) => Subject::Series(ids.to_vec()),
        (Joint::Relative, None) if last.is_some_and(Term::is_unknown) => Subject::Unknown,
        (Joint::Relative, None) => current.as_aspect(),
        (Joint::And | Joint::Contrast, _) => current.clone(),
        _ if starts_with_verb => current.clone(),
        (Joint::Comma | Joint::Colon | Joint::Dash, Some(ids))
            if matches!(current, Subject::Neutral | Subject::Absent) =>
        {
            Subject::Series(ids.to_vec())
        }
        // "thanks to exports, up 5%" may speak of either.
        (_, Some(ids)) if current.topic() != Some(ids) => current.as_aspect(),
        (_, None)
            if last.is_some_and(Term::is_unknown)
                && before.iter().any(|term| term.is_series() || term.has(Class::CAUSE)) =>
        {
            current.as_aspect()
        }
        _ => current.clone(),
    }
}

/// "Averaging 5.5, stress…", "Up 20%, revenue…"
fn lend_to_fronted_participles(terms: &[Term], segments: &mut [Segment]) {
    if let [first, second, ..] = segments
        && first.subject == Subject::Absent
        && second.joint == Joint::Comma
        && terms[first.range.clone()].iter().all(|term| !term.is_series())
    {
        first.subject = second.subject.clone();
    }
}

/// The subject that the terms open with, how many of them it takes, and the figure that it is wrapped in.
fn opening_subject(terms: &[Term], previous: &Subject) -> (Subject, usize, Class) {
    let (mut figure, mut is_aspect, mut has_head) = (Class::empty(), false, false);
    let absent = |figure| (Subject::Absent, 0, figure);
    for (at, term) in terms.iter().enumerate() {
        let next = terms.get(at + 1);
        let leads_to_name =
            terms[at + 1..].iter().find(|word| !word.is_article() && !word.is_modifier()).is_some_and(Term::is_series);
        if let Some(ids) = term.series() {
            let noun = next.filter(|next| next.has(Class::NOUN) && !next.has(classes!(VERB | TREND)));
            let subject = match noun {
                Some(noun) if noun.has(Class::RELATE) => Subject::Relation,
                _ if is_aspect || noun.is_some() => Subject::Aspect(ids.to_vec()),
                _ => Subject::Series(ids.to_vec()),
            };
            return (subject, at + 1, figure);
        }
        if term.has(classes!(PRONOUN | THE_TWO | NEUTRAL))
            || (term.is(&["both", "each", "neither", "this", "that"])
                && next.is_some_and(|next| next.has(Class::FINITE) && !next.has(classes!(NOUN | FIGURE))))
        {
            return (referent(term, previous), at + 1, figure);
        }
        if term.has(Class::RELATE) && term.has(Class::NOUN) && (!term.has(Class::VERB) || at > 0) {
            let is_owned = terms[0].is(&["its", "their"]) && previous.series().is_some();
            return (if is_owned { previous.as_aspect() } else { Subject::Relation }, at + 1, figure);
        }
        // "That decline is due to …"
        if at == 1
            && terms[0].has(Class::DEFINITE)
            && term.has(Class::NOUN)
            && term.has(Class::DIRECTION)
            && next.is_some_and(|next| next.has(classes!(BE | CAUSE)))
            && previous.topic().is_some()
        {
            return (previous.as_aspect(), at + 1, figure);
        }
        let is_linked = next.is_some_and(|next| next.is(&["of", "in", "for"]));
        let is_lead = term.is_aside()
            || term.has(classes!(HEDGE | CERTAIN | PART | THEN)) && !term.has(Class::VERB)
            || term.is(&["with", "neither", "no", "as for", "for"]) && !has_head;
        if term.has(Class::FIGURE)
            && !term.has(Class::PAST)
            && (leads_to_name || is_linked)
            && !term.is(&["high", "low"])
        {
            (figure, has_head) = (figure | (term.class & Class::FIGURE), true);
        } else if term.has(Class::TREND) && term.has(Class::NOUN) && is_linked {
            has_head = true;
        } else if term.has(classes!(DIRECTION | FLAT | COMPARATIVE | EVENT | CYCLE | CYCLIC | CHANGE))
            && (!term.has(Class::FINITE) || term.has(classes!(NOUN | COMPARATIVE)))
            || matches!(term.kind, Kind::Pattern(_))
        {
            (is_aspect, has_head) = (true, true);
        } else if term.is_unknown() {
            let is_verb = (term.text.ends_with("ed") || term.text.ends_with("ing"))
                && !terms[..at].iter().any(Term::is_article)
                && next.is_none_or(|next| !next.is_unknown());
            // "The pool recorded a rise in attendance"
            if at == 1
                && terms[0].text == "the"
                && next.is_some_and(|verb| {
                    verb.has(Class::LIGHT) && verb.has(Class::PAST) && !verb.has(classes!(CAUSE | FOLLOW))
                })
                && terms.iter().any(Term::is_series)
            {
                return (Subject::Neutral, at + 1, figure);
            }
            let is_object = has_head && at > 0 && !terms[at - 1].is(&["of", "in", "for"]);
            return if is_verb || is_object { absent(Class::empty()) } else { (Subject::Unknown, at + 1, figure) };
        } else if !(is_lead
            || term.is_article()
            || term.is_modifier()
            || (has_head && term.is(&["of", "in", "for"]))
            || (term.number().is_some() && !term.has(Class::VERB)))
        {
            let is_noun = term.has(classes!(WORD | FILLER | SPAN | READINGS))
                && !term.has(Class::VERB)
                && !term.is(&["r", "p", "n", "one", "twice", "once"]);
            let is_headed = !has_head
                && at > 0
                && terms[at - 1].has(Class::DETERMINER)
                && !term.has(classes!(FIGURE | COEFFICIENT | TREND | VARIANCE));
            return if is_noun || is_headed { (Subject::Unknown, at + 1, figure) } else { absent(Class::empty()) };
        }
    }
    absent(Class::empty())
}

fn referent(word: &Term, previous: &Subject) -> Subject {
    let is_plural = word.has(Class::THE_TWO) || word.is(&["both", "each", "neither"]);
    match previous {
        _ if word.has(Class::NEUTRAL) => Subject::Neutral,
        Subject::Series(ids) if is_plural && ids.len() > 1 => previous.clone(),
        _ if word.has(Class::THE_TWO) => Subject::Relation,
        Subject::Series(ids) if ids.len() == 1 && !is_plural && word.has(Class::PRONOUN) => previous.clone(),
        Subject::Series(_) | Subject::Aspect(_) if !is_plural => previous.as_aspect(),
        Subject::Relation => Subject::Relation,
        _ => Subject::Unknown,
    }
}
