//! Credentials that are known by their shape.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

const SHORTEST_TOKEN: usize = 20;

/// The first group that took part is the prefix, and the next one the secret. In source text a token may follow an
/// escape such as `\n`. The rest of a JWT or of base64 is as secret as its start.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x)
        (?: ^ | [^[:word:]-] | \\[nrtfvb0] )
        (?: (sk- | ghp_ | github_pat_ | xox[bp]- | Bearer\x20) ([[:word:]-]{20,} (?: [.+/~] [[:word:]-]+ )*)
          | (AKIA) ([A-Z0-9]{16} [[:word:]-]*) )";
    Regex::new(pattern).expect("a valid pattern")
});

/// `scheme://user:password@`
static URL_PASSWORD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"[[:alnum:]]://[^[:space:]/":]*:([^[:space:]/"]*)@"#).expect("a valid pattern"));

pub struct Secret {
    /// The part that must not be repeated.
    pub range: Range<usize>,
    pub sort: &'static str,
}

/// In the order of the text. No two overlap.
pub fn find(text: &str) -> Vec<Secret> {
    let mut found = Vec::new();
    if has_address(text.as_bytes()) {
        found.extend(URL_PASSWORD.captures_iter(text).filter_map(|url| password(url.get(1)?)));
    }
    if has_long_word(text.as_bytes()) {
        found.extend(TOKEN.captures_iter(text).filter_map(|parts| token(&parts)));
    }
    found.sort_by_key(|secret| secret.range.start);
    found.dedup_by(|later, earlier| later.range.start < earlier.range.end);
    found
}

/// Every text of a workflow is asked, and this keeps nearly all of them away from the patterns.
pub fn may_hold_secret(bytes: &[u8]) -> bool {
    has_long_word(bytes) || has_address(bytes)
}

fn has_address(bytes: &[u8]) -> bool {
    bytes.len() >= "s://:p@".len() && memchr::memchr(b'@', bytes).is_some()
}

/// Each stretch is read from its end, so most bytes of prose are skipped.
fn has_long_word(mut bytes: &[u8]) -> bool {
    while let Some(stretch) = bytes.first_chunk::<SHORTEST_TOKEN>() {
        match stretch.iter().rposition(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_' && byte != b'-') {
            Some(gap) => bytes = &bytes[gap + 1..],
            None => return true,
        }
    }
    false
}

fn token(parts: &regex::Captures) -> Option<Secret> {
    let mut groups = parts.iter().skip(1).flatten();
    let sort = match groups.next()?.as_str() {
        "sk-" => "an API key",
        "ghp_" | "github_pat_" => "a GitHub token",
        "xoxb-" | "xoxp-" => "a Slack token",
        "AKIA" => "an AWS access key",
        _ => "an access token",
    };
    Some(Secret { range: groups.next()?.range(), sort })
}

/// Not a placeholder, nor stars, nor a port that a query with an `@` follows.
fn password(written: regex::Match) -> Option<Secret> {
    let text = written.as_str();
    let is_port = text.split_once('?').is_some_and(|(port, _)| port.parse::<u16>().is_ok());
    let is_typed = !text.contains('{') && text.contains(|character| character != '*') && !is_port;
    is_typed.then(|| Secret { range: written.range(), sort: "a password" })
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
