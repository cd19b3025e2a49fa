//! The keys of a document and of its steps, which can be made out even in a text that does not parse.

use rustc_hash::FxHashSet;

use crate::document::Node;

#[derive(Default)]
pub(super) struct Keys<'t> {
    pub document_keys: FxHashSet<&'t str>,
    pub step_keys: FxHashSet<&'t str>,
    /// The values of the steps' `kind`.
    pub kinds: FxHashSet<&'t str>,
    /// The values of the steps' `type`.
    pub types: FxHashSet<&'t str>,
}

impl<'t> Keys<'t> {
    pub fn of(root: Node<'t>) -> Self {
        let mut found =
            Self { document_keys: root.pairs().map(|(key, _)| key.spelling()).collect(), ..Self::default() };
        for (key, value) in
            root.get("nodes").or(root.get("steps")).into_iter().flat_map(Node::items).flat_map(Node::pairs)
        {
            found.add_field(key.spelling(), value.spelling());
        }
        found
    }

    pub fn of_broken(text: &'t str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        let mut found = Self::default();
        let is_preamble = |line: &str| line.is_empty() || line.starts_with(['#', '/', '`']);
        if text.lines().map(str::trim).find(|line| !is_preamble(line)).is_some_and(|line| line.starts_with('{')) {
            found.read_braces(text);
        } else {
            found.read_indentation(text);
        }
        found
    }

    fn read_braces(&mut self, text: &'t str) {
        let mut in_steps = false;
        each_flow_key(text, |depth, key, rest| match depth {
            1 => in_steps = self.add_document_key(key),
            3 if in_steps => self.add_field(key, first_word(rest)),
            _ => {}
        });
    }

    fn read_indentation(&mut self, text: &'t str) {
        let mut in_steps = false;
        let mut field_column = None;
        for line in text.lines() {
            let item = line.trim_start().trim_start_matches('-').trim_start();
            let column = line.len() - item.len();
            let pair = item.split_once(':').map(|(key, rest)| (key.trim_matches(['"', '\'']), rest));
            match pair.filter(|(key, _)| is_word(key)) {
                Some((key, rest)) if column == 0 => {
                    in_steps = self.add_document_key(key);
                    if in_steps {
                        self.add_flow_fields(rest, 2);
                    }
                }
                // A template's own line.
                _ if item.starts_with("{{") || item.starts_with("{%") => {}
                _ if !in_steps || !item.starts_with(|first: char| first.is_alphabetic() || "{\"'".contains(first)) => {}
                // One column too many is a slip, and two are a nested mapping.
                _ if column > *field_column.get_or_insert(column) + 1 => {}
                Some((key, rest)) => self.add_field(key, first_word(rest)),
                None => self.add_flow_fields(item, 1),
            }
        }
    }

    /// True if the key opens the list of steps.
    fn add_document_key(&mut self, key: &'t str) -> bool {
        self.document_keys.insert(key);
        key == "nodes" || (key == "steps" && !self.document_keys.contains("nodes"))
    }

    fn add_flow_fields(&mut self, text: &'t str, step_depth: usize) {
        each_flow_key(text, |depth, key, rest| {
            if depth == step_depth {
                self.add_field(key, first_word(rest));
            }
        });
    }

    fn add_field(&mut self, key: &'t str, value: &'t str) {
        self.step_keys.insert(key);
        self.kinds.extend((key == "kind").then_some(value));
        self.types.extend((key == "type").then_some(value));
    }
}

/// Visits each word before a colon, with the number of open brackets and the text after the colon.
fn each_flow_key<'t>(text: &'t str, mut visit: impl FnMut(usize, &'t str, &'t str)) {
    let (mut depth, mut quoted, mut escaped) = (0_usize, false, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            // A quote that is never closed spoils its own line only.
            b'\n' => quoted = false,
            b'"' if !escaped => quoted = !quoted,
            _ if quoted => {}
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.saturating_sub(1),
            b':' => {
                let before = text[..at].trim_end_matches([' ', '"', '\'']);
                let key = before.rsplit(|character| !is_word_character(character)).next().unwrap_or_default();
                if !key.is_empty() {
                    visit(depth, key, &text[at + 1..]);
                }
            }
            _ => {}
        }
        escaped = byte == b'\\' && !escaped;
    }
}

fn first_word(text: &str) -> &str {
    text.trim_start_matches([' ', '"', '\''])
        .split(|character| !is_word_character(character))
        .next()
        .unwrap_or_default()
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_word_character)
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '-' | '$')
}
