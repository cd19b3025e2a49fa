//! Which name was meant.

/// Longer texts are no names, and comparing them would take quadratic time.
const LONGEST_NAME: usize = 80;
const NEAR: f64 = 0.7;

pub fn is_near(left: &str, right: &str) -> bool {
    similarity(left, right) >= NEAR
}

/// The candidate that `name` most likely stands for. Of equals, the first.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let mut best = None;
    for candidate in candidates.into_iter().filter(|&candidate| candidate != name) {
        let score = if candidate.eq_ignore_ascii_case(name) { 1.0 } else { similarity(name, candidate) };
        if score >= NEAR && best.is_none_or(|(_, top)| score > top) {
            best = Some((candidate, score));
        }
    }
    best.map(|(candidate, _)| candidate)
}

/// The closest candidate within two edits of `name`, ignoring case and separators.
pub fn slip_for<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let letters = |text: &str| -> String {
        text.chars().filter(|c| c.is_alphanumeric()).take(LONGEST_NAME).map(|c| c.to_ascii_lowercase()).collect()
    };
    let wanted = letters(name);
    let distances = candidates.into_iter().filter_map(|candidate| {
        let known = letters(candidate);
        (known.len().abs_diff(wanted.len()) <= 6).then(|| (strsim::osa_distance(&wanted, &known), candidate))
    });
    distances.filter(|&(edits, _)| edits <= 2).min_by_key(|&(edits, _)| edits).map(|(_, candidate)| candidate)
}

/// Ratcliff and Obershelp's ratio, as Python's `difflib` has it. `strsim` lacks it.
fn similarity(left: &str, right: &str) -> f64 {
    let (left, right) = (left.as_bytes(), right.as_bytes());
    let ratio = |matching: usize| (2 * matching) as f64 / (left.len() + right.len()).max(1) as f64;
    if left.len().max(right.len()) > LONGEST_NAME || ratio(left.len().min(right.len())) < NEAR {
        return f64::from(u8::from(left == right));
    }
    ratio(matching_bytes(left, right))
}

fn matching_bytes(left: &[u8], right: &[u8]) -> usize {
    let (mut at_left, mut at_right, mut longest) = (0, 0, 0);
    for i in 0..left.len() {
        for j in (0..right.len()).filter(|&j| right[j] == left[i]) {
            let length = left[i..].iter().zip(&right[j..]).take_while(|(a, b)| a == b).count();
            if length > longest {
                (at_left, at_right, longest) = (i, j, length);
            }
        }
    }
    if longest == 0 {
        return 0;
    }
    longest
        + matching_bytes(&left[..at_left], &right[..at_right])
        + matching_bytes(&left[at_left + longest..], &right[at_right + longest..])
}
