//! What a package's own Python says about its functions and answer shapes. It is parsed, and never run.

mod annotations;
mod bindings;
mod folder;
mod models;
mod source;

use serde_json::{Map, Value, json};

use self::bindings::{Binding, Module};
use self::folder::{Folder, Lookup};
use crate::base::text::nearest;
use crate::host::{Callable, Part, split_import};
use crate::{Environment, Package};

/// Those of a module that a misspelled name is compared with.
const COMPARED_DEFINITIONS: usize = 256;

/// An environment with the `callables` and `schemas` that the package's graph names.
///
/// An entry is `null` where reading cannot tell, and left out only where it is proved missing. The host's own entry
/// wins. If the host lists a part, that list alone speaks for modules outside the folder.
///
/// The key `_unread`, which an environment takes as a comment, lists the needed modules that could not be parsed.
pub fn learn(package: &Package, host: &Environment) -> Value {
    let (imports, folder) = (package.imports(), Folder::new(package));
    let mut learned = Map::new();
    for (part, paths) in [(Part::Callables, imports.callables), (Part::Schemas, imports.schemas)] {
        if !paths.is_empty() {
            let entries = paths.iter().filter_map(|path| entry(&folder, host, part, path));
            learned.insert(part.name().to_owned(), Value::Object(entries.collect()));
        }
    }
    let unread = folder.unreadable();
    if !unread.is_empty() {
        learned.insert("_unread".to_owned(), unread.into());
    }
    Value::Object(learned)
}

/// For a name that its module lacks, this is the entry that it may be a slip for, so that the report can suggest it.
fn entry(folder: &Folder, host: &Environment, part: Part, path: &str) -> Option<(String, Value)> {
    if let Some(entry) = hosts_entry(host, part, path) {
        return Some((path.to_owned(), entry));
    }
    let (module_name, name) = split_import(path);
    let lookup = match part {
        Part::Callables if module_name.ends_with(".py") => folder.functions_file(module_name),
        _ => folder.module(module_name),
    };
    let module = match lookup {
        Lookup::Read(module) => module,
        Lookup::Unreadable => return Some((path.to_owned(), Value::Null)),
        Lookup::Outside => return (!host.knows(part)).then(|| (path.to_owned(), Value::Null)),
        Lookup::Missing => return None,
    };
    if module.may_have(name) {
        return Some((path.to_owned(), describe(folder, &module, part, name)));
    }
    let meant = nearest(name, module.definitions().take(COMPARED_DEFINITIONS))?;
    let path = format!("{}{meant}", path.trim().strip_suffix(name)?);
    let entry = hosts_entry(host, part, &path).unwrap_or_else(|| describe(folder, &module, part, meant));
    Some((path, entry))
}

fn hosts_entry(host: &Environment, part: Part, path: &str) -> Option<Value> {
    match part {
        Part::Callables => host.callable(path).map(|known| known.map_or(Value::Null, signature)),
        _ => host.imported_schema(path).map(|schema| schema.value.clone()),
    }
}

fn describe(folder: &Folder, module: &Module, part: Part, name: &str) -> Value {
    match (part, module.binding(name)) {
        (Part::Callables, Some(Binding::Function(callable))) => signature(callable),
        (Part::Schemas, Some(Binding::Class(class))) => models::schema(folder, module, class).unwrap_or_default(),
        _ => Value::Null,
    }
}

fn signature(callable: &Callable) -> Value {
    json!({"parameters": callable.parameters, "required": callable.required, "variadic": callable.variadic})
}
