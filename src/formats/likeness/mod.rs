//! Tells a workflow from the other YAML and JSON files of a repository.

mod keys;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use self::keys::Keys;
use super::reader::Confidence;
use super::registry::{Format, readers};
use super::{loading, strangers};
use crate::base::file_names::MANIFEST;
use crate::document::{Document, Parsed};
use crate::host::Environment;

const DOCUMENT_KEYS: &[&str] = &[
    "name",
    "description",
    "inputs",
    "outputs",
    "functions",
    "fail_fast",
    "strict_inputs",
    "flowvet",
    "version",
    "output",
    "meta",
];
/// The fields of steps that no form shows.
const STRUCTURAL_KEYS: &[&str] = &["kind", "type", "depends_on", "body", "then", "else", "meta"];
/// Both formats keep the edges in the steps, and graph libraries and diagram editors keep them in one of these.
const EDGE_LISTS: &[&str] = &["edges", "links", "connections"];
const PROMPT_KEYS: &[&str] = &["instructions", "goal", "expected_result"];
const GRAPH_KEYS: &[&str] = &["purpose", "callable", "tool_args", "body_outputs"];
/// Each type of block, with a field that it needs.
const BLOCK_KEYS: &[(&str, &str)] =
    &[("task", "value"), ("tool", "tool"), ("llm", "prompt"), ("if", "condition"), ("for_each", "items")];

const MANIFEST_KEYS: &[&str] = &["name", "version", "description", "entrypoint", "created_by", "created_at", "tags"];
/// A file with one of these holds its own steps, so it is no manifest.
const PIPELINE_KEYS: &[&str] = &["nodes", "steps", "jobs", "on", "stages", "tasks", "states", "apiVersion"];

static STEP_KEYS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let kinds = [Format::Graph, Format::Blocks].into_iter().flat_map(super::registry::kinds);
    kinds.flat_map(|kind| kind.fields).map(|field| field.key).collect()
});

/// What a text that was only come across, as in a search of folders, is meant as, sound or broken. The likest is first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// It has a step with a field that is typical of a graph or of blocks, and few keys that neither has. Or it is a
    /// package as one file, or a product's export.
    Workflow,
    /// It has React Flow's nodes, but may be only a diagram.
    Canvas,
    OtherProduct,
    /// It has something like steps.
    Unclear,
    Unlike,
}

/// Spares most files of a repository their parse.
pub fn may_hold_steps(text: &str) -> bool {
    // `steps` is a frequent slip for `nodes`.
    static WORDS: LazyLock<BTreeSet<&str>> =
        LazyLock::new(|| readers().flat_map(|(_, reader)| reader.telling_words()).copied().chain(["steps"]).collect());
    WORDS.iter().any(|word| text.contains(word))
}

impl Likeness {
    pub fn of(parsed: &Parsed) -> Self {
        let document = match parsed {
            Ok(document) => document,
            Err((text, _)) => return Self::of_broken(text),
        };
        let root = document.root();
        if readers().any(|(_, reader)| reader.detect(root, &Environment::default()) == Confidence::Certain) {
            return Self::Workflow;
        }
        let (format, found) =
            (loading::choose(root, None, &Environment::default()).map(|(format, _)| format), Keys::of(root));
        let is_package = || root.get(MANIFEST).is_some() && root.pairs().all(|(_, text)| text.as_str().is_some());
        match format {
            Ok(_) if is_workflow(&found) => Self::Workflow,
            // Cytoscape's nodes have `data` too, with the id inside it.
            Ok(Format::Canvas) if found.step_keys.is_empty() || found.step_keys.contains("id") => Self::Canvas,
            Err(_) if is_package() => Self::Workflow,
            Err(_) if strangers::product(root).is_some() => Self::OtherProduct,
            _ if document.first_near_miss().is_some() && Self::of_broken(document.text()) == Self::Workflow => {
                Self::Workflow
            }
            _ => Self::short_of_a_workflow(&found),
        }
    }

    fn of_broken(text: &str) -> Self {
        // What a chat or a word processor has put in is taken out.
        let text = text.replace(['“', '”'], "\"").replace('\u{a0}', " ").replace('\r', "\n");
        let fenced = text.split_once("\n```").and_then(|(_, rest)| Some(rest.split_once('\n')?.1));
        Self::of_tidied(&text).min(fenced.map_or(Self::Unlike, Self::of_tidied))
    }

    fn of_tidied(text: &str) -> Self {
        let found = Keys::of_broken(text);
        let is_drawn = ["id", "data", "position"].iter().all(|key| found.step_keys.contains(key));
        match is_template(text) {
            false if is_workflow(&found) => Self::Workflow,
            _ if is_export(&found) => Self::Workflow,
            false if is_drawn && found.document_keys.contains("nodes") => Self::Canvas,
            _ => Self::short_of_a_workflow(&found),
        }
    }

