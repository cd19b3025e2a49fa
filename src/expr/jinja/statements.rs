//! The `{% %}` tags: what each binds, and how far that is seen.

use super::Walker;
use crate::document::Span;
use crate::expr::cursor::TokenKind;
use crate::expr::free_path::Scope;

/// A statement that awaits its end tag.
pub(super) struct Block<'t> {
    pub keyword: &'t str,
    pub opener: Span,
    outer: Scope,
    /// The names that an `if` and its `elif`s ask about.
    tested: Vec<&'t str>,
}

impl<'t> Walker<'t> {
    /// `keyword` is known even if the tag has no tokens, so that a half-typed one still meets its end tag.
    pub(super) fn statement(&mut self, keyword: &'t str) -> Option<()> {
        self.cursor.next();
        match keyword {
            "if" | "elif" => self.branch(keyword),
            "else" => {
                if self.blocks.last()?.keyword == "for" {
                    self.close("for");
                    self.open("for");
                }
                Some(())
            }
            "for" => self.for_loop(),
            "set" => self.assignment(),
            "with" => self.with(),
            "macro" | "call" => self.function(keyword),
            "import" | "from" | "include" | "extends" => self.import(),
            "do" | "print" => self.expressions(),
            "break" | "continue" => Some(()),
            "filter" => {
                self.open(keyword);
                self.filter().and_then(|_| self.filters())
            }
            "autoescape" => {
                self.open(keyword);
                self.expression()
            }
            "block" => {
                self.open(keyword);
                self.bind_all(&["super"], 0);
                self.skip_words()
            }
            _ => self.close(keyword.strip_prefix("end")?).and_then(|()| self.skip_words()),
        }
    }

    /// All but an `if` have a scope of their own.
    fn open(&mut self, keyword: &'t str) {
        let outer = if keyword == "if" { self.names.scope } else { self.names.enter() };
        self.blocks.push(Block { keyword, opener: self.opener, outer, tested: Vec::new() });
    }

    /// With those inside it that were left open.
    fn close(&mut self, keyword: &str) -> Option<()> {
        let at = self.blocks.iter().rposition(|block| block.keyword == keyword)?;
        self.names.scope = self.blocks[at].outer;
        self.left_open = self.left_open.or(self.blocks.get(at + 1).map(|inner| inner.opener));
        for name in self.blocks.drain(at..).flat_map(|block| block.tested) {
            self.guards.entry(name).and_modify(|count| *count -= 1);
        }
        Some(())
    }

    fn bind_all(&mut self, names: &[&'t str], from: u32) {
        names.iter().for_each(|name| self.names.bind(self.names.scope, name, from));
    }

    fn skip_words(&mut self) -> Option<()> {
        while self.cursor.take(TokenKind::Name).is_some() {}
        Some(())
    }

    fn filters(&mut self) -> Option<()> {
        while self.cursor.eat("|") {
            self.filter()?;
        }
        Some(())
    }

    fn name(&mut self) -> Option<&'t str> {
        let name = Some(self.cursor.word(0)).filter(|_| self.is_variable())?;
        self.cursor.next().map(|_| name)
    }

    /// One name, or several to unpack into.
    fn targets(&mut self) -> Option<Vec<&'t str>> {
        let mut names = Vec::new();
        loop {
            while self.cursor.eat("(") {}
            names.push(self.name()?);
            while self.cursor.eat(")") {}
            if !self.cursor.eat(",") {
                return Some(names);
            }
        }
    }

    fn branch(&mut self, keyword: &'t str) -> Option<()> {
        if keyword == "if" {
            self.open(keyword);
        }
        let walked = self.condition(Self::expressions);
        self.guard_block()?;
        walked
    }

    /// What the tag has asked about is guarded up to the end of the innermost block.
    fn guard_block(&mut self) -> Option<()> {
        self.blocks.last_mut()?.tested.extend(&self.tested);
        self.tested.iter().for_each(|name| *self.guards.entry(name).or_default() += 1);
        Some(())
    }

    fn for_loop(&mut self) -> Option<()> {
        let targets = self.targets();
        let mut walked = self.cursor.expect("in").and_then(|()| self.operations());
        while walked.is_some() && self.cursor.eat(",") {
            walked = self.operations();
        }
        self.open("for");
        self.bind_all(&targets?, 0);
        self.bind_all(&["loop"], 0);
        if self.cursor.eat("if") {
            self.condition(Self::expression).and_then(|()| self.guard_block())?;
        }
        self.cursor.eat("recursive");
        walked
    }

    fn assignment(&mut self) -> Option<()> {
        let mut targets = Vec::new();
        if self.cursor.word(1) == "." {
            // The field of a namespace is made, and need not be there.
            self.names.read(self.cursor.take(TokenKind::Name)?.span);
            self.cursor.next().and_then(|_| self.cursor.take(TokenKind::Name))?;
        } else {
            targets = self.targets()?;
        }
        let has_value = self.cursor.eat("=");
        if has_value { self.expressions() } else { self.filters() }?;
        self.bind_all(&targets, self.cursor.end());
        if !has_value && self.cursor.is_at_end() {
            self.open("set");
        }
        Some(())
    }

    /// The values do not see each other's names.
    fn with(&mut self) -> Option<()> {
        let mut targets = Vec::new();
        let mut assign = || {
            while !self.cursor.is_at_end() {
                targets.extend(self.targets()?);
                self.cursor.expect("=").and_then(|()| self.expression())?;
                self.cursor.eat(",");
            }
            Some(())
        };
        let walked = assign();
        self.open("with");
        self.bind_all(&targets, 0);
        walked
    }

    /// A macro, or the body that a `call` hands to one.
    fn function(&mut self, keyword: &'t str) -> Option<()> {
        let outer = self.names.scope;
        self.open(keyword);
        self.bind_all(&["caller", "varargs", "kwargs"], 0);
        if keyword == "macro" {
            let name = self.name()?;
            self.names.bind(outer, name, 0);
        }
        if self.cursor.eat("(") {
            self.list(")", |walker| {
                let name = walker.name()?;
                walker.bind_all(&[name], 0);
                if walker.cursor.eat("=") { walker.expression() } else { Some(()) }
            })?;
        }
        if keyword == "macro" {
            return Some(());
        }
        let inner = std::mem::replace(&mut self.names.scope, outer);
        let walked = self.expression();
        self.names.scope = inner;
        walked
    }

    /// The name of another template, and what is taken from it.
    fn import(&mut self) -> Option<()> {
        self.expression()?;
        let mut has_name = self.cursor.eat("as") || self.cursor.eat("import");
        while has_name {
            let name = self.name()?;
            let name = if self.cursor.eat("as") { self.name()? } else { name };
            self.bind_all(&[name], self.cursor.end());
            has_name = self.cursor.eat(",") && self.cursor.word(1) != "context" && !self.cursor.is_at_end();
        }
        self.skip_words()
    }
}
