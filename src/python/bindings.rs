//! What each top-level name of a module stands for once the module has run.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, ExceptHandler, Expr, Pattern, Stmt};

use crate::host::Callable;

pub enum Binding {
    Function(Callable),
    Class(Box<ast::StmtClassDef>),
    /// The absolute dotted name of what was imported.
    Import(String),
    Unknown,
}

#[derive(Default)]
pub struct Module {
    bindings: BTreeMap<String, Binding>,
    /// Bound more than once, so code in the middle of the module may have seen something else.
    rebound: BTreeSet<String>,
    /// It may have names that are not in `bindings`.
    is_open: bool,
}

impl Module {
    pub fn of(path: &str, syntax: ast::ModModule) -> Self {
        let (mut module, mut effects) = (Self::default(), Effects::default());
        for statement in syntax.body {
            effects.visit_stmt(&statement);
            if std::mem::take(&mut effects.imports_all) {
                module.forget_all();
            }
            let certain = certain_bindings(path, statement);
            for (name, _) in &certain {
                effects.bound.remove(name);
            }
            let uncertain = std::mem::take(&mut effects.bound).into_iter().map(|name| (name, Binding::Unknown));
            uncertain.chain(certain).for_each(|(name, binding)| module.bind(name, binding));
        }
        effects.globals.into_iter().for_each(|name| module.bind(name, Binding::Unknown));
        for name in effects.altered {
            module.bindings.entry(name).and_modify(|binding| *binding = Binding::Unknown);
        }
        if effects.is_reflective {
            module.forget_all();
        }
        module.is_open |= module.bindings.contains_key("__getattr__");
        module
    }

    pub fn may_have(&self, name: &str) -> bool {
        self.is_open || self.bindings.contains_key(name)
    }

    pub fn binding(&self, name: &str) -> Option<&Binding> {
        self.bindings.get(name)
    }

    /// The binding, if the name never stood for anything else.
    pub fn only_binding(&self, name: &str) -> Option<&Binding> {
        self.binding(name).filter(|_| !self.rebound.contains(name))
    }

    pub fn definitions(&self) -> impl Iterator<Item = &str> + Clone {
        let own = self.bindings.iter().filter(|(_, binding)| !matches!(binding, Binding::Import(_)));
        own.map(|(name, _)| name.as_str())
    }

    fn bind(&mut self, name: String, binding: Binding) {
        match (self.bindings.get(&name), &binding) {
            (Some(Binding::Import(earlier)), Binding::Import(later)) if earlier == later => {}
            (Some(_), _) => self.rebound.extend([name.clone()]),
            (None, _) => {}
        }
        self.bindings.insert(name, binding);
    }

    fn forget_all(&mut self) {
        self.is_open = true;
        self.rebound.extend(std::mem::take(&mut self.bindings).into_keys());
    }
}

fn certain_bindings(path: &str, statement: Stmt) -> Vec<(String, Binding)> {
    let lambda = |target: &Expr, value: &Expr| {
        let callable = signature(value.as_lambda_expr()?.parameters.as_deref());
        Some((target.as_name_expr()?.id.to_string(), Binding::Function(callable)))
    };
    match statement {
        Stmt::FunctionDef(function) if function.decorator_list.is_empty() => {
            vec![(function.name.to_string(), Binding::Function(signature(Some(&function.parameters))))]
        }
        Stmt::ClassDef(class) if class.decorator_list.is_empty() => {
            vec![(class.name.to_string(), Binding::Class(Box::new(class)))]
        }
        Stmt::Assign(assign) => assign.targets.iter().filter_map(|target| lambda(target, &assign.value)).collect(),
        Stmt::AnnAssign(assign) => assign.value.iter().filter_map(|value| lambda(&assign.target, value)).collect(),
        Stmt::Import(import) => {
            let target =
                |alias: &ast::Alias| if alias.asname.is_some() { alias.name.to_string() } else { bound_by(alias) };
            import.names.iter().map(|alias| (bound_by(alias), Binding::Import(target(alias)))).collect()
        }
        Stmt::ImportFrom(import) => {
            let mut from: Vec<_> = path.split('/').collect();
            from.truncate(if import.level == 0 { 0 } else { from.len().saturating_sub(import.level as usize) });
            from.extend(import.module.as_ref().map(ast::Identifier::as_str));
            let from = from.join(".");
            import
                .names
                .iter()
                .map(|alias| (bound_by(alias), Binding::Import(format!("{from}.{}", alias.name))))
                .collect()
        }
        _ => Vec::new(),
    }
}

