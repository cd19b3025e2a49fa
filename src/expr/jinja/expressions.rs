//! Values, filters, tests and the paths among them. No tree is built, and so no operator needs a precedence.

use super::Walker;
use super::filters::{FILTERS, TESTS, UnknownFilter};
use crate::document::Span;
use crate::expr::Segment;
use crate::expr::cursor::{TokenKind, Words};
use crate::expr::free_path::OpenPath;
use crate::schema::Key;

static LITERALS: Words = Words::new("true false none True False None");
static KEYWORDS: Words = Words::new("and or not in is if else");
static OPERATORS: Words = Words::new("+ - * / // % ** ~ == != < > <= >= and or in");

impl<'t> Walker<'t> {
    /// With commas between them, and perhaps one after the last.
    pub(super) fn expressions(&mut self) -> Option<()> {
        self.expression()?;
        while self.cursor.eat(",") && !self.cursor.is_at_end() {
            self.expression()?;
        }
        Some(())
    }

    pub(super) fn expression(&mut self) -> Option<()> {
        self.cursor.descend()?;
        self.operations()?;
        while self.cursor.eat("if") {
            self.condition(Self::operations)?;
            if self.cursor.eat("else") {
                self.operations()?;
            }
        }
        self.cursor.ascend()
    }

    pub(super) fn condition(&mut self, walk: fn(&mut Self) -> Option<()>) -> Option<()> {
        let was_testing = std::mem::replace(&mut self.is_testing, true);
        walk(self)?;
        self.is_testing = was_testing;
        Some(())
    }

    /// An expression up to its `if`.
    pub(super) fn operations(&mut self) -> Option<()> {
        self.operand()?;
        loop {
            if self.cursor.word(1) == "in" {
                self.cursor.eat("not");
            }
            if !OPERATORS.has(self.cursor.word(0)) {
                return Some(());
            }
            self.cursor.next();
            self.operand()?;
        }
    }

    fn operand(&mut self) -> Option<()> {
        let mut is_test = self.is_testing;
        while matches!(self.cursor.word(0), "not" | "-" | "+") {
            is_test |= self.cursor.word(0) == "not";
            self.cursor.next();
        }
        let first_read = self.names.reads.len();
        let is_group = self.cursor.word(0) == "(";
        let (path, mut has_fallback) = (self.value()?, false);
        // Of a variable only that, and not what its indexes and arguments read.
        let own_reads =
            first_read..if is_group { self.names.reads.len() } else { first_read + usize::from(path.is_some()) };
        loop {
            if self.cursor.eat("|") {
                has_fallback |= matches!(self.filter()?, "default" | "d");
            } else if self.cursor.eat("is") {
                is_test |= matches!(self.test()?, "defined" | "undefined" | "none");
            } else {
                break;
            }
        }
        if let Some(path) = path.filter(|_| is_test || self.cursor.word(0) == "and") {
            self.tested.insert(self.names.root_of(&path));
        }
        if has_fallback || self.cursor.word(0) == "or" {
            self.names.reads[own_reads].iter_mut().for_each(|(_, path)| path.is_guarded = true);
        }
        Some(())
    }

