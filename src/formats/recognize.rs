//! Tells a workflow from the other YAML and JSON files of a repository.

use std::sync::LazyLock;

use super::sketch::Sketch;
use crate::document::Document;
use crate::workflow::Format;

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
    let kinds = [Format::Graph, Format::Blocks].into_iter().flat_map(super::forms::kinds);
    kinds.flat_map(|kind| kind.fields).map(|field| field.key).collect()
});

/// Whether a text that was only come across, as in a search of folders, is meant as a workflow, sound or broken.
///
/// It needs a step with a field that is typical of one of the formats, and few keys that neither has. In doubt the
/// answer is no.
///
/// ```
/// assert!(flowvet::looks_like_workflow("name: a\nnodes:\n  - id: b\n    goal: Rule one: be brief"));
/// assert!(!flowvet::looks_like_workflow("kind: Cluster\nnodes:\n  - role: worker"));
/// ```
pub fn looks_like_workflow(text: &str) -> bool {
    text.contains("nodes")
        && (is_meant_as_workflow(text) || tidied(text).is_some_and(|text| is_meant_as_workflow(&text)))
}

/// Without what a chat or a word processor has put in, if there is any such thing.
fn tidied(text: &str) -> Option<String> {
    let fenced = text.split_once("\n```").and_then(|(_, rest)| Some(rest.split_once('\n')?.1));
    let tidy = fenced
        .unwrap_or(text)
        .replace(['“', '”'], "\"")
        .replace('\u{a0}', " ")
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    (tidy != text).then_some(tidy)
}

fn is_meant_as_workflow(text: &str) -> bool {
    match Document::parse(text.to_owned()) {
        Ok(document) => super::detect::format(document.root()).is_ok() && is_workflow(&Sketch::of(document.root())),
        Err(_) => !is_template(text) && is_workflow(&Sketch::of_broken(text)),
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
        let sketch = document.as_ref().map_or_else(|| Sketch::of_broken(text), |document| Sketch::of(document.root()));
        let keys = &sketch.document_keys;
        if keys.iter().any(|key| PIPELINE_KEYS.contains(key)) {
            Self::Unlike
        } else if document.is_some() && !keys.is_empty() && keys.iter().all(|key| MANIFEST_KEYS.contains(key)) {
            Self::Like
        } else {
            Self::Unclear
        }
    }
}

fn is_workflow(sketch: &Sketch) -> bool {
    let in_document = |key: &str| sketch.document_keys.contains(key);
    if !in_document("nodes") || in_document("apiVersion") {
        return false;
    }
    let (own, foreign) = count_keys(sketch);
    let in_step = |key: &&str| sketch.step_keys.contains(key);
    let has_prompt = PROMPT_KEYS.iter().any(in_step);
    if EDGE_LISTS.iter().copied().any(in_document) && !has_prompt {
        return false;
    }
    let has_graph_kind = || super::forms::kinds(Format::Graph).iter().any(|kind| sketch.kinds.contains(&*kind.name));
    let is_graph = has_prompt || GRAPH_KEYS.iter().any(in_step) || has_graph_kind();
    let is_blocks = BLOCK_KEYS.iter().any(|(kind, key)| sketch.types.contains(kind) && in_step(key));
    // Graphs for earlier versions of the engine have other kinds and fields, in the same frame.
    let has_frame =
        ["name", "inputs", "outputs"].into_iter().all(in_document) && ["kind", "policy"].iter().all(in_step);
    if (is_graph || is_blocks || has_frame) && in_step(&"id") {
        own > 2 * foreign || (own > foreign && (has_frame || (has_prompt && in_document("name"))))
    } else {
        foreign == 0 && in_document("name") && (has_prompt || in_document("outputs"))
    }
}

/// How many different keys a format has, and how many none has. Every graph has `nodes` and `id`, so they say nothing.
fn count_keys(sketch: &Sketch) -> (usize, usize) {
    let is_step_key = |key: &str| STRUCTURAL_KEYS.contains(&key) || STEP_KEYS.iter().any(|known| known == key);
    let of_document = sketch.document_keys.iter().filter(|&&key| key != "nodes" && !key.starts_with('$'));
    let of_steps = sketch.step_keys.iter().filter(|&&key| key != "id");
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
            "```yaml\nname: a\nnodes:\n  - id: b\n    goal: Go\n```",
            "```json\n{\"name\": \"a\", \"nodes\": [{\"id\": \"b\", \"kind\": \"react\"}]}\n```",
            "{\"name\": \"a\" \"nodes\": [{\"id\": \"b\", \"goal\": \"Go, then: {x}\"}",
        ] {
            assert!(looks_like_workflow(text), "{text}");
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
            "name: x\nnodes: [{id: a, type: n8n-nodes-base.set}]",
            "name: a\nnodes:\n{{- range .Values.steps }}\n  - id: b\n    goal: Go\n{{- end }}",
            "apiVersion: v1\n---\napiVersion: v1\nnodes:\n  - id: a\n    kind: base",
            "data:\n  flow: |\n    nodes:\n      - id: a\n        goal: Go\n---\nmore: 1",
            "// a comment\n{\"nodes\": [{\"id\": \"a\"}], \"links\": [],}",
            "{\"case\": {\"name\": \"a\", \"nodes\": [{\"id\": \"b\", \"goal\": \"Go\"}]}",
        ] {
            assert!(!looks_like_workflow(text), "{text}");
        }
    }
}
