//! Credentials that are known by their shape.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

const SHORTEST_TOKEN: usize = 20;
const SHORTEST_ADDRESS: usize = "s://:p@".len();

/// What a secret follows, the rest of it, and its sort. A pattern is tried only where its opening stands.
static SHAPES: [(&str, &LazyLock<Regex>, &str); 7] = [
    ("sk-", &TOKEN, "an API key"),
    ("ghp_", &TOKEN, "a GitHub token"),
    ("github_pat_", &TOKEN, "a GitHub token"),
    ("xoxb-", &TOKEN, "a Slack token"),
    ("xoxp-", &TOKEN, "a Slack token"),
    ("Bearer ", &TOKEN, "an access token"),
    ("AKIA", &AWS_KEY, "an AWS access key"),
];

/// The rest of a JWT or of base64 is as secret as its start.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| pattern("^[[:word:]-]{20,}(?:[.+/~][[:word:]-]+)*"));
static AWS_KEY: LazyLock<Regex> = LazyLock::new(|| pattern("^[A-Z0-9]{16}[[:word:]-]*"));
/// After `scheme://`.
static USER_AND_PASSWORD: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^[^[:space:]/":]*:([^[:space:]/"]*)@"#));

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

pub struct Secret {
    /// The part that must not be repeated.
    pub range: Range<usize>,
    pub sort: &'static str,
}

/// In the order of the text. No two overlap.
pub fn find(text: &str) -> Vec<Secret> {
    let (mut found, has_long_word) = (Vec::new(), has_long_word(text.as_bytes()));
    if has_address(text.as_bytes()) {
        found.extend(text.match_indices("://").filter_map(|(at, opening)| password(text, at + opening.len())));
    }
    for &(opening, rest, sort) in SHAPES.iter().filter(|_| has_long_word) {
        let mut passed = 0;
        for at in memchr::memmem::find_iter(text.as_bytes(), opening) {
            let start = at + opening.len();
            if at >= passed
                && starts_word(&text.as_bytes()[..at])
                && let Some(secret) = rest.find(&text[start..])
            {
                passed = start + secret.end();
                found.push(Secret { range: start..passed, sort });
            }
        }
    }
    found.sort_unstable_by_key(|secret| secret.range.start);
    found.dedup_by(|later, earlier| later.range.start < earlier.range.end);
    found
}

/// Every text of a workflow is asked, and this keeps nearly all of them away from the patterns.
#[inline(always)]
pub fn may_hold_secret(bytes: &[u8]) -> bool {
    bytes.len() >= SHORTEST_ADDRESS && (has_long_word(bytes) || has_address(bytes))
}

fn has_address(bytes: &[u8]) -> bool {
    bytes.len() >= SHORTEST_ADDRESS && memchr::memchr(b'@', bytes).is_some()
}

/// Each stretch is read from its end, so most bytes of prose are skipped.
fn has_long_word(mut bytes: &[u8]) -> bool {
    while let Some(stretch) = bytes.first_chunk::<SHORTEST_TOKEN>() {
        match stretch.iter().rposition(|&byte| !is_token_byte(byte)) {
            Some(gap) => bytes = &bytes[gap + 1..],
            None => return true,
        }
    }
    false
}

fn is_token_byte(byte: u8) -> bool {
    crate::base::text::is_word_byte(byte) || byte == b'-'
}

/// In source text a word may follow an escape such as `\n`.
fn starts_word(before: &[u8]) -> bool {
    match before {
        [] | [.., b'\\', b'n' | b'r' | b't' | b'f' | b'v' | b'b' | b'0'] => true,
        [.., last] => !is_token_byte(*last),
    }
}

/// Not a placeholder, nor stars, nor a port that a query with an `@` follows.
fn password(text: &str, authority: usize) -> Option<Secret> {
    let written = USER_AND_PASSWORD.captures(&text[authority..])?.get(1)?;
    let word = written.as_str();
    let is_port = word.split_once('?').is_some_and(|(port, _)| port.parse::<u16>().is_ok());
    let is_typed = !word.contains('{') && word.contains(|character| character != '*') && !is_port;
    is_typed.then(|| Secret { range: authority + written.start()..authority + written.end(), sort: "a password" })
}

#[cfg(test)]
mod tests {
    use super::super::mask;

    #[test]
    fn only_the_secret_part_is_masked() {
        // `§` is a token of twenty characters, and `¶` its mask.
        let spelled = |text: &str| text.replace('§', "EXAMPLE0000000000000").replace('¶', &"*".repeat(20));
        for (text, masked) in [
            ("sk-§,ghp_§ é-xoxb-§ éxoxp-§", "sk-¶,ghp_¶ é-xoxb-§ éxoxp-¶"),
            (r"a\nBearer §.b/c. Next", r"a\nBearer ¶****. Next"),
            (r"task-§ C:\ask-§ sk-short AKIA§.b", r"task-§ C:\ask-§ sk-short AKIA¶.b"),
            ("https://ghp_§:x-oauth-basic@host", "https://ghp_¶:*************@host"),
            ("db://me:p@ss:w@host/a@b db://:sk-§@host", "db://me:******@host/a@b db://:***¶@host"),
            ("db://me:{key}@host http://host:80?to=a@b", "db://me:{key}@host http://host:80?to=a@b"),
        ] {
            assert_eq!(mask(&spelled(text)), spelled(masked));
        }
    }
}
