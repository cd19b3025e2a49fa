//! The MCP servers of a client's config or of neurosurfer's, rewritten as an environment's `servers`.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{OptionsError, read};
use crate::base::text::excerpt;
use crate::expr::placeholder::dollar_names;

/// The fields beside `env` in which a client fills in variables.
const FILLED_IN: [&str; 9] = ["command", "args", "cwd", "envFile", "url", "httpUrl", "serverUrl", "headers", "auth"];

/// What VS Code, Cursor, Gemini CLI and Claude Code fill in by themselves.
const CLIENT_VARIABLES: [&str; 24] = [
    "userHome",
    "workspaceFolder",
    "workspaceFolderBasename",
    "workspaceRoot",
    "workspacePath",
    "extensionPath",
    "file",
    "fileWorkspaceFolder",
    "relativeFile",
    "relativeFileDirname",
    "fileBasename",
    "fileBasenameNoExtension",
    "fileExtname",
    "fileDirname",
    "fileDirnameBasename",
    "cwd",
    "lineNumber",
    "columnNumber",
    "selectedText",
    "execPath",
    "defaultBuildTask",
    "pathSeparator",
    "CLAUDE_PLUGIN_ROOT",
    "CLAUDE_PLUGIN_DATA",
];

#[derive(Deserialize)]
struct OwnVariables {
    #[serde(default)]
    env: Map<String, Value>,
}

/// Of its settings only the names that they ask for are kept.
pub(super) fn of_client(table: &str, name: &str, listed: &Value) -> Result<Value, OptionsError> {
    let own: OwnVariables = read(&format!("environment.{table}.{}", excerpt(name)), listed)?;
    let mut asked = Map::new();
    for text in texts(&listed["env"]) {
        ask(&mut asked, text, |_| false);
    }
    for text in FILLED_IN.into_iter().flat_map(|field| texts(&listed[field])) {
        // A shell or a proxy in `args` reads the server's own variables.
        ask(&mut asked, text, |name| own.env.contains_key(name));
    }
    let enabled = listed["disabled"] != true && listed["enabled"] != false;
    Ok(json!({ "name": name, "enabled": enabled, "config": { "env": asked } }))
}

/// neurosurfer keeps `env` and `headers` beside the name, and fills in variables nowhere else.
pub(super) fn of_list(listed: &Value) -> Value {
    let mut server = listed.clone();
    let Value::Object(fields) = &mut server else { return server };
    for table in ["env", "headers"] {
        let Some(settings) = fields.shift_remove(table) else { continue };
        let config = fields.entry("config").or_insert(Value::Null);
        if config.is_null() || config.is_object() {
            config[table] = settings;
        }
    }
    server
}

fn ask(asked: &mut Map<String, Value>, text: &str, is_own: impl Fn(&str) -> bool) {
    let bare = names_in(text).filter(|name| !CLIENT_VARIABLES.contains(name) && !is_own(name));
    let prefixed = text.split("${env:").skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    asked.extend(bare.chain(prefixed).map(|name| (name.to_owned(), format!("${{{name}}}").into())));
}

fn names_in(text: &str) -> impl Iterator<Item = &str> {
    dollar_names(text).map(|name| &text[name.range()])
}

fn texts(setting: &Value) -> Vec<&str> {
    match setting {
        Value::Array(items) => items.iter().filter_map(Value::as_str).collect(),
        Value::Object(table) => table.values().filter_map(Value::as_str).collect(),
        _ => setting.as_str().into_iter().collect(),
    }
}
