//! How long the data is said to run.

use super::reader::Reader;
use crate::claims::assertion::{Statement, Statistic};
use crate::claims::english::Class;
use crate::claims::syntax::{Subject, Term, Time, Wording};

pub fn read(reader: &mut Reader, place: usize) {
    let (sentence, segment) = (reader.sentence, &reader.sentence.segments[place]);
    let clause = || sentence.segments.iter().filter(|other| other.clause == segment.clause);
    let named = || clause().flat_map(|other| sentence.of(other)).find_map(Term::series);
    let series = segment.subject.topic().or_else(named).and_then(|ids| ids.first().copied());
    if reader.frame.is_unreal {
        return;
    }
    let is_asserted =
        clause().all(|other| !other.asserted().is_empty()) && !sentence.any(segment.range.clone(), Class::NOT);
    for at in segment.asserted() {
        // "The outage covered 3 days" is not about the data.
        let is_of_another = segment.subject == Subject::Unknown
            && at > 0
            && sentence.terms[at - 1].has(Class::COVER)
            && !sentence.terms[at].text.contains(" of ");
        let statement = match sentence.terms[at].time() {
            Some(&Time::Length { seconds, wording: Wording::Extent }) if is_asserted && !is_of_another => {
                Statement::Extent { series, seconds, is_exact: true }
            }
            Some(&Time::Length { seconds, wording: Wording::Recent })
                if series.is_some() && clause().all(|other| !other.asserted().is_empty()) =>
            {
                Statement::Extent { series, seconds, is_exact: false }
            }
            Some(Time::Readings(count)) if is_asserted => {
                match reader.memory.related.as_deref().filter(|_| sentence.any(0..sentence.terms.len(), Class::RELATE))
                {
                    Some(&[pair]) => {
                        Statement::Statistic { pair, statistic: Statistic::Sample, quantity: count.clone() }
                    }
                    Some(_) => continue,
                    None => Statement::Readings { series, count: count.clone() },
                }
            }
            _ => continue,
        };
        reader.assert(segment, sentence.span(at, at), statement);
    }
}
