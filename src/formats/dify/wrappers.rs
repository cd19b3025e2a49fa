//! Files that hold a Dify app in some other form than its export.

use crate::document::Node;
use crate::workflow::Finding;

/// A reply of the console that wraps an app, or a bare graph without one.
pub fn explain(root: Node) -> Option<Finding> {
    let is_export = |text: &str| text.lines().any(|line| matches!(line.trim_end(), "app:" | "rag_pipeline:"));
    if let Some(data) = root.get("data").filter(|data| data.as_str().is_some_and(is_export)) {
        let finding =
            Finding::new(data.key().site(), "This is a reply of Dify's console, with the app as one text inside it.");
        return Some(
            finding
                .detail("the export is the value of `data`")
                .suggest("Save that text itself, as with `jq -r .data reply.json > app.yml`."),
        );
    }
    let kind = root.get("kind").filter(|kind| kind.spelling() == "graph")?;
    root.get("graph").or(root.get("graph_config"))?;
    let finding = Finding::new(kind.site(), "This is a bare graph for Dify's engine, and not an exported app.");
    Some(finding.detail("only an app says its mode and its variables").suggest(
        "Write `kind: app` and `app: {mode: workflow}` (or `advanced-chat`), and put the graph at `workflow.graph`.",
    ))
}
