//! Finding and masking credentials that were typed into a text.

use std::borrow::Cow;
use std::ops::Range;

const TOKEN_PREFIXES: [(&str, &str); 6] = [
    ("sk-", "an API key"),
    ("ghp_", "a GitHub token"),
    ("github_pat_", "a GitHub token"),
    ("xoxb-", "a Slack token"),
    ("xoxp-", "a Slack token"),
    ("Bearer ", "an access token"),
];
const SHORTEST_TOKEN: usize = 20;

/// How the key of a credential ends, without case and separators.
pub const KEY_ENDINGS: [&str; 14] = [
    "password",
    "passwort",
    "passwd",
    "passphrase",
    "passcode",
    "secret",
    "token",
    "apikey",
    "accesskey",
    "secretkey",
    "privatekey",
    "authorization",
    "credential",
    "cookie",
];
pub const SHORT_KEYS: [&str; 4] = ["pass", "pw", "pwd", "auth"];

pub struct Secret {
    /// The part that must not be repeated.
    pub range: Range<usize>,
    pub sort: &'static str,
}

/// The secrets in a value.
pub fn find(text: &str) -> Vec<Secret> {
    scan(text, |before| !before.last().is_some_and(|&byte| is_token_byte(byte)))
}

/// Also takes source text, where a secret may follow an escape such as `\n`.
pub fn mask(text: &str) -> Cow<'_, str> {
    let starts_word = |before: &[u8]| match before {
        [.., b'\\', _] | [] => true,
        [.., last] => !is_token_byte(*last),
    };
    mask_ranges(text, scan(text, starts_word).into_iter().map(|secret| secret.range).collect())
}

/// Stars out the ranges, keeping every line and UTF-16 column where it was.
pub fn mask_ranges(text: &str, mut ranges: Vec<Range<usize>>) -> Cow<'_, str> {
    if ranges.is_empty() {
        return Cow::Borrowed(text);
    }
    ranges.sort_by_key(|range| range.start);
    let mut ranges = ranges.into_iter().peekable();
    let mut masked = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        while ranges.next_if(|range| range.end <= at).is_some() {}
        if ranges.peek().is_some_and(|range| range.start <= at) && !matches!(character, '\n' | '\r') {
            masked.push_str(&"**"[..character.len_utf16()]);
        } else {
            masked.push(character);
        }
    }
    Cow::Owned(masked)
}

fn scan(text: &str, starts_word: fn(&[u8]) -> bool) -> Vec<Secret> {
    let bytes = text.as_bytes();
    let mut found = Vec::new();
    if !may_hold_secret(bytes) {
        return found;
    }
    let mut at = 0;
    while at < bytes.len() {
        let secret = match bytes[at] {
            b':' => url_password(bytes, at),
            b's' | b'g' | b'x' | b'B' | b'A' if starts_word(&bytes[..at]) => token(bytes, at),
            _ => None,
        };
        at = secret.as_ref().map_or(at + 1, |secret| secret.range.end);
        found.extend(secret);
    }
    found
}

/// Every secret has an `@` or a long unbroken word, and prose seldom has either.
pub fn may_hold_secret(bytes: &[u8]) -> bool {
    let mut start = 0;
    while start + SHORTEST_TOKEN <= bytes.len() {
        let mut end = start + SHORTEST_TOKEN;
        while end > start && is_token_byte(bytes[end - 1]) {
            end -= 1;
        }
        if end == start {
            return true;
        }
        start = end;
    }
    bytes.len() > 6 && super::find_either(bytes, b'@', b'@').is_some()
}

fn token(bytes: &[u8], at: usize) -> Option<Secret> {
    let tail = |prefix: &str| {
        let rest = bytes[at..].strip_prefix(prefix.as_bytes())?;
        Some(at + prefix.len()..at + prefix.len() + rest.iter().take_while(|&&byte| is_token_byte(byte)).count())
    };
    if let Some(range) = tail("AKIA") {
        let capitals = bytes[range.clone()].iter().take_while(|b| b.is_ascii_uppercase() || b.is_ascii_digit());
        return (capitals.count() >= 16).then_some(Secret { range, sort: "an AWS access key" });
    }
    TOKEN_PREFIXES.iter().find_map(|&(prefix, sort)| {
        let mut range = tail(prefix).filter(|range| range.len() >= SHORTEST_TOKEN)?;
        // The rest of a JWT or of base64 is as secret as its start.
        while let [b'.' | b'+' | b'/' | b'~', next, ..] = bytes[range.end..] {
            if !is_token_byte(next) {
                break;
            }
            range.end += 1 + bytes[range.end + 1..].iter().take_while(|&&byte| is_token_byte(byte)).count();
        }
        Some(Secret { range, sort })
    })
}

/// The password of `scheme://user:password@`, given where the first colon is.
fn url_password(bytes: &[u8], colon: usize) -> Option<Secret> {
    let rest = bytes[colon..].strip_prefix(b"://").filter(|_| colon > 0 && bytes[colon - 1].is_ascii_alphanumeric())?;
    let authority = rest.split(|byte| byte.is_ascii_whitespace() || b"/\"".contains(byte)).next()?;
    let credentials = &authority[..authority.iter().rposition(|&byte| byte == b'@')?];
    let user_length = credentials.iter().position(|&byte| byte == b':')?;
    let password = &credentials[user_length + 1..];
    let start = colon + "://".len() + user_length + 1;
    let is_port_and_query =
        password.iter().position(|b| !b.is_ascii_digit()).is_some_and(|n| n > 0 && password[n] == b'?');
    let is_typed = !password.contains(&b'{') && password.iter().any(|&byte| byte != b'*') && !is_port_and_query;
    is_typed.then_some(Secret { range: start..start + password.len(), sort: "a password" })
}

#[inline(always)]
fn is_token_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-'
}
