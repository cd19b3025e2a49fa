//! Finds a verb that opens a clause and has its object close behind, in one pass over the words.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::vocabulary::{CAPABILITIES, Capability, FILE_PHRASES, OPENERS, READ_A_FILE, forms};
use crate::document::Span;

/// Characters between the end of a verb and the start of its object.
const REACH: usize = 40;

#[derive(Default)]
struct Meaning {
    opens_clause: bool,
    /// The capability, and the rest of the verb's phrase.
    verb_of: Vec<(usize, &'static str)>,
    starts_file_phrase: Option<&'static [&'static str]>,
}

/// By `fingerprint`.
static LEXICON: LazyLock<FxHashMap<u64, Meaning>> = LazyLock::new(|| {
    let mut lexicon = FxHashMap::<u64, Meaning>::default();
    let key = |word: &str| word.bytes().fold(0, fingerprint);
    OPENERS.split(',').for_each(|word| lexicon.entry(key(word)).or_default().opens_clause = true);
    for (index, capability) in CAPABILITIES.iter().enumerate() {
        for phrase in capability.verbs.split(',') {
            let (verb, rest) = phrase.split_at(phrase.find(' ').unwrap_or(phrase.len()));
            forms(verb).iter().for_each(|form| lexicon.entry(key(form)).or_default().verb_of.push((index, rest)));
        }
    }
    for (words, parts) in FILE_PHRASES {
        words.split(',').for_each(|word| lexicon.entry(key(word)).or_default().starts_file_phrase = Some(parts));
    }
    lexicon
});

/// Turns most other words away before the lexicon is asked.
static SIEVE: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let mut sieve = vec![false; 4096];
    LEXICON.keys().for_each(|&word| sieve[sieve_place(word)] = true);
    sieve
});

/// For each capability, a bit for each letter that one of its objects starts with.
static INITIALS: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let initials =
        |objects: &str| objects.split(',').fold(0, |all, object| all | 1 << CODES[usize::from(object.as_bytes()[0])]);
    CAPABILITIES.iter().map(|capability| initials(capability.objects)).collect()
});

/// A letter's place in the alphabet; 31 for the other bytes of a word, and 0 for those of none.
static CODES: [u8; 256] = {
    let (mut codes, mut byte) = ([0; 256], 0_u8);
    while byte < 128 {
        codes[byte as usize] = if byte.is_ascii_alphabetic() {
            byte & 31
        } else if byte.is_ascii_digit() || byte == b'_' {
            31
        } else {
            0
        };
        byte += 1;
    }
    codes
};

/// Five bits a letter, whatever its case: exact for words of up to twelve letters, as all of ours are.
#[inline(always)]
fn fingerprint(so_far: u64, byte: u8) -> u64 {
    so_far << 5 | u64::from(CODES[usize::from(byte)])
}

#[inline(always)]
fn sieve_place(word: u64) -> usize {
    (word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 52) as usize
}

/// The first capability of the table that the text asks for, and the words that ask.
pub fn first_capability(text: &str) -> Option<(&'static Capability, Span)> {
    let (bytes, lexicon, sieve) = (text.as_bytes(), &*LEXICON, &*SIEVE);
    let mut best: Option<(usize, Span)> = None;
    let (mut at, mut opener_end) = (0, None);
    while at < bytes.len() {
        let (start, mut word) = (at, 0);
        while at < bytes.len() && CODES[usize::from(bytes[at])] != 0 {
            (word, at) = (fingerprint(word, bytes[at]), at + 1);
        }
        let may_be_known = (2..=12).contains(&(at - start)) && sieve[sieve_place(word)];
        let Some(meaning) = (if may_be_known { lexicon.get(&word) } else { None }) else {
            at += 1;
            continue;
        };
        let is_whole = (start == 0 || bytes[start - 1].is_ascii() || is_edge(text[..start].chars().next_back()))
            && (at == bytes.len() || bytes[at].is_ascii() || is_edge(text[at..].chars().next()));
        let mut offer = |index: usize, end: Option<usize>| {
            if let Some(end) = end.filter(|_| is_whole && best.is_none_or(|(first, _)| index < first)) {
                best = Some((index, Span::new(start, end)));
            }
        };
        if !meaning.verb_of.is_empty() && opens_clause(&text[..start], opener_end) {
            for &(index, rest) in &meaning.verb_of {
                offer(index, phrase_end(text, at, rest.as_bytes()).and_then(|end| object_end(text, end, index)));
            }
        }
        if let Some(parts) = meaning.starts_file_phrase {
            let next = |from: usize, choices: &&str| any_phrase_end(text, phrase_gap(text, from)?, choices);
            offer(READ_A_FILE, parts.iter().try_fold(at, next));
        }
        opener_end = (meaning.opens_clause && is_whole).then_some(at);
    }
    best.map(|(index, words)| (&CAPABILITIES[index], words))
}