    pub(super) fn filter(&mut self) -> Option<&'t str> {
        self.call("filter", FILTERS)
    }

    /// A filter or a test with its arguments in brackets. Gives its name.
    fn call(&mut self, noun: &'static str, known: &'static str) -> Option<&'t str> {
        let (name, span) = (self.cursor.word(0), self.cursor.token(0)?.span);
        self.cursor.take(TokenKind::Name)?;
        if !known.split(' ').any(|known| known == name) {
            self.unknown_filters.push(UnknownFilter { span, noun, known, is_conditional: false });
        }
        while self.cursor.eat(".") {
            self.cursor.take(TokenKind::Name)?;
        }
        if self.cursor.eat("(") {
            self.list(")", Self::argument)?;
        }
        Some(name)
    }

    /// One argument needs no brackets, as in `is divisibleby 3`.
    fn test(&mut self) -> Option<&'t str> {
        self.cursor.eat("not");
        let has_brackets = self.cursor.word(1) == "(";
        let name = self.call("test", TESTS)?;
        let has_argument = match self.cursor.kind(0) {
            Some(TokenKind::Name) => !KEYWORDS.has(self.cursor.word(0)),
            Some(TokenKind::Sign) => matches!(self.cursor.word(0), "[" | "{"),
            kind => kind.is_some(),
        };
        if has_argument && !has_brackets {
            self.value()?;
        }
        Some(name)
    }

    pub(super) fn is_variable(&self) -> bool {
        let word = self.cursor.word(0);
        self.cursor.kind(0) == Some(TokenKind::Name) && !KEYWORDS.has(word) && !LITERALS.has(word)
    }

    /// With its fields, indexes and calls. Gives a path if it starts with a variable.
    fn value(&mut self) -> Option<Option<OpenPath>> {
        let (word, is_variable) = (self.cursor.word(0), self.is_variable());
        let token = self.cursor.next()?;
        let mut path = is_variable.then(|| self.names.read(token.span));
        match (token.kind, word) {
            (TokenKind::Name, _) if !KEYWORDS.has(word) => {}
            (TokenKind::Number, _) => {}
            (TokenKind::Text, _) => while self.cursor.take(TokenKind::Text).is_some() {},
            (_, "(") => self.list(")", Self::expression)?,
            (_, "[") => self.list("]", Self::expression)?,
            (_, "{") => self.list("}", Self::pair)?,
            _ => return None,
        }
        loop {
            if self.cursor.eat("(") {
                self.names.end_before_last(&mut path);
                self.list(")", Self::argument)?;
            } else if self.cursor.eat("[") {
                let segment = self.literal_index();
                self.list("]", Self::slice)?;
                self.names.extend(&mut path, segment, self.cursor.end());
            } else if self.cursor.eat(".") {
                let (word, token) = (self.cursor.word(0), self.cursor.next()?);
                let key = match token.kind {
                    TokenKind::Name => Key::Field(word.to_owned()),
                    _ => Key::Index(word.parse().ok()?),
                };
                self.names.extend(&mut path, Some(Segment { key, span: token.span }), token.span.end);
            } else {
                return Some(path);
            }
        }
    }

    fn literal_index(&self) -> Option<Segment> {
        let last = usize::from(self.cursor.word(0) == "-");
        let token = self.cursor.token(last).filter(|_| self.cursor.word(last + 1) == "]")?;
        if token.kind == TokenKind::Text && last == 0 {
            let name = Some(&self.cursor.text[token.inside().range()]).filter(|name| !name.contains('\\'))?;
            return Some(Segment { key: Key::Field(name.to_owned()), span: token.inside() });
        }
        let span = Span { start: self.cursor.token(0)?.span.start, end: token.span.end };
        Some(Segment { key: Key::Index(self.cursor.text[span.range()].parse().ok()?), span })
    }

    /// Members with commas between them, and perhaps one after the last, up to the closing bracket.
    pub(super) fn list(&mut self, closer: &str, member: fn(&mut Self) -> Option<()>) -> Option<()> {
        while !self.cursor.eat(closer) {
            member(self)?;
            if self.cursor.word(0) != closer {
                self.cursor.expect(",")?;
            }
        }
        Some(())
    }

    fn argument(&mut self) -> Option<()> {
        if self.cursor.word(1) == "=" {
            self.cursor.take(TokenKind::Name).and_then(|_| self.cursor.next())?;
        } else if matches!(self.cursor.word(0), "*" | "**") {
            self.cursor.next();
        }
        self.expression()
    }

    fn pair(&mut self) -> Option<()> {
        self.expression()?;
        self.cursor.expect(":")?;
        self.expression()
    }

    fn slice(&mut self) -> Option<()> {
        loop {
            if !matches!(self.cursor.word(0), ":" | "]" | ",") {
                self.expression()?;
            }
            if !self.cursor.eat(":") {
                return Some(());
            }
        }
    }
}