    fn short_of_a_workflow(found: &Keys) -> Self {
        let in_document = |key: &&str| found.document_keys.contains(key);
        let in_step = |key: &&str| found.step_keys.contains(key);
        let has_named_nodes = in_document(&"nodes") && !EDGE_LISTS.iter().any(in_document);
        let has_steps = PROMPT_KEYS.iter().any(in_step) || (in_step(&"id") && (has_named_nodes || is_typical(found)));
        if has_steps && !in_document(&"apiVersion") { Self::Unclear } else { Self::Unlike }
    }
}

/// How much a `workflow.yaml` looks like a package's manifest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ManifestLikeness {
    /// It is a workflow, flowvet's or another product's.
    Unlike,
    /// It does not parse, or has keys that a manifest does not need.
    Unclear,
    /// It has a manifest's keys, and no others.
    Like,
}

impl ManifestLikeness {
    /// Judges by the top-level keys.
    pub fn of(text: &str) -> Self {
        let document = Document::parse(text.to_owned()).ok();
        let found = document.as_ref().map_or_else(|| Keys::of_broken(text), |document| Keys::of(document.root()));
        let keys = &found.document_keys;
        if keys.iter().any(|key| PIPELINE_KEYS.contains(key)) || is_export(&found) {
            Self::Unlike
        } else if document.is_some() && !keys.is_empty() && keys.iter().all(|key| MANIFEST_KEYS.contains(key)) {
            Self::Like
        } else {
            Self::Unclear
        }
    }
}

fn is_export(found: &Keys) -> bool {
    let mut telling = readers().flat_map(|(_, reader)| reader.telling_keys());
    telling.any(|keys| keys.iter().all(|key| found.document_keys.contains(key)))
}

fn is_workflow(found: &Keys) -> bool {
    let in_document = |key: &str| found.document_keys.contains(key);
    if !in_document("nodes") || in_document("apiVersion") {
        return false;
    }
    let (own, foreign) = count_keys(found);
    let in_step = |key: &&str| found.step_keys.contains(key);
    let has_prompt = PROMPT_KEYS.iter().any(in_step);
    if EDGE_LISTS.iter().copied().any(in_document) && !has_prompt {
        return false;
    }
    // Graphs for earlier versions of the engine have other kinds and fields, in the same frame.
    let has_frame =
        ["name", "inputs", "outputs"].into_iter().all(in_document) && ["kind", "policy"].iter().all(in_step);
    if (is_typical(found) || has_frame) && in_step(&"id") {
        own > 2 * foreign || (own > foreign && (has_frame || (has_prompt && in_document("name"))))
    } else {
        foreign == 0 && in_document("name") && (has_prompt || in_document("outputs"))
    }
}

/// Whether a step has a field, a kind or a type that is typical of a graph or of blocks.
fn is_typical(found: &Keys) -> bool {
    let in_step = |key: &&str| found.step_keys.contains(key);
    PROMPT_KEYS.iter().chain(GRAPH_KEYS).any(in_step)
        || BLOCK_KEYS.iter().any(|(kind, key)| found.types.contains(kind) && in_step(key))
        || super::registry::kinds(Format::Graph).iter().any(|kind| found.kinds.contains(&*kind.name))
}

/// How many different keys a format has, and how many none has. Every graph has `nodes` and `id`, so they say nothing.
fn count_keys(found: &Keys) -> (usize, usize) {
    let is_step_key = |key: &str| STRUCTURAL_KEYS.contains(&key) || STEP_KEYS.iter().any(|known| known == key);
    let of_document = found.document_keys.iter().filter(|&&key| key != "nodes" && !key.starts_with('$'));
    let of_steps = found.step_keys.iter().filter(|&&key| key != "id");
    let known = of_document.map(|key| DOCUMENT_KEYS.contains(key)).chain(of_steps.map(|key| is_step_key(key)));
    known.fold((0, 0), |(own, foreign), is_own| if is_own { (own + 1, foreign) } else { (own, foreign + 1) })
}

