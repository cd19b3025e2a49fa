//! Regular expressions that take linear time and little code. `regex-lite` would add 24 kB to the download.

use std::sync::Arc;

/// Instructions in one pattern, which bounds the work for each character of a text.
const SIZE: usize = 2_000;
const DEPTH: usize = 32;

type Ranges = Vec<(char, char)>;
type Compiled = Result<Vec<Op>, &'static str>;

#[derive(Clone, Debug)]
enum Op {
    /// A character in the ranges, or with `false` one outside them.
    Take(Arc<[(char, char)]>, bool),
    /// Goes on both with the next instruction and with the one this far off.
    Fork(isize),
    Jump(isize),
    Start,
    End,
    Boundary(bool),
}

#[derive(Clone, Debug)]
pub struct Pattern {
    ops: Vec<Op>,
    ignores_case: bool,
}

impl Pattern {
    /// The error says what is wrong.
    pub fn new(source: &str) -> Result<Self, &'static str> {
        let rest = source.strip_prefix("(?i)");
        let mut parser = Parser { rest: rest.unwrap_or(source) };
        let ops = parser.alternatives(0)?;
        if parser.rest.is_empty() {
            Ok(Self { ops, ignores_case: rest.is_some() })
        } else {
            Err("a `)` closes nothing")
        }
    }

    /// Whether it matches anywhere in the text, or `None` once the steps are used up. All ways through the pattern
    /// advance together.
    pub fn is_found_in(&self, text: &str, steps_left: &mut usize) -> Option<bool> {
        *steps_left = steps_left.saturating_sub(self.ops.len() / 16);
        let (mut waiting, mut advanced, mut visited) = (Vec::new(), Vec::new(), vec![usize::MAX; self.ops.len()]);
        let mut previous = None;
        for (position, current) in text.chars().map(Some).chain([None]).enumerate() {
            if *steps_left == 0 {
                return None;
            }
            waiting.push(0);
            while let Some(at) = waiting.pop() {
                let Some(op) = self.ops.get(at) else { return Some(true) };
                *steps_left =
                    steps_left.saturating_sub(if let Op::Take(ranges, _) = op { 1 + ranges.len() / 4 } else { 1 });
                if std::mem::replace(&mut visited[at], position) == position {
                    continue;
                }
                let is_word =
                    |character: Option<char>| character.is_some_and(|c| c.is_ascii_alphanumeric() || c == '_');
                match *op {
                    Op::Take(ref ranges, is_inside) if current.is_some_and(|c| self.holds(ranges, c) == is_inside) => {
                        advanced.push(at + 1)
                    }
                    Op::Fork(by) => waiting.extend([at + 1, at.wrapping_add_signed(by)]),
                    Op::Jump(by) => waiting.push(at.wrapping_add_signed(by)),
                    Op::Start if previous.is_none() => waiting.push(at + 1),
                    Op::End if current.is_none() => waiting.push(at + 1),
                    Op::Boundary(is_wanted) if (is_word(previous) != is_word(current)) == is_wanted => {
                        waiting.push(at + 1)
                    }
                    _ => {}
                }
            }
            std::mem::swap(&mut waiting, &mut advanced);
            previous = current;
        }
        Some(false)
    }

    fn holds(&self, ranges: &[(char, char)], character: char) -> bool {
        let has = |character: char| ranges.iter().any(|&(low, high)| low <= character && character <= high);
        has(character)
            || (self.ignores_case && (has(character.to_ascii_lowercase()) || has(character.to_ascii_uppercase())))
    }
}

struct Parser<'p> {
    rest: &'p str,
}

