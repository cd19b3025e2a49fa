//! Values, operators and the paths among them.

use super::tokenizer::text_value;
use super::{LITERALS, Walker};
use crate::expr::Segment;
use crate::expr::cursor::{TokenKind, Words};
use crate::expr::free_path::{OpenPath, Scope};
use crate::schema::Key;

static PREFIXES: Words = Words::new("! ~ + - ++ -- typeof void delete await new");
static OPERATORS: Words = Words::new(
    "+ - * / % ** < > <= >= == != === !== && || ?? & | ^ << >> >>> in instanceof \
    = += -= *= /= %= **= <<= >>= >>>= &= |= ^= &&= ||= ??=",
);

impl Walker<'_> {
    /// With commas between them.
    pub(super) fn expressions(&mut self) -> Option<()> {
        self.expression()?;
        while self.cursor.eat(",") {
            self.expression()?;
        }
        Some(())
    }

    pub(super) fn expression(&mut self) -> Option<()> {
        self.cursor.descend()?;
        loop {
            let is_async = self.cursor.word(0) == "async" && self.is_arrow(1);
            if is_async || self.is_arrow(0) {
                is_async.then(|| self.cursor.next());
                self.function()?;
                break;
            }
            self.operand()?;
            if self.cursor.eat("?") {
                self.expression()?;
                self.cursor.expect(":")?;
            } else if OPERATORS.has(self.cursor.word(0)) {
                self.cursor.next();
            } else {
                break;
            }
        }
        self.cursor.ascend()
    }

    fn is_arrow(&self, ahead: usize) -> bool {
        match self.cursor.word(ahead) {
            "(" => self.cursor.word_after_pair(ahead) == "=>",
            _ => self.cursor.word(ahead + 1) == "=>" && self.is_variable(ahead),
        }
    }

    fn operand(&mut self) -> Option<()> {
        let mut is_test = self.is_testing;
        while PREFIXES.has(self.cursor.word(0)) {
            is_test |= matches!(self.cursor.word(0), "typeof" | "!");
            self.cursor.next();
        }
        let mut path = self.primary()?;
        let is_optional = self.members(&mut path)?;
        if self.cursor.word(0) == "=" {
            self.names.end_before_last(&mut path);
        }
        let Some(path) = path else { return Some(()) };
        let (next, root) = (self.cursor.word(0), self.names.root_of(&path));
        let is_compared =
            matches!(next, "==" | "!=" | "===" | "!==") && matches!(self.cursor.word(1), "null" | "undefined");
        if is_test || is_compared || matches!(next, "&&" | "?") {
            self.tested.insert(root);
        }
        let has_fallback = matches!(next, "??" | "||" | "??=" | "||=");
        self.names.path(&path).is_guarded = is_optional || has_fallback || self.is_trying || self.tested.contains(root);
        Some(())
    }

    /// Gives a path if it is a variable.
    fn primary(&mut self) -> Option<Option<OpenPath>> {
        let word = self.cursor.word(0);
        // To assign to a name that nothing declares is to make a global.
        let after = if matches!(word, "[" | "{") { self.cursor.word_after_pair(0) } else { self.cursor.word(1) };
        if after == "=" && (self.is_variable(0) || matches!(word, "[" | "{")) {
            return self.pattern(Scope::default()).map(|()| None);
        }
        if word == "function" || (word == "async" && after == "function") {
            return self.in_scope(&|walker| walker.named_function(walker.names.scope)).map(|()| None);
        }
        if self.is_variable(0) {
            return self.cursor.next().map(|name| Some(self.names.read(name.span)));
        }
        match (self.cursor.next()?.kind, word) {
            (TokenKind::Number | TokenKind::Text | TokenKind::Regex, _) => {}
            (TokenKind::Name, _) if LITERALS.has(word) => {}
            (TokenKind::TemplateStart, _) => self.rest_of_template()?,
            (_, "(") => self.expressions().and_then(|()| self.cursor.expect(")"))?,
            (_, "[") => self.list("]", &Self::argument)?,
            (_, "{") => self.list("}", &Self::property)?,
            _ => return None,
        }
        Some(None)
    }

    fn rest_of_template(&mut self) -> Option<()> {
        self.expressions()?;
        while self.cursor.take(TokenKind::TemplateMiddle).is_some() {
            self.expressions()?;
        }
        self.cursor.take(TokenKind::TemplateEnd).map(drop)
    }

    /// The fields, indexes and calls after a value. Says whether one of them has `?.`.
    fn members(&mut self, path: &mut Option<OpenPath>) -> Option<bool> {
        let mut is_optional = false;
        loop {
            let is_asked = self.cursor.eat("?.");
            is_optional |= is_asked;
            if self.cursor.eat("(") {
                self.names.end_before_last(path);
                self.list(")", &Self::argument)?;
            } else if self.cursor.eat("[") {
                let segment = self.literal_index();
                self.expressions().and_then(|()| self.cursor.expect("]"))?;
                self.names.extend(path, segment, self.cursor.end());
            } else if is_asked || self.cursor.eat(".") {
                let key = Key::Field(self.cursor.word(0).to_owned());
                let span = self.cursor.take(TokenKind::Name)?.span;
                self.names.extend(path, Some(Segment { key, span }), span.end);
            } else if self.cursor.word(0).starts_with('`') {
                self.names.end_before_last(path);
                self.primary()?;
            } else {
                if matches!(self.cursor.word(0), "++" | "--") && !self.cursor.token(0)?.starts_line {
                    self.cursor.next();
                }
                return Some(is_optional);
            }
        }
    }

    fn literal_index(&self) -> Option<Segment> {
        let token = self.cursor.token(0).filter(|_| self.cursor.word(1) == "]")?;
        match token.kind {
            TokenKind::Text => {
                Some(Segment { key: Key::Field(text_value(self.cursor.text, token)?), span: token.inside() })
            }
            TokenKind::Number => Some(Segment { key: Key::Index(self.cursor.word(0).parse().ok()?), span: token.span }),
            _ => None,
        }
    }

    fn argument(&mut self) -> Option<()> {
        self.cursor.eat("...");
        self.expression()
    }

    fn property(&mut self) -> Option<()> {
        if self.cursor.word(0) == "..." || (self.is_variable(0) && matches!(self.cursor.word(1), "," | "}")) {
            return self.argument();
        }
        if matches!(self.cursor.word(0), "get" | "set" | "async") && !matches!(self.cursor.word(1), ":" | "(") {
            self.cursor.next();
        }
        self.key()?;
        if self.cursor.word(0) == "(" {
            return self.function();
        }
        self.cursor.expect(":").and_then(|()| self.expression())
    }

    pub(super) fn key(&mut self) -> Option<()> {
        if self.cursor.eat("[") {
            return self.expression().and_then(|()| self.cursor.expect("]"));
        }
        matches!(self.cursor.next()?.kind, TokenKind::Name | TokenKind::Text | TokenKind::Number).then_some(())
    }
}