fn bound_by(alias: &ast::Alias) -> String {
    alias.asname.as_ref().unwrap_or(&alias.name).as_str().split('.').next().unwrap_or_default().to_owned()
}

/// A step's function is called with keywords only, which reach neither `*args` nor a positional-only parameter.
fn signature(parameters: Option<&ast::Parameters>) -> Callable {
    let named = || parameters.into_iter().flat_map(|all| all.args.iter().chain(&all.kwonlyargs));
    let name = |one: &ast::ParameterWithDefault| one.parameter.name.to_string();
    Callable {
        parameters: named().map(name).collect(),
        required: named().filter(|one| one.default.is_none()).map(name).collect(),
        variadic: parameters.is_some_and(|all| all.kwarg.is_some()),
    }
}

/// Everything that statements may do to the module's names.
#[derive(Default)]
struct Effects {
    /// Inside a function or a class, where a binding is not the module's.
    is_nested: bool,
    bound: BTreeSet<String>,
    imports_all: bool,
    /// Declared `global`, and so bound at a time that is not known.
    globals: BTreeSet<String>,
    /// Given an attribute from outside their definition.
    altered: BTreeSet<String>,
    /// The module can reach its own namespace, as through `globals()` or `sys.modules[__name__]`.
    is_reflective: bool,
}

impl Effects {
    fn bind(&mut self, name: &str) {
        if !self.is_nested {
            self.bound.insert(name.to_owned());
        }
    }

    fn alter(&mut self, mut object: &Expr) {
        while let Expr::Attribute(ast::ExprAttribute { value, .. })
        | Expr::Subscript(ast::ExprSubscript { value, .. }) = object
        {
            object = value;
        }
        self.altered.extend(object.as_name_expr().map(|name| name.id.to_string()));
    }
}

impl<'a> Visitor<'a> for Effects {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(ast::StmtFunctionDef { name, .. }) | Stmt::ClassDef(ast::StmtClassDef { name, .. }) => {
                self.bind(name.as_str());
                let was_nested = std::mem::replace(&mut self.is_nested, true);
                visitor::walk_stmt(self, statement);
                self.is_nested = was_nested;
            }
            Stmt::Global(global) => self.globals.extend(global.names.iter().map(ToString::to_string)),
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_alias(&mut self, alias: &'a ast::Alias) {
        self.imports_all |= alias.name.as_str() == "*";
        self.bind(&bound_by(alias));
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Name(name) if !name.ctx.is_load() => self.bind(name.id.as_str()),
            Expr::Name(name) => {
                self.is_reflective |= match name.id.as_str() {
                    "globals" | "exec" => true,
                    "locals" | "vars" | "eval" => !self.is_nested,
                    _ => false,
                };
            }
            Expr::Attribute(attribute) if !attribute.ctx.is_load() => self.alter(expression),
            Expr::Subscript(subscript) if !subscript.ctx.is_load() => self.alter(expression),
            Expr::Attribute(attribute) => {
                self.is_reflective |= attribute.attr.as_str() == "modules" && is_named(&attribute.value, "sys");
            }
            Expr::Subscript(subscript) => self.is_reflective |= is_named(&subscript.slice, "__name__"),
            Expr::Call(call) => match (last_name(&call.func), call.arguments.args.first()) {
                (Some("setattr"), Some(object)) => self.alter(object),
                (Some("import_module" | "__import__"), Some(name)) => self.is_reflective |= is_named(name, "__name__"),
                _ => {}
            },
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }

    fn visit_except_handler(&mut self, handler: &'a ExceptHandler) {
        let ExceptHandler::ExceptHandler(clause) = handler;
        clause.name.iter().for_each(|name| self.bind(name.as_str()));
        visitor::walk_except_handler(self, handler);
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        if let Pattern::MatchAs(ast::PatternMatchAs { name: Some(name), .. }) = pattern {
            self.bind(name.as_str());
        }
        visitor::walk_pattern(self, pattern);
    }
}

/// Whether it is `name` or `something.name`.
pub fn is_named(expression: &Expr, name: &str) -> bool {
    last_name(expression) == Some(name)
}

pub fn last_name(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Name(name) => Some(name.id.as_str()),
        Expr::Attribute(attribute) => Some(attribute.attr.as_str()),
        _ => None,
    }
}
