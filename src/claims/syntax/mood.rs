//! Which segments assert something: not questions, advice, conditions, forecasts or what someone believed.

use super::{Joint, Segment, Subject, Term};
use crate::claims::english::{Class, classes};

pub fn assign(terms: &[Term], segments: &mut [Segment]) {
    let is_question = terms.last().is_some_and(|term| term.text == "?");
    // Whether the mood before was unreal, and whether that reaches over a new statement.
    let (mut was_unreal, mut was_supposed, mut reaches) = (false, false, false);
    for at in 0..segments.len() {
        let was_denied = at > 0 && terms[segments[at - 1].range.clone()].iter().any(|term| term.has(Class::NOT));
        let earlier_joint = segments[at.saturating_sub(1)].joint;
        let segment = &mut segments[at];
        let own = &terms[segment.range.clone()];
        let states_a_fact = segment.names_subject
            && segment.subject != Subject::Unknown
            && own.iter().any(|term| term.has(classes!(PAST | THIRD | BE)));
        let resumes = own[0].has(classes!(BE | PAST | THIRD))
            && !own[0].is(&["be", "being", "having"])
            && at > 1
            && matches!(earlier_joint, Joint::As | Joint::Relative | Joint::Bracket);
        let is_carried = match segment.joint {
            // "The idea that …"
            Joint::That => {
                was_unreal
                    || was_denied
                    || matches!(&terms[..segment.range.start], [.., the, noun, _] if the.has(Class::DETERMINER) && noun.is_unknown())
            }
            Joint::Start | Joint::Semicolon | Joint::Dash | Joint::Contrast | Joint::Because => false,
            Joint::Reason | Joint::As | Joint::Relative => {
                was_unreal && !own.iter().any(|term| term.has(classes!(PAST | BE)))
            }
            Joint::Comma | Joint::And | Joint::Colon => was_unreal && (reaches || !states_a_fact && !resumes),
            Joint::Bracket | Joint::When => was_unreal,
            Joint::If => true,
        };
        // "It rose or fell" says neither.
        let is_alternative = segment.joint == Joint::And
            && terms[segment.range.start - 1].text == "or"
            && !segment.names_subject
            && own.iter().any(|term| term.has(Class::VERB));
        let is_carried = is_carried || is_alternative;
        let marker = (0..own.len()).find(|&at| is_unreal(own, at, segment));
        reaches = is_carried && (reaches || matches!(segment.joint, Joint::If | Joint::That));
        segment.is_supposed = is_question
            || (is_carried && (was_supposed || was_denied || segment.joint == Joint::If))
            || marker.is_some_and(|at| {
                own[at..].iter().any(|term| term.has(Class::UNREAL))
                    || (at == 0 && !own[0].has(classes!(FUTURE | DESTINED)))
            });
        let is_done =
            |end: usize| own[..end.saturating_sub(1)].iter().any(|term| term.has(Class::PAST) && !term.has(Class::BE));
        if is_question || is_carried || marker.is_some() {
            let kept = marker.filter(|&at| !is_question && !is_carried && is_done(at));
            segment.asserted_end = segment.range.start + kept.unwrap_or(0);
        }
        (was_unreal, was_supposed) = (segment.asserted_end < segment.range.end, segment.is_supposed);
        let is_trailing_condition = segment.joint == Joint::If
            && at > 0
            && terms[segment.range.start - 2..segment.range.start]
                .iter()
                .all(|term| !term.has(classes!(AND | CONTRAST | SO)) && !term.is(&[";", "—"]));
        if is_trailing_condition {
            let clause = segments[at - 1].clause;
            for earlier in segments[..at].iter_mut().filter(|earlier| earlier.clause == clause) {
                (earlier.asserted_end, earlier.is_supposed) = (earlier.range.start, true);
            }
        }
    }
    let hedged: Vec<usize> = segments
        .iter()
        .filter(|segment| terms[segment.range.clone()].iter().any(|term| term.has(Class::HEDGE)))
        .map(|segment| segment.clause)
        .collect();
    for segment in segments {
        segment.is_hedged = hedged.contains(&segment.clause);
    }
}

fn is_unreal(terms: &[Term], at: usize, segment: &Segment) -> bool {
    let term = &terms[at];
    if term.has(classes!(UNREAL | FUTURE | DESTINED)) {
        return !term.has(Class::RELATE);
    }
    let before = terms[..at].iter().rev().find(|word| !word.has(Class::ADVERB));
    match before {
        // A plural subject's verb has the same form as a command, and so has a label: "Increase: 20%".
        None => {
            let goes_on = matches!(segment.joint, Joint::And | Joint::Contrast | Joint::Relative)
                && segment.subject.topic().is_some();
            let is_noun = terms.get(at + 1).is_none_or(|next| next.is(&["in", "of"]));
            let is_adjective = term.has(Class::COMPARATIVE)
                && terms[at + 1..].iter().any(|word| word.has(classes!(BE | THIRD | PAST | CAUSE | GOES_WITH)));
            let is_prohibition = (term.text == "do" || term.text == "never")
                && terms[at + 1..].iter().take(2).any(|word| word.has(classes!(NOT | COMMAND)));
            (term.has(Class::COMMAND) || is_prohibition) && !goes_on && !is_noun && !is_adjective
        }
        Some(to)
            if to.text == "to"
                && (term.has(Class::COMMAND) || (term.has(Class::BASE) && !term.has(classes!(FIGURE | STRENGTH)))) =>
        {
            let governor = terms[..at]
                .iter()
                .rev()
                .skip_while(|word| word.text != "to")
                .skip(1)
                .find(|word| !word.has(Class::ADVERB));
            !governor.is_some_and(|word| word.has(classes!(CHAIN | FOUND | LIGHT)) || word.is_series())
        }
        Some(_) => false,
    }
}
