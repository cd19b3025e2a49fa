//! Files that people already have, rewritten as an environment. Malformed parts are passed on, for the parser to
//! report.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};

use super::environment::KEYS;
use super::{OptionsError, mcp_servers, node_types, read};

type Object = Map<String, Value>;

/// What a `tools/list` result may hold beside its tools and its cursor, as it is sent and as the Python SDK dumps it.
const MCP_RESULT_KEYS: [&str; 7] =
    ["meta", "resultType", "ttlMs", "cacheScope", "result_type", "ttl_ms", "cache_scope"];

/// A reply or a manifest without its tools must not pass for one that lists none.
#[derive(Deserialize)]
struct ToolList {
    #[serde(rename = "tools")]
    _tools: Vec<IgnoredAny>,
}

/// The environment in flowvet's own keys. One that is written in them already comes back as it is.
pub(crate) fn normal_form(value: &Value) -> Result<Value, OptionsError> {
    let mut given = value;
    if value.get("jsonrpc").is_some() {
        if !value["error"].is_null() {
            return Err(OptionsError("environment is a server's reply with an error, and not with its tools".into()));
        }
        given = &value["result"];
        read::<ToolList>("environment.result", given)?;
    }
    let mut normal = Object::new();
    match given {
        Value::Null => {}
        Value::Array(all)
            if all.first().is_some_and(|first| node_types::is_description(|key| first.get(key).is_some())) =>
        {
            normal.insert(node_types::KEY.to_owned(), given.clone());
        }
        Value::Array(tools) => add_tools(&mut normal, tools, true),
        manifest if manifest.get("neurosurfer_version").is_some() => {
            read::<ToolList>("environment", manifest)?;
            add_manifest(&mut normal, items(&manifest["tools"]), &manifest["mcp"]["configured_servers"]);
        }
        Value::Object(keys) => add_keys(&mut normal, keys)?,
        _ => return Err(OptionsError("environment must be an object".into())),
    }
    Ok(Value::Object(normal))
}

fn add_keys(normal: &mut Object, given: &Object) -> Result<(), OptionsError> {
    let is_client_config = ["mcpServers", "servers"].iter().any(|key| given.get(*key).is_some_and(Value::is_object));
    let has_tools = given.contains_key("tools");
    for (key, part) in given {
        match (key.as_str(), part) {
            ("tools", Value::Array(tools)) => add_tools(normal, tools, false),
            ("functions", Value::Array(tools)) => add_tools(normal, tools, true),
            ("mcpServers" | "servers", Value::Object(servers)) => {
                for (name, server) in servers {
                    push(normal, "servers", mcp_servers::of_client(key, name, server)?);
                }
            }
            ("servers", Value::Array(servers)) => {
                list(normal, "servers");
                servers.iter().for_each(|server| push(normal, "servers", mcp_servers::of_list(server)));
            }
            ("nextCursor" | "next_cursor", Value::String(_)) if has_tools => {
                put(normal, "moreTools", &Value::Bool(true));
            }
            ("nextCursor" | "next_cursor" | "functions" | "mcpServers", Value::Null) => {}
            (key, _) if has_tools && MCP_RESULT_KEYS.contains(&key) => {}
            // A client keeps its other settings in the same file, some of them under `tools`.
            (key, _) if is_client_config && (key == "tools" || !KEYS.contains(&key)) => {}
            (key, value) => drop(normal.insert(key.to_owned(), value.clone())),
        }
    }
    // Merged with a list of other tools, a config must not make its servers' tools look missing.
    let has_server = items(normal.get("servers").unwrap_or(&Value::Null)).iter().any(|one| one["enabled"] != false);
    if has_server && normal.get("tools").is_none_or(Value::is_null) {
        put(normal, "moreTools", &Value::Bool(true));
    }
    Ok(())
}

/// `are_functions`: an entry without a `type` may be one of OpenAI's legacy functions.
fn add_tools(normal: &mut Object, tools: &[Value], are_functions: bool) {
    list(normal, "tools");
    for tool in tools {
        let kind = tool["type"].as_str().unwrap_or_default();
        let is_nameless = tool["name"].is_null();
        // These stand for tools that the list does not name one by one.
        if (is_nameless && (kind == "mcp" || kind.contains("toolset")))
            || (kind == "namespace" && tool["tools"].is_array())
        {
            put(normal, "moreTools", &Value::Bool(true));
            continue;
        }
        // Chat Completions nests the definition under the name of its type.
        let definition = if is_nameless && tool[kind].is_object() { &tool[kind] } else { tool };
        let mut tool = definition.clone();
        if let Value::Object(tool) = &mut tool {
            if !matches!(kind, "" | "function" | "custom") {
                let undated = kind.trim_end_matches(|c: char| c == '_' || c.is_ascii_digit());
                put(tool, "name", &undated.into());
            }
            rename(tool, "input_schema", "inputSchema");
            rename(tool, "output_schema", "outputSchema");
            let has_schema = definition["parameters"]["type"] == "object";
            if kind == "function" || (kind.is_empty() && (are_functions || has_schema)) {
                rename(tool, "parameters", "inputSchema");
            }
        }
        push(normal, "tools", tool);
    }
}

/// neurosurfer's manifest names a tool's parameters, but gives neither their types nor which are required.
fn add_manifest(normal: &mut Object, tools: &[Value], servers: &Value) {
    list(normal, "tools");
    for listed in tools {
        let (mut tool, mut schema, mut secret) = (Object::new(), Object::new(), Object::new());
        for key in ["name", "title", "description", "capabilities"] {
            put(&mut tool, key, &listed[key]);
        }
        put(&mut schema, "properties", &each_name(&listed["inputs"], &Object::new()));
        put(&mut tool, "inputSchema", &Value::Object(schema));
        put(&mut tool, "settingsSchema", &listed["settings_schema"]);
        if listed["credential_help"] != "" {
            put(&mut secret, "help", &listed["credential_help"]);
        }
        put(&mut tool, "secretParameters", &each_name(&listed["secret_inputs"], &secret));
        push(normal, "tools", Value::Object(tool));
    }
    for server in items(servers) {
        push(normal, "servers", mcp_servers::of_list(server));
        // A server's tools are listed only while it is connected.
        if server["enabled"] != false {
            put(normal, "moreTools", &Value::Bool(true));
        }
    }
}

fn each_name(names: &Value, entry: &Object) -> Value {
    let mut all = Object::new();
    for name in items(names).iter().filter_map(Value::as_str) {
        all.insert(name.to_owned(), Value::Object(entry.clone()));
    }
    Value::Object(all)
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Sets a key that has no value yet.
fn put(object: &mut Object, key: &str, value: &Value) {
    if !value.is_null() && object.get(key).is_none_or(Value::is_null) {
        object.insert(key.to_owned(), value.clone());
    }
}

fn rename(object: &mut Object, from: &str, to: &str) {
    if let Some(value) = object.shift_remove(from) {
        put(object, to, &value);
    }
}

fn list<'o>(object: &'o mut Object, key: &str) -> Option<&'o mut Vec<Value>> {
    put(object, key, &Value::Array(Vec::new()));
    object.get_mut(key)?.as_array_mut()
}

fn push(object: &mut Object, key: &str, item: Value) {
    if let Some(list) = list(object, key) {
        list.push(item);
    }
}
