//! A host's own options, which those of its callers may tighten but not loosen.

use crate::formats::readers;
use crate::host::{Environment, Thresholds};
use crate::rules::{self, Level};
use crate::settings::Config;
use crate::settings::Options;
use crate::workflow::Severity;

/// The least that a host demands of other people's workflows, whatever options come with them.
///
/// ```
/// use flowvet::{Config, Environment, Options, Policy};
///
/// let mut own = Options::default();
/// own.environment = Environment::parse("tools: []")?;
/// let policy = Policy::new(own);
///
/// let mut asked = Options::default();
/// asked.config = Config::parse("rules: {missing-tool: off}")?;
/// let (options, ignored) = policy.apply(asked);
/// assert_eq!(ignored, ["config.rules.missing-tool"]);
///
/// let workflow = "{name: news, nodes: [{id: find, goal: Find news., tools: [search]}], outputs: [find]}";
/// assert!(!flowvet::validate(workflow, &options).ok);
/// # Ok::<(), flowvet::OptionsError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Policy {
    own: Options,
}

impl Policy {
    /// Suppressions written in a workflow count only if the config was read with `inlineIgnores: true` in it.
    /// Where the environment declares a canvas's kinds, a node's own description counts only with `descriptions: true`.
    pub fn new(mut own: Options) -> Self {
        own.config.inline_ignores &= own.config.states_inline_ignores;
        own.environment.distrust_descriptions();
        Self { own }
    }

    /// The options to judge by for a caller who brings none.
    pub fn options(&self) -> &Options {
        &self.own
    }

    /// The options to judge by, and the keys of `asked` that were ignored.
    ///
    /// A caller may supply the parts of the environment that the host left unknown, add custom rules, raise severities,
    /// allow fewer formats, turn inline suppressions off and name the file. All else is the host's.
    pub fn apply(&self, asked: Options) -> (Options, Vec<String>) {
        let mut ignored = Vec::new();
        let environment = completed(&self.own.environment, asked.environment, &mut ignored);
        let config = tightened(&self.own.config, asked.config, &mut ignored);
        // A workflow could pass as one format and then be run as the other.
        if asked.format.is_some() && asked.format != self.own.format {
            ignored.push("format".to_owned());
        }
        (Options { environment, config, format: self.own.format, ..asked }, ignored)
    }
}

fn completed(own: &Environment, mut asked: Environment, ignored: &mut Vec<String>) -> Environment {
    let mut is_pinned = |part: &str, is_known: bool, is_asked: bool| {
        ignored.extend((is_known && is_asked).then(|| format!("environment.{part}")));
        is_known
    };
    // Naming servers sets `moreTools` implicitly, so the caller did not ask for that.
    let asks_for_more = asked.more_tools && asked.servers.is_empty();
    if is_pinned("tools", own.tools.is_some(), asked.tools.is_some() || asks_for_more) {
        (asked.tools, asked.more_tools) = (own.tools.clone(), own.more_tools);
    }
    if is_pinned("providers", own.providers.is_some(), asked.providers.is_some()) {
        asked.providers = own.providers.clone();
    }
    if is_pinned("models", own.models.is_some(), asked.models.is_some()) {
        asked.models = own.models.clone();
    }
    if is_pinned("schemas", own.schemas.is_some(), asked.schemas.is_some()) {
        asked.schemas = own.schemas.clone();
    }
    if is_pinned("callables", own.callables.is_some(), asked.callables.is_some()) {
        asked.callables = own.callables.clone();
    }
    if is_pinned("config", own.config.is_some(), asked.config.is_some()) {
        asked.config = own.config.clone();
    }
    if is_pinned("canvas", own.canvas.is_some(), asked.canvas.is_some()) {
        asked.canvas = own.canvas.clone();
    }
    if is_pinned("nodeTypes", own.node_types.is_some(), asked.node_types.is_some()) {
        asked.node_types = own.node_types.clone();
    }
    if is_pinned("servers", own.states_servers, asked.states_servers) {
        (asked.servers, asked.states_servers) = (own.servers.clone(), true);
    }
    if is_pinned("values", own.states_values, asked.states_values) {
        (asked.values, asked.states_values) = (own.values.clone(), true);
    }
    asked
}

fn tightened(own: &Config, asked: Config, ignored: &mut Vec<String>) -> Config {
    let mut config = own.clone();
    for rule in asked.custom {
        match own.custom.iter().any(|known| known.id == rule.id) {
            true => ignored.push("config.custom".to_owned()),
            false => config.custom.push(rule),
        }
    }
    for (id, wanted) in asked.severities {
        if is_as_grave(wanted, gravest(own, &id)) {
            config.severities.retain(|(known, _)| *known != id);
            config.severities.push((id, wanted));
        } else {
            ignored.push(format!("config.rules.{id}"));
        }
    }
    if !asked.ignore.is_empty() {
        ignored.push("config.ignore".to_owned());
    }
    // Suppressions that are not read cannot be found unused, so even turning them off could let a workflow through.
    if !asked.inline_ignores && gravest(own, "unused-suppression") != Some(Severity::Error) {
        config.inline_ignores = false;
    }
    if (asked.states_inline_ignores || !asked.inline_ignores) && asked.inline_ignores != config.inline_ignores {
        ignored.push("config.inlineIgnores".to_owned());
    }
    if let Some(mut formats) = asked.formats {
        let count = formats.len();
        formats.retain(|format| own.formats.as_ref().is_none_or(|allowed| allowed.contains(format)));
        ignored.extend((formats.len() < count).then(|| "config.formats".to_owned()));
        config.formats = Some(formats).filter(|formats| !formats.is_empty()).or(config.formats);
    }
    // No change of a threshold is stricter: a wider "stable" accepts more "flat", and a narrower one more "rose".
    if asked.claims != Thresholds::default() && asked.claims != own.claims {
        ignored.push("config.claims".to_owned());
    }
    config
}