fn is_edge(neighbour: Option<char>) -> bool {
    !neighbour.is_some_and(crate::base::text::is_word_character)
}

fn opens_clause(before: &str, opener_end: Option<usize>) -> bool {
    // Most verbs follow a word and one space.
    if let [.., b'a'..=b'z', b' '] = before.as_bytes() {
        return opener_end == Some(before.len() - 1);
    }
    let last = before.trim_end();
    let space = &before[last.len()..];
    before.is_empty()
        || space.contains(['\n', '\r'])
        || last.ends_with(['.', '!', '?', ':', ';'])
        || last.strip_suffix(')').is_some_and(|number| number.ends_with(|c: char| c.is_ascii_digit()))
        || (!space.is_empty() && (last.ends_with(['-', '*', '•']) || opener_end == Some(last.len())))
}

fn object_end(text: &str, verb_end: usize, index: usize) -> Option<usize> {
    let (bytes, mut passed) = (text.as_bytes(), 0);
    for at in verb_end..bytes.len() {
        let (byte, previous) = (bytes[at], bytes[at - 1]);
        let starts_word = CODES[usize::from(byte)] != 0 && CODES[usize::from(previous)] == 0;
        if (byte == b'.'
            || (starts_word
                && INITIALS[index] >> CODES[usize::from(byte)] & 1 == 1
                && (previous.is_ascii() || is_edge(text[..at].chars().next_back()))))
            && let Some(end) = any_phrase_end(text, at, CAPABILITIES[index].objects)
        {
            return Some(end);
        }
        passed += usize::from(text.is_char_boundary(at));
        if passed > REACH || matches!(byte, b'.' | b'!' | b'?' | b'\n' | b'\r') {
            break;
        }
    }
    None
}

fn any_phrase_end(text: &str, at: usize, phrases: &str) -> Option<usize> {
    let first = text.as_bytes().get(at)?.to_ascii_lowercase();
    let mut fitting = phrases.as_bytes().split(|&byte| byte == b',').filter(|phrase| phrase[0] == first);
    fitting.find_map(|phrase| phrase_end(text, at, phrase))
}

/// Where the phrase ends, if it stands here as whole words.
fn phrase_end(text: &str, mut at: usize, mut rest: &[u8]) -> Option<usize> {
    let here = |at: usize| text.as_bytes().get(at).map(u8::to_ascii_lowercase);
    while let Some((&first, after)) = rest.split_first() {
        (at, rest) = match first {
            b' ' => (phrase_gap(text, at)?, after),
            b'(' => (at + usize::from(here(at) == Some(b's')), &after[2..]),
            _ if here(at) == Some(first) => (at + 1, after),
            _ => return None,
        };
    }
    is_edge(text[at..].chars().next()).then_some(at)
}

fn phrase_gap(text: &str, at: usize) -> Option<usize> {
    Some(text.len() - text[at..].trim_start().len()).filter(|&end| end > at)
}
