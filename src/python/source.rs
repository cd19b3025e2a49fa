//! Parsing, within bounds. Walking or dropping a syntax tree recurses, so a deep one must never be built.

use ruff_python_ast::ModModule;
use ruff_python_ast::token::TokenKind;
use ruff_python_parser::{Mode, lexer, parse_module};

const SOURCE_BYTES: usize = 1 << 20;
const DEPTH: usize = 500;

pub fn parse(text: &str) -> Option<ModModule> {
    if text.len() > SOURCE_BYTES || !is_shallow(text) {
        return None;
    }
    Some(parse_module(text).ok()?.into_syntax())
}

/// A statement, or the inside of a pair of brackets. Each operator and keyword may add one level to the tree.
#[derive(Default)]
struct Group {
    closer: Option<TokenKind>,
    /// Since the last comma.
    operators: usize,
    /// `lambda` and `yield` nest across commas.
    comma_spanners: usize,
    deepest_inner: usize,
    deepest_item: usize,
}

impl Group {
    fn depth(&self) -> usize {
        self.deepest_item.max(self.operators + self.deepest_inner) + self.comma_spanners
    }
}

/// Overestimates the tree's depth from the tokens alone. False also for brackets that do not match.
fn is_shallow(text: &str) -> bool {
    use TokenKind::*;
    let mut tokens = lexer::lex(text, Mode::Module);
    let (mut group, mut around, mut indents) = (Group::default(), Vec::new(), 0_usize);
    let mut open_strings = 0_usize;
    loop {
        match tokens.next_token() {
            EndOfFile => return around.is_empty(),
            Unknown => return false,
            // To recover from an error there, the parser lexes again, and may find code where these tokens have text.
            NonLogicalNewline | Newline if open_strings > 0 => return false,
            Name | Int | Float | Complex | String | FStringMiddle | Comment | NonLogicalNewline => {}
            Indent => indents += 1,
            Dedent => indents = indents.saturating_sub(1),
            Newline if around.is_empty() => group = Group::default(),
            Comma => {
                group.deepest_item = group.deepest_item.max(group.operators + group.deepest_inner);
                (group.operators, group.deepest_inner) = (0, 0);
            }
            Lambda | Yield => group.comma_spanners += 1,
            FStringStart | TStringStart => open_strings += 1,
            FStringEnd | TStringEnd => open_strings = open_strings.saturating_sub(1),
            opener @ (Lpar | Lsqb | Lbrace) => {
                let closer = Some(match opener {
                    Lpar => Rpar,
                    Lsqb => Rsqb,
                    _ => Rbrace,
                });
                group.operators += 1;
                around.push(std::mem::replace(&mut group, Group { closer, ..Group::default() }));
            }
            closer @ (Rpar | Rsqb | Rbrace) => {
                let Some(mut outer) = around.pop().filter(|_| group.closer == Some(closer)) else { return false };
                outer.deepest_inner = outer.deepest_inner.max(group.depth());
                group = outer;
            }
            _ => group.operators += 1,
        }
        if indents + around.len() + group.depth() > DEPTH {
            return false;
        }
    }
}