/// The worst that the rule can say under this config, in any format. `None` is off.
fn gravest(config: &Config, id: &str) -> Option<Severity> {
    match config.severities.iter().find(|(known, _)| *known == id) {
        Some(&(_, chosen)) => chosen,
        None if let Some(rule) = config.custom.iter().find(|rule| *rule.id == *id) => Some(rule.severity),
        None if readers().any(|(_, reader)| reader.dialect().severity_of(id) == Some(Some(Severity::Error))) => {
            Some(Severity::Error)
        }
        None => rules::all().find(|rule| rule.id == id && rule.level != Level::OptIn).map(|rule| rule.level.severity()),
    }
}

fn is_as_grave(wanted: Option<Severity>, floor: Option<Severity>) -> bool {
    floor.is_none_or(|floor| wanted.is_some_and(|wanted| wanted <= floor))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn applied(own: Value, asked: Value) -> (Options, Vec<String>) {
        Policy::new(Options::from_value(&own).unwrap()).apply(Options::from_value(&asked).unwrap())
    }

    #[test]
    fn a_severity_can_only_rise() {
        let cases = [
            (json!({}), "unused-result", "error", true),
            (json!({}), "missing-tool", "warning", false),
            (json!({}), "unused-result", "off", false),
            (json!({}), "engine-refuses", "warning", true),
            // A warning in a graph, but an error in blocks.
            (json!({}), "conflicting-writes", "warning", false),
            (json!({ "missing-tool": "off" }), "missing-tool", "info", true),
            (json!({ "unused-result": "error" }), "unused-result", "warning", false),
        ];
        for (own, id, wanted, is_taken) in cases {
            let (options, ignored) =
                applied(json!({ "config": { "rules": own } }), json!({ "config": { "rules": { id: wanted } } }));
            assert_eq!(ignored.is_empty(), is_taken, "{id}: {wanted}");
            assert_eq!(
                gravest(&options.config, id) == serde_json::from_value(wanted.into()).ok(),
                is_taken,
                "{id}: {wanted}"
            );
        }
    }

    #[test]
    fn a_part_that_is_known_to_be_empty_stays_empty() {
        let empty = json!({ "environment": {
            "tools": [], "providers": [], "models": [], "schemas": {}, "callables": {}, "config": {}, "servers": [], "values": {},
        } });
        let full = json!({ "environment": {
            "tools": [{ "name": "t" }], "providers": ["p"], "models": ["m"], "schemas": { "s": {} }, "callables": { "a:b": null },
            "config": { "type": "object" }, "servers": [{ "name": "s" }], "values": { "V": true },
        } });
        let spelled = |options: Options| format!("{:?}", options.environment);
        let (options, ignored) = applied(empty.clone(), full.clone());
        assert_eq!((spelled(options), ignored.len()), (spelled(Options::from_value(&empty).unwrap()), 8));
        let (options, ignored) = applied(json!({}), full.clone());
        assert_eq!((spelled(options), ignored.len()), (spelled(Options::from_value(&full).unwrap()), 0));
    }

    #[test]
    fn a_nodes_own_description_needs_the_word_of_a_host_that_has_kinds() {
        let flow = r#"{"nodes": [{"id": "a", "type": "llm", "data": {}, "flowvet": {"data": true}}], "edges": []}"#;
        let passes = |descriptions: Option<bool>| {
            let kinds = json!({ "llm": { "data": { "required": ["prompt"] } } });
            let own = json!({ "environment": { "canvas": { "kinds": kinds, "descriptions": descriptions } } });
            crate::validate(flow, &applied(own, json!({ "environment": { "canvas": { "descriptions": true } } })).0).ok
        };
        assert_eq!([None, Some(false), Some(true)].map(passes), [false, false, true]);
    }

    #[test]
    fn a_caller_can_only_narrow_the_formats() {
        use crate::Format::{Blocks, Graph};
        let allowed = |own: Value, asked: Value| {
            let (options, ignored) =
                applied(json!({ "config": { "formats": own } }), json!({ "config": { "formats": asked } }));
            (options.config.formats.unwrap(), ignored.is_empty())
        };
        assert_eq!(allowed(json!(["graph"]), json!(null)), (vec![Graph], true));
        assert_eq!(allowed(json!(null), json!(["blocks"])), (vec![Blocks], true));
        assert_eq!(allowed(json!(["graph", "blocks"]), json!(["blocks", "canvas"])), (vec![Blocks], false));
        assert_eq!(allowed(json!(["graph"]), json!(["canvas"])), (vec![Graph], false));
    }

    #[test]
    fn inline_suppressions_need_the_hosts_word() {
        let count = |own: Value, asked: Value| {
            applied(json!({ "config": own }), json!({ "config": asked })).0.config.inline_ignores
        };
        let (on, off) = (json!({ "inlineIgnores": true }), json!({ "inlineIgnores": false }));
        assert!(!count(json!({}), on.clone()));
        assert!(count(on.clone(), json!({})));
        assert!(!count(on, off.clone()));
        assert!(count(json!({ "inlineIgnores": true, "rules": { "unused-suppression": "error" } }), off));
    }
}
