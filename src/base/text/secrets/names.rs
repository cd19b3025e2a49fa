//! What credentials are called. Names are compared without case and separators.

use crate::base::text::folded;

const ENDINGS: [&str; 14] = [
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

/// Too short to count as the ending of a longer name.
const WHOLE_NAMES: [&str; 4] = ["pass", "pw", "pwd", "auth"];

/// Whether it is a credential's name, or one edit away. A plural counts or lists them: `max_tokens`, `secrets`.
pub fn resembles_credential_name(name: &str) -> bool {
    let name = folded(name);
    let ends_like = |ending: &&str| {
        let mut tails =
            (ending.len() - 1..=ending.len() + 1).filter_map(|length| name.get(name.len().checked_sub(length)?..));
        tails.any(|tail| strsim::osa_distance(tail, ending) <= 1)
            && !name.strip_suffix('s').is_some_and(|singular| singular.ends_with(ending))
    };
    WHOLE_NAMES.contains(&name.as_str()) || ENDINGS.iter().any(ends_like)
}

/// Whether a text of this length is a credential, by its exact name.
#[cfg(feature = "runtime")]
pub fn names_credential(name: &str, value_bytes: usize) -> bool {
    /// These also name other things, such as a coin or a test's result, which are short.
    const DOUBTFUL: [&str; 4] = ["token", "cookie", "pass", "auth"];
    const SHORTEST_DOUBTFUL: usize = 8;

    let name = folded(name);
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    (WHOLE_NAMES.contains(&name.as_str()) || ends_in(&ENDINGS))
        && (value_bytes >= SHORTEST_DOUBTFUL || !ends_in(&DOUBTFUL))
}
