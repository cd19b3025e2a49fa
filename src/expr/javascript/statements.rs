//! Functions, their statements, and all that binds a name.

use super::Walker;
use crate::expr::free_path::Scope;

impl Walker<'_> {
    /// From its keyword. The name, if it has one, goes into `scope`.
    pub(super) fn named_function(&mut self, scope: Scope) -> Option<()> {
        self.cursor.eat("async");
        self.cursor.expect("function")?;
        if self.cursor.word(0) != "(" {
            self.bind(scope)?;
        }
        self.function()
    }

    /// From its parameters.
    pub(super) fn function(&mut self) -> Option<()> {
        let (outer, function) = (self.names.enter(), self.function);
        self.function = self.names.scope;
        if self.cursor.eat("(") {
            self.list(")", &|walker| walker.element(walker.function))?;
        } else {
            self.bind(self.function)?;
        }
        let is_arrow = self.cursor.eat("=>");
        if !is_arrow {
            self.names.bind(self.function, "arguments", 0);
        }
        if is_arrow && self.cursor.word(0) != "{" { self.expression() } else { self.block() }?;
        (self.names.scope, self.function) = (outer, function);
        Some(())
    }

    /// A name, or a list or object that is taken apart.
    pub(super) fn pattern(&mut self, scope: Scope) -> Option<()> {
        self.cursor.descend()?;
        if self.cursor.eat("[") {
            self.list("]", &|walker| walker.element(scope))?;
        } else if self.cursor.eat("{") {
            self.list("}", &|walker| {
                if walker.cursor.word(0) == "[" || walker.cursor.word(1) == ":" {
                    walker.key().and_then(|()| walker.cursor.expect(":"))?;
                }
                walker.element(scope)
            })?;
        } else {
            self.bind(scope)?;
        }
        self.cursor.ascend()
    }

    /// A pattern with its default or first value.
    fn element(&mut self, scope: Scope) -> Option<()> {
        self.cursor.eat("...");
        self.pattern(scope)?;
        if self.cursor.eat("=") { self.expression() } else { Some(()) }
    }

    fn block(&mut self) -> Option<()> {
        self.cursor.expect("{")?;
        self.in_scope(&|walker| {
            while !walker.cursor.eat("}") {
                walker.statement()?;
            }
            Some(())
        })
    }

    fn statement(&mut self) -> Option<()> {
        self.cursor.descend()?;
        match (self.cursor.word(0), self.cursor.word(1)) {
            ("{", _) => self.block(),
            ("function", _) | ("async", "function") => self.named_function(self.function),
            ("if", _) => self.conditional(),
            ("try", _) => self.attempt(),
            ("for", _) => self.in_scope(&Self::for_loop),
            ("while" | "switch", _) => self.head().and_then(|()| self.statement()),
            ("do", _) => self.cursor.next().and_then(|_| self.statement()).and_then(|()| self.head()),
            ("case", _) => self.cursor.next().and_then(|_| self.expression()).and_then(|()| self.cursor.expect(":")),
            // A label, or `default`.
            (_, ":") => self.key().and_then(|()| self.cursor.expect(":")),
            _ => self.simple_statement(),
        }?;
        self.cursor.ascend()
    }

    /// A keyword, and a condition in brackets.
    fn head(&mut self) -> Option<()> {
        self.cursor.next();
        self.cursor.expect("(")?;
        self.expressions()?;
        self.cursor.expect(")")
    }

    fn conditional(&mut self) -> Option<()> {
        while self.cursor.word(0) == "if" {
            let was_testing = std::mem::replace(&mut self.is_testing, true);
            self.head()?;
            self.is_testing = was_testing;
            self.statement()?;
            if !self.cursor.eat("else") {
                return Some(());
            }
        }
        self.statement()
    }

    fn attempt(&mut self) -> Option<()> {
        self.cursor.next();
        let was_trying = std::mem::replace(&mut self.is_trying, true);
        self.block()?;
        self.is_trying = was_trying;
        if self.cursor.eat("catch") {
            self.in_scope(&|walker| {
                if walker.cursor.eat("(") {
                    walker.pattern(walker.names.scope).and_then(|()| walker.cursor.expect(")"))?;
                }
                walker.block()
            })?;
        }
        if self.cursor.eat("finally") { self.block() } else { Some(()) }
    }

    fn for_loop(&mut self) -> Option<()> {
        self.cursor.next();
        self.cursor.eat("await");
        self.cursor.expect("(")?;
        if matches!(self.cursor.word(1), "of" | "in") && !self.is_declaration() {
            self.bind(Scope::default())?;
        } else if self.cursor.word(0) != ";" {
            self.declaration_or_expressions()?;
        }
        while self.cursor.eat("of") || self.cursor.eat("in") || self.cursor.eat(";") {
            if !matches!(self.cursor.word(0), ";" | ")") {
                self.expressions()?;
            }
        }
        self.cursor.expect(")")?;
        self.statement()
    }

    fn simple_statement(&mut self) -> Option<()> {
        let keyword =
            Some(self.cursor.word(0)).filter(|word| matches!(*word, "return" | "throw" | "break" | "continue"));
        keyword.inspect(|_| _ = self.cursor.next());
        match keyword {
            Some(_) if self.ends_statement() => {}
            Some("break" | "continue") => self.key()?,
            _ if self.cursor.word(0) == ";" => {}
            _ => self.declaration_or_expressions()?,
        }
        self.ends_statement().then(|| _ = self.cursor.eat(";"))
    }

    fn ends_statement(&self) -> bool {
        self.cursor.token(0).is_none_or(|token| token.starts_line) || matches!(self.cursor.word(0), ";" | "}")
    }

    fn is_declaration(&self) -> bool {
        matches!(self.cursor.word(0), "var" | "let" | "const")
    }

    fn declaration_or_expressions(&mut self) -> Option<()> {
        if !self.is_declaration() {
            return self.expressions();
        }
        let scope = if self.cursor.word(0) == "var" { self.function } else { self.names.scope };
        self.cursor.next();
        self.element(scope)?;
        while self.cursor.eat(",") {
            self.element(scope)?;
        }
        Some(())
    }
}
