//! Documents, patches and keystrokes by chance.

use serde_json::{Value, json};

use crate::base::dice::Dice;
use crate::document::{Content, Document, Node, Patch, Span};

/// What may follow a key. `»` is the indentation of the key.
const VALUES: [&str; 22] = [
    " 01234",
    " word  # note",
    "",
    " 'it''s # no comment'",
    " plain words\n»  on two lines",
    " \"\\u4F60\\u597D, a\\\n»  \\ b\"",
    " >  # note\n»  folded over\n»  two lines\n\n»    and indented",
    " |2+\n»    deep\n»  kept\n",
    " |\n»  text\n»    ",
    " |-\n»    # no comment\n»    你好",
    " |",
    " []",
    " {}",
    " [a, b, {c: 1}]  # note",
    " [\n»  a,  # note\n»  b\n»  ]",
    "\n»- - 1\n»  - 2\n»- {}\n»-",
    "\n»  - one\n\n»  - |+\n»    two\n\n»  # note\n»  - k: v",
    "\n»  inner: 1\n»  other: two\n»    # deeper",
    "\n»  ? asked\n»  : answered\n»  'quoted': 1",
    " 1\n»# note",
    " 2\n",
    " |\n»  a\ttab",
];

/// `&` and `*` get a name.
const NOTATIONS: [&str; 7] = [
    " & {retries: 2}",
    " &\n»  at: |\n»    noon",
    " *",
    " [*, 7]",
    "\n»  <<: *\n»  own: |\n»    x",
    "\n»  own: 1\n»  <<: *",
    " !!str 12",
];

pub fn text(dice: &mut Dice) -> String {
    let items = |dice: &mut Dice| (0..dice.pick(&[0, 1, 3, 14])).map(|_| item(dice)).collect::<Vec<_>>();
    let value = json!({ "name": "sample", "nodes": items(dice), "graph": { "edges": items(dice), "zoom": 1 } });
    let value = if dice.below(8) == 0 { value["nodes"].clone() } else { value };
    match dice.below(8) {
        0 => value.to_string(),
        1 => format!("{value:#}\n").replace('\n', dice.pick(&["\n", "\r\n"])),
        _ => yaml(dice),
    }
}

fn yaml(dice: &mut Dice) -> String {
    let has_notations = dice.below(2) == 0;
    let mut text = String::from(dice.pick(&["", "", "---\n", "\u{feff}"]));
    let heading = dice.pick(&["name: sample\nnodes:", "graph:\n  nodes:  # note", "nodes:\n# note", "# only a list"]);
    let dash = if heading.starts_with("graph") { dice.pick(&["  ", "    "]) } else { dice.pick(&["", "  "]) };
    text += heading;
    if has_notations {
        text += &format!("\n{dash}- & {{chat: 1}}");
    }
    let gap = dice.pick(&["", "", "\n"]);
    for id in 0..dice.pick(&[1, 2, 4, 14]) {
        text += &format!("{}\n{dash}- id: n{id}", if id > 0 { gap } else { "" });
        for field in 0..dice.below(4) {
            let value = if has_notations && dice.below(5) == 0 { dice.pick(&NOTATIONS) } else { dice.pick(&VALUES) };
            text += &format!("\n»f{field}:{value}");
        }
    }
    text += dice.pick(if heading.starts_with('#') { &["", "\n", "\n...\n"] } else { &["", "\n", "\nedges: []\n"] });
    let mut anchors = 0;
    let line_break = dice.pick(&["\n", "\n", "\r\n"]);
    let spell = |character: char| match character {
        '&' => format!("&a{}", (anchors, anchors += 1).0),
        '*' => format!("*a{}", dice.below(anchors)),
        '»' => format!("{dash}  "),
        '\n' => line_break.to_owned(),
        _ => character.to_string(),
    };
    text.chars().map(spell).collect()
}

fn item(dice: &mut Dice) -> Value {
    json!({ "id": format!("n{}", dice.below(30)), "data": { "prompt": value(dice), "tags": value(dice) } })
}

fn value(dice: &mut Dice) -> Value {
    match dice.below(12) {
        0 => item(dice),
        _ => dice.pick(&[
            json!("word"),
            json!("two\nlines\n"),
            json!("kept\n\n"),
            json!(" é \"quoted\" # text"),
            json!(""),
            json!(12),
            json!(null),
            json!([]),
            json!({}),
            json!(["a", "a", "b"]),
            json!([{ "k": "x\ny" }, [1]]),
        ]),
    }
}

pub fn all_nodes(node: Node<'_>) -> Vec<Node<'_>> {
    [node].into_iter().chain(node.children().flat_map(all_nodes)).collect()
}

pub fn patch(document: &Document, dice: &mut Dice) -> Patch {
    let (nodes, mut patch) = (all_nodes(document.root()), Patch::default());
    let lists: Vec<_> = nodes.iter().copied().filter(|node| node.is_list()).chain([nodes[0]]).collect();
    let longest = lists.iter().copied().max_by_key(|list| list.items().len()).unwrap();
    for _ in 0..dice.pick(&[1, 1, 1, 2, 3, 6]) {
        let (node, mut one) = (dice.pick(&nodes), Patch::default());
        let list = if dice.below(2) == 0 { longest } else { dice.pick(&lists) };
        let index = Some(dice.below(list.items().len() + 2)).filter(|_| dice.below(3) > 0);
        let chosen = list.item(dice.below(list.items().len()));
        match (dice.below(11), chosen) {
            (0 | 1, _) => _ = one.add_item(list, index, Content::Value(item(dice))),
            (2, _) => _ = one.add_item(list, index, Content::Value(value(dice))),
            (3, _) => _ = one.add_item(list, index, Content::Word("a".into())),
            (4 | 5, Some(item)) => one.remove(item),
            (6, Some(item)) => {
                one.remove(item);
                let other = dice.pick(&[list, longest]);
                _ = one.add_item(
                    if other.ancestors().any(|up| up.id == item.id) { list } else { other },
                    index,
                    Content::Node(item.id),
                );
                patch = one;
                break;
            }
            (7, _) if node.is_text() => _ = one.respell(node, Some(Span::default()), dice.pick(&["x", "é "])),
            (8, _) if node.get("new").is_none() => _ = one.add_field(node, index, "new", Content::Value(value(dice))),
            _ if node.is_key() => one.remove(node.other(crate::document::NodeId(node.id.0 + 1))),
            _ => one.set(node, value(dice)),
        }
        patch.merge(one);
    }
    patch
}

/// The text after a keystroke, a paste or a cut, which often no longer parses.
pub fn retyped(text: &str, dice: &mut Dice) -> String {
    let lines: Vec<_> = text.match_indices(['\n', '{', ',']).map(|(at, _)| at).chain([text.len()]).collect();
    let line = dice.below(lines.len());
    let (start, end) = match dice.below(3) {
        0 => (lines[line], lines[(line + dice.below(4)).min(lines.len() - 1)]),
        _ => {
            let start = text.floor_char_boundary(dice.below(text.len() + 1));
            (start, text.floor_char_boundary(start + dice.pick(&[0, 0, 1, 2])))
        }
    };
    let twice = text[start..end].repeat(2);
    let signs = [
        "x", "1", " ", "\n", "\n  ", "\t", "#", " #", ": ", "- ", "\"", "'", ",", "|", "+", "&z ", "*a0", "? ",
        "\n---", "[", "}", "\\",
    ];
    let typed = dice.pick(&signs);
    [&text[..start], dice.pick(&["", "", &twice, typed, typed]), &text[end..]].concat()
}
