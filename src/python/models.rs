//! A pydantic class as JSON Schema. Listing `properties` says that nothing else can be read, so a class that may
//! have more has no schema at all.

use ruff_python_ast::{Expr, Stmt, StmtClassDef};
use serde_json::{Map, Value, json};

use super::annotations::{self, Scope};
use super::bindings::{Binding, Module, is_named, last_name};
use super::folder::{Folder, Lookup};

type Fields = Map<String, Value>;

/// Classes, annotations and imports inside each other. This also ends a model that contains itself.
const DEPTH: usize = 16;
/// Statements and annotations read for one schema, since models that share parts unfold exponentially.
const STEPS: usize = 5_000;

pub fn schema(folder: &Folder, module: &Module, class: &StmtClassDef) -> Option<Value> {
    Reader { folder, depth: 0, steps: 0, unfolding: Vec::new() }.model(module, class).map(Model::into_schema)
}

#[derive(Default)]
pub struct Model {
    fields: Fields,
    /// A validator may put anything into a field, in subclasses too.
    has_validators: bool,
}

impl Model {
    pub fn into_schema(mut self) -> Value {
        if self.has_validators {
            self.fields.values_mut().for_each(|field| *field = json!({}));
        }
        json!({"type": "object", "properties": self.fields})
    }
}

pub struct Reader<'f> {
    folder: &'f Folder<'f>,
    depth: usize,
    steps: usize,
    unfolding: Vec<*const StmtClassDef>,
}

impl Reader<'_> {
    /// Gives up at the bounds.
    pub fn deeper<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.steps += 1;
        if self.depth == DEPTH || self.steps > STEPS {
            return None;
        }
        self.depth += 1;
        let found = read(self);
        self.depth -= 1;
        found
    }

    /// The model that a dotted name stands for in a module, following imports within the folder.
    pub fn model_named(&mut self, module: &Module, name: &str) -> Option<Model> {
        if let Some(Binding::Class(class)) = module.only_binding(name) {
            return self.model(module, class);
        }
        let imported = annotations::imported_name(module, name)?;
        if matches!(imported.as_str(), "pydantic.BaseModel" | "pydantic.main.BaseModel") {
            return Some(Model::default());
        }
        let (home, name) = imported.rsplit_once('.')?;
        let Lookup::Read(home) = self.folder.module(home) else { return None };
        self.deeper(|reader| reader.model_named(&home, name))
    }

    fn model(&mut self, module: &Module, class: &StmtClassDef) -> Option<Model> {
        if self.unfolding.contains(&std::ptr::from_ref(class)) || class.type_params.is_some() {
            return None;
        }
        self.unfolding.push(class);
        let model = self.deeper(|reader| {
            let (mut model, scope) = (reader.inherited(module, class)?, Scope::new(module, class));
            class.body.iter().try_for_each(|member| reader.add_member(&mut model, &scope, member))?;
            Some(model)
        });
        self.unfolding.pop();
        model
    }

    fn inherited(&mut self, module: &Module, class: &StmtClassDef) -> Option<Model> {
        let header = class.arguments.as_ref().filter(|header| !header.args.is_empty())?;
        header.keywords.iter().try_for_each(|one| keeps_closed(one.arg.as_ref()?.as_str(), &one.value))?;
        let mut model = Model::default();
        for base in &header.args {
            let base = self.model_named(module, &annotations::dotted_name(base)?)?;
            model.has_validators |= base.has_validators;
            for (name, field) in base.fields {
                // Where bases disagree, the order of resolution decides, and that is not worked out.
                let agrees = model.fields.get(&name).is_none_or(|known| *known == field);
                model.fields.insert(name, if agrees { field } else { json!({}) });
            }
        }
        Some(model)
    }

    /// `None` if the member may give the class attributes that cannot be listed.
    fn add_member(&mut self, model: &mut Model, scope: &Scope, member: &Stmt) -> Option<()> {
        self.steps += 1;
        let (name, schema) = match member {
            _ if self.steps > STEPS => return None,
            Stmt::Pass(_) => return Some(()),
            Stmt::Expr(line) => return line.value.is_literal_expr().then_some(()),
            Stmt::AnnAssign(field) if is_named(&field.target, "model_config") => {
                return settings(field.value.as_ref()?);
            }
            Stmt::AnnAssign(field) if field.value.as_deref().is_some_and(has_alias) => return None,
            Stmt::AnnAssign(field) => {
                (last_name(&field.target)?, annotations::field(self, scope, &field.annotation, field.value.as_deref()))
            }
            Stmt::Assign(assign) => match &assign.targets[..] {
                [target] if is_named(target, "model_config") => return settings(&assign.value),
                [target] => {
                    model.has_validators |= assign.value.is_call_expr();
                    (last_name(target)?, json!({}))
                }
                _ => return None,
            },
            Stmt::ClassDef(config) if config.name.as_str() == "Config" => return legacy_settings(config),
            Stmt::ClassDef(inner) => (inner.name.as_str(), json!({})),
            Stmt::FunctionDef(method) => {
                let is_validator = method.decorator_list.iter().any(|decorator| {
                    let callee = decorator.expression.as_call_expr().map_or(&decorator.expression, |call| &call.func);
                    last_name(callee).is_some_and(|name| name.ends_with("validator"))
                });
                model.has_validators |= is_validator;
                match method.name.as_str() {
                    "__str__" | "__repr__" => return Some(()),
                    "model_post_init" => return None,
                    name if is_validator && !name.starts_with("__") => return Some(()),
                    name => (name, json!({})),
                }
            }
            _ => return None,
        };
        model.fields.insert(name.to_owned(), schema);
        (!name.starts_with("__")).then_some(())
    }
}

fn has_alias(default: &Expr) -> bool {
    let mut keywords = default.as_call_expr().into_iter().flat_map(|call| &call.arguments.keywords);
    keywords.any(|keyword| keyword.arg.as_ref().is_none_or(|name| name.as_str().contains("alias")))
}

fn settings(config: &Expr) -> Option<()> {
    match config {
        Expr::Call(call)
            if call.arguments.args.is_empty() && matches!(last_name(&call.func)?, "ConfigDict" | "dict") =>
        {
            call.arguments.keywords.iter().try_for_each(|one| keeps_closed(one.arg.as_ref()?.as_str(), &one.value))
        }
        Expr::Dict(dict) => dict.items.iter().try_for_each(|item| keeps_closed(text(item.key.as_ref()?)?, &item.value)),
        _ => None,
    }
}

fn legacy_settings(config: &StmtClassDef) -> Option<()> {
    config.arguments.is_none().then_some(())?;
    config.body.iter().try_for_each(|line| match line {
        Stmt::Assign(one) => one.targets.iter().try_for_each(|name| keeps_closed(last_name(name)?, &one.value)),
        Stmt::Expr(_) | Stmt::Pass(_) => Some(()),
        _ => None,
    })
}

fn keeps_closed(setting: &str, value: &Expr) -> Option<()> {
    match setting {
        "extra" => matches!(text(value)?, "forbid" | "ignore").then_some(()),
        "metaclass" | "alias_generator" | "fields" => None,
        _ => Some(()),
    }
}

pub fn text(expression: &Expr) -> Option<&str> {
    Some(expression.as_string_literal_expr()?.value.to_str())
}