/// Helm's and Jinja's input is not meant to parse until it is rendered.
fn is_template(text: &str) -> bool {
    ["{{-", "{{ .", "{{.", "{{ if ", "{{ range ", "{{ include ", "{% ", "{%-"].iter().any(|mark| text.contains(mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn likeness(text: &str) -> Likeness {
        Likeness::of(&Document::parse(text.to_owned()))
    }

    #[test]
    fn workflows_are_recognised_however_broken() {
        for text in [
            "name: a\nnodes: [{id: b, goal: Go}]",
            "name: a\nnodes: []\noutputs: []",
            "name: a\nnodes: [{goal: Go}]",
            "name: a\nnodes: [{id: b, kind: agent, instructions: Go}]\nedges: []",
            "name: a\ninputs: {}\nnodes: [{id: b, kind: task, fn: c, policy: {}}]\noutputs: {}",
            "{“name”: “a”, “nodes”: [{“id”: “b”, “goal”: “Go”}]}",
            "name: a\nnodes:\n\u{a0}\u{a0}- id: b\n\u{a0}\u{a0}\u{a0}\u{a0}goal: Go",
            "name: a\rnodes:\r\t- id: b\r\t\tgoal: Go",
            "Here it is.\n```json\n{\"name\": \"a\", \"nodes\": [{\"id\": \"b\", \"goal\": \"Go\"}]}\n```\nEnjoy!",
            "nodes: [{id: b, type: task, kind: set, value: 1}]",
            "name: a\nnodes:\n- id: b\n  goal: {topic} in short\n",
            "name: a\nnodes:\n  - id: b\n   goal: Go\n",
            "name: a\r\nnodes:\r\n\t- id: b\r\n\t\tgoal: Go\r\n",
            "name: a\nnodes:\n  - { id: b, goal: Go\n",
            "name: a\nnodes: [\n  {id: b, goal: Go},\n",
            "\u{feff}nodes:\n  - id: b\n    type: llm\n    prompt: \"Go\n",
            "```yaml\nname: a\nnodes:\n  - id: b\n    goal: Go\n```\n",
            "```json\n{\"name\": \"a\", \"nodes\": [{\"id\": \"b\", \"kind\": \"react\"}]}\n```",
            "{\"name\": \"a\" \"nodes\": [{\"id\": \"b\", \"goal\": \"Go, then: {x}\"}",
        ] {
            assert_eq!(likeness(text), Likeness::Workflow, "{text}");
        }
    }

    #[test]
    fn other_files_with_nodes_are_not() {
        for text in [
            "kind: Cluster\napiVersion: kind.x-k8s.io/v1alpha4\nnodes: [{role: worker}]",
            "name: cluster\nnodes: 3",
            "name: cluster\nnodes: [a, b]",
            "nodes: [{id: a, group: 1}]\nlinks: []",
            "name: calls\nnodes: [{id: a, kind: function, name: main}]\nedges: []",
            "nodes: [{id: a, kind: function, file: a.c, line: 1}]",
            "nodes: [{id: a, type: input, data: {}, position: {x: 0}}]",
            "name: ci\nnodes: [{id: a, bash: make}, {id: b, prompt: Go, depends_on: [a]}]",
            "name: net\ninputs: [x]\noutputs: [y]\nnodes: [{id: a, op: Relu}]",
            "name: hosts\nnodes: [{id: a, purpose: database, ip: 10.0.0.1, port: 1}]",
            "version: '2'\nnodes: [{id: a, type: tool}]\nedges: []\ntriggers: []",
            "name: a\nnodes:\n{{- range .Values.steps }}\n  - id: b\n    goal: Go\n{{- end }}",
            "apiVersion: v1\n---\napiVersion: v1\nnodes:\n  - id: a\n    kind: base",
            "data:\n  flow: |\n    nodes:\n      - id: a\n        goal: Go\n---\nmore: 1",
            "// a comment\n{\"nodes\": [{\"id\": \"a\"}], \"links\": [],}",
            "{\"case\": {\"name\": \"a\", \"nodes\": [{\"id\": \"b\", \"goal\": \"Go\"}]}",
        ] {
            assert_ne!(likeness(text), Likeness::Workflow, "{text}");
        }
    }

    #[test]
    fn what_is_no_sure_workflow_is_told_apart() {
        for (text, expected) in [
            ("nodes: [{id: a, type: llm, data: {}}]\nedges: []", Likeness::Canvas),
            (r#"{"nodes": [{"id": "a", "data": {}, "position": {}} {"id""#, Likeness::Canvas),
            ("nodes: [{data: {id: a}}]\nedges: []", Likeness::Unlike),
            ("version: '2'\nnodes: [{id: a, type: tool}]\nedges: []\ntriggers: []", Likeness::OtherProduct),
            ("name: a\nsteps: [{id: b, goal: Go}]", Likeness::Unclear),
            ("name: a\nsteps:\n- id: b\n  goal: Rule one: go", Likeness::Unclear),
            ("name: a\nnodes: [{id: b, instrutions: Go}]", Likeness::Unclear),
            ("name: a\nnodes:\n{{- range .Values.steps }}\n  - id: b\n    goal: Go\n{{- end }}", Likeness::Unclear),
            ("steps: [{id: build, name: gcc, args: [make]}]", Likeness::Unlike),
            ("nodes: [{id: a, group: 1}]\nlinks: []", Likeness::Unlike),
        ] {
            assert_eq!(likeness(text), expected, "{text}");
        }
    }
}