impl Parser<'_> {
    fn eat(&mut self, expected: &str) -> bool {
        self.rest.strip_prefix(expected).map(|rest| self.rest = rest).is_some()
    }

    fn next(&mut self) -> Result<char, &'static str> {
        let character = self.rest.chars().next().ok_or("it ends too early")?;
        self.rest = &self.rest[character.len_utf8()..];
        Ok(character)
    }

    fn alternatives(&mut self, depth: usize) -> Compiled {
        let mut ops = self.sequence(depth)?;
        while self.eat("|") {
            let other = self.sequence(depth)?;
            ops.insert(0, Op::Fork(ops.len() as isize + 2));
            ops.push(Op::Jump(other.len() as isize + 1));
            append(&mut ops, &other)?;
        }
        Ok(ops)
    }

    fn sequence(&mut self, depth: usize) -> Compiled {
        let mut ops = Vec::new();
        while !self.rest.is_empty() && !self.rest.starts_with(['|', ')']) {
            let atom = self.atom(depth)?;
            let (least, most) = self.repetition()?;
            let length = atom.len() as isize;
            for round in 0..most.unwrap_or(least + 1) {
                if round >= least {
                    ops.push(Op::Fork(length + 1 + isize::from(most.is_none())));
                }
                append(&mut ops, &atom)?;
            }
            if most.is_none() {
                ops.push(Op::Jump(-length - 1));
            }
        }
        Ok(ops)
    }

    fn repetition(&mut self) -> Result<(usize, Option<usize>), &'static str> {
        let bounds = match self.rest.bytes().next() {
            Some(b'*') => (0, None),
            Some(b'+') => (1, None),
            Some(b'?') => (0, Some(1)),
            Some(b'{') => {
                let invalid = "a `{` starts no count; write `\\{` for the brace";
                let (counts, _) = self.rest[1..].split_once('}').ok_or(invalid)?;
                let (least, most) = counts.split_once(',').unwrap_or((counts, counts));
                let count = |digits: &str| digits.parse().ok().filter(|&count| count <= SIZE).ok_or(invalid);
                self.rest = &self.rest[counts.len() + 1..];
                let bounds = (count(least)?, if most.is_empty() { None } else { Some(count(most)?) });
                Some(bounds).filter(|&(least, most)| most.is_none_or(|most| least <= most)).ok_or(invalid)?
            }
            _ => return Ok((1, Some(1))),
        };
        self.next()?;
        // Whether it is lazy makes no difference to whether it matches.
        self.eat("?");
        Ok(bounds)
    }

    fn atom(&mut self, depth: usize) -> Compiled {
        Ok(vec![match self.next()? {
            '(' if depth == DEPTH => return Err("it is nested too deeply"),
            '(' if !self.eat("?:") && self.rest.starts_with('?') => {
                return Err("look-around, names and flags but a leading (?i) are not supported");
            }
            '(' => return self.alternatives(depth + 1).and_then(|ops| self.next().map(|_| ops)),
            '*' | '+' | '?' | '{' => return Err("a count follows nothing; put a backslash before the sign"),
            '[' => self.class()?,
            '.' => Op::Take(vec![('\n', '\n')].into(), false),
            '^' => Op::Start,
            '$' => Op::End,
            '\\' if self.eat("b") => Op::Boundary(true),
            '\\' if self.eat("B") => Op::Boundary(false),
            '\\' => Op::Take(self.escape()?.into(), true),
            literal => Op::Take(vec![(literal, literal)].into(), true),
        }])
    }

    fn class(&mut self) -> Result<Op, &'static str> {
        let (is_inside, mut ranges) = (!self.eat("^"), Vec::new());
        while ranges.is_empty() || !self.eat("]") {
            let mut member = self.member()?;
            if let [(low, high)] = &mut member[..]
                && low == high
                && !self.rest.starts_with("-]")
                && self.eat("-")
            {
                *high = self
                    .member()?
                    .first()
                    .map(|&(high, _)| high)
                    .filter(|high| high >= low)
                    .ok_or("a range runs backwards")?;
            }
            ranges.append(&mut member);
            if ranges.len() > SIZE {
                return Err("it is too large");
            }
        }
        Ok(Op::Take(ranges.into(), is_inside))
    }

    fn member(&mut self) -> Result<Ranges, &'static str> {
        match self.next()? {
            '\\' => self.escape(),
            '[' => Err("write `\\[` for a bracket inside brackets"),
            literal => Ok(vec![(literal, literal)]),
        }
    }

    fn escape(&mut self) -> Result<Ranges, &'static str> {
        let one = |character| vec![(character, character)];
        Ok(match self.next()? {
            'd' => vec![('0', '9')],
            'D' => vec![('\0', '/'), (':', char::MAX)],
            'w' => vec![('0', '9'), ('A', 'Z'), ('_', '_'), ('a', 'z')],
            'W' => vec![('\0', '/'), (':', '@'), ('[', '^'), ('`', '`'), ('{', char::MAX)],
            's' => vec![('\t', '\r'), (' ', ' ')],
            'S' => vec![('\0', '\u{8}'), ('\u{e}', '\u{1f}'), ('!', char::MAX)],
            'n' => one('\n'),
            'r' => one('\r'),
            't' => one('\t'),
            sign if !sign.is_ascii_alphanumeric() => one(sign),
            _ => return Err("it has an escape that is not supported, such as a back-reference"),
        })
    }
}

fn append(ops: &mut Vec<Op>, more: &[Op]) -> Result<(), &'static str> {
    ops.extend_from_slice(more);
    if ops.len() > SIZE { Err("it is too large") } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    const PIECES: [&str; 30] = [
        "a", "b", "A", "é", ".", "-", " ", "\\d", "\\W", "\\s", "\\S", "\\b", "\\B", "\\.", "[a-c]", "[^a\\d]",
        "[\\w-]", "^", "$", "(", "(?:", ")", ")", "|", "*", "+", "?", "{2}", "{0,2}", "{1,}",
    ];

    proptest! {
        #![proptest_config(Config { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn it_agrees_with_a_library(
            pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..7),
            ignores_case: bool,
            letters in prop::collection::vec(prop::sample::select(&["a", "b", "B", "1", " ", "\n", "é", "."][..]), 0..6),
        ) {
            let (source, text) = (format!("{}{}", if ignores_case { "(?i)" } else { "" }, pieces.concat()), letters.concat());
            if let Ok(pattern) = Pattern::new(&source) {
                prop_assert_eq!(pattern.is_found_in(&text, &mut 10_000), Some(regex_lite::Regex::new(&source).unwrap().is_match(&text)), "{}", source);
            }
        }
    }

    #[test]
    fn an_escaped_angle_bracket_is_a_bracket() {
        let pattern = Pattern::new(r"\<b\>").unwrap();
        assert_eq!(["a <b> c", "a b c"].map(|text| pattern.is_found_in(text, &mut 1_000)), [Some(true), Some(false)]);
    }

    #[test]
    fn what_would_backtrack_for_ever_ends_and_what_is_huge_is_refused() {
        let (pattern, text) = (Pattern::new("^(a+)+$").unwrap(), "a".repeat(50_000) + "b");
        assert_eq!([1_000_000, 1_000].map(|mut steps| pattern.is_found_in(&text, &mut steps)), [Some(false), None]);
        for source in [
            "((a{99}){99}){99}",
            &"(".repeat(10_000),
            &"|".repeat(10_000),
            "(?=a)",
            "(a)\\1",
            "a{2,1}",
            "[b-a]",
            "(a",
            "a)",
            "[a",
            "\\",
        ] {
            assert!(Pattern::new(source).is_err(), "{source}");
        }
    }
}
