//! What people write where a credential is still to be filled in.

/// Any one of these asks the reader to fill it in.
const REQUESTS: [&str; 7] = ["your", "yourapikey", "placeholder", "changeme", "replace", "insert", "todo"];
const CHINESE_REQUESTS: [&str; 6] = ["你的", "您的", "填写", "填入", "替换", "请输入"];
const NOUNS: [&str; 3] = ["key", "apikey", "token"];
const FILLERS: [&str; 9] = ["api", "access", "secret", "bearer", "sk", "app", "my", "goes", "here"];
/// No word of a placeholder is longer, and a random key is.
const LONGEST_WORD: usize = 12;

/// Such as `YOUR_API_KEY`, `<token>` or `sk-xxxxxxxx`.
pub fn is_placeholder(text: &str) -> bool {
    let text = text.trim().to_lowercase();
    let words = || text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let is_crossed_out = |word: &str| word.len() > 2 && word.bytes().all(|byte| byte == b'x');
    let is_plain = |word: &str| word.len() <= LONGEST_WORD && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_request = (text.starts_with('<') && text.ends_with('>'))
        || words().any(|word| REQUESTS.contains(&word))
        || CHINESE_REQUESTS.iter().any(|request| text.contains(request));
    let is_noun = |word: &str| NOUNS.contains(&word) || is_crossed_out(word);
    let is_bare =
        (words().any(is_noun) || text.contains("***")) && words().all(|word| is_noun(word) || FILLERS.contains(&word));
    is_bare || (is_request && words().all(|word| is_plain(word) || is_crossed_out(word)))
}
