//! Finds the known name that a misspelled one was probably meant to be.

/// In characters. Longer texts are no names.
const LONGEST_NAME: usize = 64;
const NEAR: f64 = 0.7;

pub fn is_near(left: &str, right: &str) -> bool {
    left == right || nearest(left, [right]).is_some()
}

/// The candidate that `name` most likely stands for. Of equals, the first.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (letters, mut best) = (Letters::of(name), None);
    for candidate in candidates.into_iter().filter(|&candidate| candidate != name) {
        let score = if candidate.eq_ignore_ascii_case(name) { 1.0 } else { letters.similarity(candidate) };
        if score >= NEAR && best.is_none_or(|(_, top)| score > top) {
            best = Some((candidate, score));
        }
    }
    best.map(|(candidate, _)| candidate)
}

/// The closest candidate within two edits of `name`, ignoring case and separators.
pub fn slip_for<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wanted = folded(name);
    let letters = Letters::of(&wanted);
    let distances = candidates.into_iter().filter_map(|candidate| {
        let (shared, length) = letters.shared_with(&mut fold(candidate));
        (shared + 2 >= length.max(letters.length))
            .then(|| (strsim::osa_distance(&wanted, &folded(candidate)), candidate))
    });
    distances.filter(|&(edits, _)| edits <= 2).min_by_key(|&(edits, _)| edits).map(|(_, candidate)| candidate)
}

/// Without case and separators.
pub fn folded(name: &str) -> String {
    fold(name).collect()
}

fn fold(name: &str) -> impl Iterator<Item = char> {
    name.chars()
        .take(4 * LONGEST_NAME)
        .filter(|c| c.is_alphanumeric())
        .take(LONGEST_NAME)
        .map(|c| c.to_ascii_lowercase())
}

/// A name as a bit for each place that a character has in it, so that a comparison is one pass over the other name.
/// `strsim`'s measures all take quadratic time.
struct Letters {
    places: [u64; 256],
    length: usize,
}

impl Letters {
    fn of(name: &str) -> Self {
        let mut letters = Self { places: [0; 256], length: 0 };
        for character in name.chars().take(LONGEST_NAME + 1) {
            letters.places[character as usize % 256] |= 1_u64.unbounded_shl(letters.length as u32);
            letters.length += 1;
        }
        letters
    }

    /// The share of both names that is in their longest common subsequence.
    fn similarity(&self, other: &str) -> f64 {
        let (shared, length) = self.shared_with(&mut other.chars().take(LONGEST_NAME + 1));
        let are_names = self.length.max(length) <= LONGEST_NAME;
        if are_names { (2 * shared) as f64 / (self.length + length).max(1) as f64 } else { 0.0 }
    }

    /// The lengths of that subsequence, by Hyyrö's method, and of the other name.
    fn shared_with(&self, other: &mut impl Iterator<Item = char>) -> (usize, usize) {
        let (mut unmatched, mut length) = (u64::MAX, 0);
        for character in other {
            let matched = unmatched & self.places[character as usize % 256];
            (unmatched, length) = (unmatched.wrapping_add(matched) | (unmatched - matched), length + 1);
        }
        (unmatched.count_zeros() as usize, length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nearness_is_counted_in_characters_of_any_script() {
        assert_eq!(nearest("topc", ["title", "topic", "tropics"]), Some("topic"));
        assert_eq!(nearest("тема", ["тело", "темы"]), Some("темы"));
        assert_eq!(nearest("тема", ["тело"]), None);
        assert_eq!(nearest(&"a".repeat(65), ["a".repeat(66).as_str()]), None);
    }

    #[test]
    fn a_slip_is_two_edits_at_most() {
        let slip = |name| slip_for(name, ["read_file", "web_search"]);
        assert_eq!(
            ["WebSaerch", "ewb_serach", "wb_serch", "wb_srch"].map(slip),
            [Some("web_search"), Some("web_search"), Some("web_search"), None]
        );
    }
}
