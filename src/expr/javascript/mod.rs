//! The names that a JavaScript expression reads. It is walked by its grammar, but no tree is built, and so no operator
//! needs a precedence. What does not parse, nests too deeply or holds a class gives no names at all.

mod expressions;
mod statements;
#[cfg(test)]
mod tests;
pub mod tokenizer;

use rustc_hash::FxHashSet;

use super::cursor::{Cursor, TokenKind, Words};
use super::free_path::{FreePath, Names, Scope};
use crate::document::Span;

static LITERALS: Words = Words::new("true false null undefined NaN Infinity this");
static KEYWORDS: Words = Words::new(
    "await break case catch class const continue debugger default delete do else export extends finally \
    for function if import in instanceof new return super switch throw try typeof var void while with yield",
);
static BUILTINS: Words = Words::new(
    "AbortController AggregateError Array ArrayBuffer BigInt BigInt64Array BigUint64Array Blob Boolean \
    Buffer DataView Date Error EvalError Float32Array Float64Array Function Int16Array Int32Array Int8Array Intl Iterator \
    JSON Map Math Number Object Promise Proxy RangeError ReferenceError Reflect RegExp Set String Symbol SyntaxError \
    Temporal TextDecoder TextEncoder TypeError URIError URL URLSearchParams Uint16Array Uint32Array Uint8Array \
    Uint8ClampedArray WeakMap WeakRef WeakSet atob btoa clearInterval clearTimeout console crypto decodeURI \
    decodeURIComponent encodeURI encodeURIComponent escape eval fetch globalThis isFinite isNaN parseFloat parseInt \
    performance process queueMicrotask require setInterval setTimeout structuredClone unescape",
);

struct Walker<'t> {
    cursor: Cursor<'t>,
    names: Names<'t>,
    /// Where a `var` goes.
    function: Scope,
    /// The names that a condition has asked about. Any later read of one is assumed to be protected by that test.
    tested: FxHashSet<&'t str>,
    /// In the condition of an `if`.
    is_testing: bool,
    is_trying: bool,
}

/// For one expression, which is the part `code` of `text`. `None` if it is not understood.
pub fn free_paths(text: &str, code: Span) -> Option<Vec<FreePath>> {
    let mut walker = Walker {
        cursor: Cursor::new(text, tokenizer::tokens(text, code)),
        names: Names::new(text),
        function: Scope::default(),
        tested: FxHashSet::default(),
        is_testing: false,
        is_trying: false,
    };
    walker.expressions()?;
    walker.cursor.eat(";");
    walker.cursor.is_at_end().then(|| walker.names.free(&BUILTINS))
}

impl<'t> Walker<'t> {
    fn is_variable(&self, ahead: usize) -> bool {
        let word = self.cursor.word(ahead);
        self.cursor.kind(ahead) == Some(TokenKind::Name) && !KEYWORDS.has(word) && !LITERALS.has(word)
    }

    fn bind(&mut self, scope: Scope) -> Option<()> {
        self.is_variable(0).then(|| self.names.bind(scope, self.cursor.word(0), 0))?;
        self.cursor.next().map(drop)
    }

    /// Members with commas between them, and perhaps one after the last, up to the closing bracket.
    fn list(&mut self, closer: &str, member: &dyn Fn(&mut Self) -> Option<()>) -> Option<()> {
        while !self.cursor.eat(closer) {
            let is_hole = closer == "]" && self.cursor.word(0) == ",";
            if !is_hole {
                member(self)?;
            }
            if self.cursor.word(0) != closer {
                self.cursor.expect(",")?;
            }
        }
        Some(())
    }

    fn in_scope(&mut self, walk: &dyn Fn(&mut Self) -> Option<()>) -> Option<()> {
        let outer = self.names.enter();
        walk(self)?;
        self.names.scope = outer;
        Some(())
    }
}
