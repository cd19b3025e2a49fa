use flowvet::{Control, IssueRef};
use serde_json::json;

use super::{check, edited, open};

const FLOWISE: &str = include_str!("../../../examples/flowise/orders.json");
const N8N: &str = include_str!("../../../examples/n8n/tickets.json");

#[test]
fn the_outline_has_positions_handles_and_notes() {
    let note = r#""nodes": [{"id": "n", "position": {"x": 1, "y": 2}, "width": 30, "data": {"name": "stickyNoteAgentflow", "inputs": {"note": "Hi"}}},"#;
    let outline = open(&FLOWISE.replacen("\"nodes\": [", note, 1)).outline();
    let drawing = outline.drawing.unwrap();
    let labels: Vec<_> = drawing.cards[5].outputs.iter().map(|handle| handle.label.as_str()).collect();
    assert_eq!((drawing.cards[5].position, labels), (Some([1150.0, 120.0]), vec!["Proceed", "Reject"]));
    let into_loop = outline.edges.iter().position(|edge| edge.to == 7).unwrap();
    assert_eq!(drawing.handles[into_loop][0][0].as_deref(), Some("1"));
    assert_eq!((drawing.notes[0].text.as_str(), drawing.notes[0].size[0]), ("Hi", 30.0));
}

#[test]
fn a_placed_node_changes_only_its_coordinates() {
    let place = |text, step: &str, position: [i32; 2]| {
        edited(text, json!({ "op": "placeStep", "step": step, "position": position }))
    };
    assert_eq!(place(FLOWISE, "llmAgentflow_0", [250, 120]), FLOWISE.replace("\"x\": 200", "\"x\": 250"));
    let moved = open(&place(N8N, "Webhook", [-7, 9])).step(&"Webhook".into()).unwrap();
    assert_eq!(moved["position"], json!([-7, 9]));
    let grouped = "{nodes: [{id: g, type: group, position: {x: 10, y: 10}, data: {}}, {id: a, parentId: g, position: {x: 1, y: 1}, data: {}}], edges: []}";
    assert_eq!(place(grouped, "a", [15, 11]), grouped.replace("{x: 1, y", "{x: 5, y"));
}

#[test]
fn a_form_lifts_texts_out_of_lists_and_leaves_hidden_settings_out() {
    let form = |step: &str| open(FLOWISE).form(&step.into()).unwrap();
    let message = form("llmAgentflow_1").into_iter().find(|field| field.label == "Messages › 1 › Content").unwrap();
    assert_eq!((message.key.as_str(), message.control), ("data/inputs/llmMessages/0/content", Control::Template));
    let labels: Vec<_> = form("httpAgentflow_0").into_iter().map(|field| field.label).collect();
    assert_eq!(labels, ["Title", "URL", "Method", "Body Type"]);
}

#[test]
fn the_cause_of_an_unset_value_is_the_branch_that_skips_it() {
    let text = FLOWISE.replace("kindly.", "{{ httpAgentflow_0 }}");
    let issue: IssueRef = serde_json::from_value(serde_json::to_value(&check(&text).issues[0]).unwrap()).unwrap();
    let cause = open(&text).cause(&issue).unwrap();
    assert_eq!(
        (cause.source.unwrap(), cause.way.concat()),
        (vec!["httpAgentflow_0".into()], vec!["conditionAgentflow_0".into(), "llmAgentflow_1".into()])
    );
}
