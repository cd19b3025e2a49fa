//! Which name a mistyped argument stands for.

const NEAR: f64 = 0.6;

/// The question to ask, if a candidate is spelled much like `name`, or holds it.
pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let name = name.to_lowercase();
    let likeness = |candidate: &str| {
        let spelling = strsim::normalized_damerau_levenshtein(&name, &candidate.to_lowercase());
        if name.len() > 3 && candidate.contains(&name) { spelling.max(NEAR) } else { spelling }
    };
    let scored = candidates.into_iter().map(|candidate| (likeness(candidate), candidate));
    let (_, meant) = scored.filter(|&(score, _)| score >= NEAR).min_by(|one, other| other.0.total_cmp(&one.0))?;
    Some(format!("did you mean \"{meant}\"?"))
}
