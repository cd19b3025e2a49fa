//! A field's annotation as JSON Schema. Whatever is not certain is `{}`, which allows every read.

use ruff_python_ast::{Expr, Operator, Stmt, StmtClassDef};
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::bindings::{Binding, Module, is_named, last_name};
use super::models::{Model, Reader, text};

/// Where the names in a class's annotations are looked up.
pub struct Scope<'m> {
    module: &'m Module,
    /// The class's own names, which hide the module's.
    members: FxHashSet<&'m str>,
}

impl<'m> Scope<'m> {
    pub fn new(module: &'m Module, class: &'m StmtClassDef) -> Self {
        let members = class.body.iter().filter_map(|member| match member {
            Stmt::ClassDef(inner) => Some(inner.name.as_str()),
            Stmt::Assign(assign) => last_name(assign.targets.first()?),
            Stmt::AnnAssign(field) => field.value.as_ref().and(last_name(&field.target)),
            _ => None,
        });
        Self { module, members: members.collect() }
    }

    /// A dotted name, or a forward reference to one.
    fn name(&self, annotation: &Expr) -> Option<String> {
        let name = text(annotation).map(str::to_owned).or_else(|| dotted_name(annotation))?;
        (!self.members.contains(name.split('.').next()?)).then_some(name)
    }

    /// The plain name of a built-in, or of something from `typing`.
    fn standard_name(&self, name: &str) -> Option<String> {
        if !self.module.may_have(name.split('.').next()?) {
            return Some(name.to_owned());
        }
        let imported = imported_name(self.module, name)?;
        let (home, name) = imported.split_once('.')?;
        matches!(home, "typing" | "typing_extensions").then(|| name.to_owned())
    }
}

pub fn field(reader: &mut Reader, scope: &Scope, annotation: &Expr, default: Option<&Expr>) -> Value {
    let schema = schema(reader, scope, annotation);
    // pydantic does not check a default against the annotation.
    let is_none = |default: &Expr| match default {
        Expr::Call(call) => call.arguments.find_argument_value("default", 0).is_some_and(Expr::is_none_literal_expr),
        _ => default.is_none_literal_expr(),
    };
    if schema.get("type").is_some() && default.is_some_and(is_none) { nullable(schema) } else { schema }
}

fn schema(reader: &mut Reader, scope: &Scope, annotation: &Expr) -> Value {
    let certain = reader.deeper(|reader| match annotation {
        Expr::NoneLiteral(_) => Some(json!({"type": "null"})),
        Expr::BinOp(union) if union.op == Operator::BitOr => {
            Some(json!({"anyOf": [schema(reader, scope, &union.left), schema(reader, scope, &union.right)]}))
        }
        Expr::Subscript(subscript) => {
            let arguments =
                subscript.slice.as_tuple_expr().map_or(std::slice::from_ref(&*subscript.slice), |all| &all.elts);
            generic(reader, scope, &scope.standard_name(&scope.name(&subscript.value)?)?, arguments)
        }
        _ => {
            let name = scope.name(annotation)?;
            match scope.standard_name(&name) {
                Some(standard) => plain(&standard),
                None => reader.model_named(scope.module, &name).map(Model::into_schema),
            }
        }
    });
    certain.unwrap_or_else(|| json!({}))
}

fn generic(reader: &mut Reader, scope: &Scope, name: &str, arguments: &[Expr]) -> Option<Value> {
    let is_field = |note: &Expr| note.as_call_expr().is_some_and(|call| is_named(&call.func, "Field"));
    match (name, arguments) {
        ("list" | "List", [item]) => Some(json!({"type": "array", "items": schema(reader, scope, item)})),
        ("dict" | "Dict", _) => plain(name),
        ("Optional", [inner]) => Some(nullable(schema(reader, scope, inner))),
        ("Union", _) => {
            Some(json!({"anyOf": arguments.iter().map(|one| schema(reader, scope, one)).collect::<Value>()}))
        }
        ("Literal", [_, ..]) => {
            Some(json!({"type": "string", "enum": arguments.iter().map(text).collect::<Option<Vec<_>>>()?}))
        }
        // Any other note may be a validator.
        ("Annotated", [inner, notes @ ..]) if notes.iter().all(is_field) => {
            Some(field(reader, scope, inner, notes.last()))
        }
        _ => None,
    }
}

fn plain(name: &str) -> Option<Value> {
    let kind = match name {
        "str" => "string",
        "int" => "integer",
        "float" => "number",
        "bool" => "boolean",
        "list" | "List" => "array",
        "dict" | "Dict" => "object",
        _ => return None,
    };
    Some(json!({"type": kind}))
}

fn nullable(schema: Value) -> Value {
    json!({"anyOf": [schema, {"type": "null"}]})
}

pub fn dotted_name(expression: &Expr) -> Option<String> {
    match expression {
        Expr::Name(name) => Some(name.id.to_string()),
        Expr::Attribute(attribute) => Some(format!("{}.{}", dotted_name(&attribute.value)?, attribute.attr)),
        _ => None,
    }
}

/// The absolute name for a dotted one that starts with an import.
pub fn imported_name(module: &Module, name: &str) -> Option<String> {
    let (first, rest) = name.split_at(name.find('.').unwrap_or(name.len()));
    let Binding::Import(target) = module.only_binding(first)? else { return None };
    Some(format!("{target}{rest}"))
}
