mod samples;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use self::samples::all_nodes;
use super::Revision;
use crate::base::dice::{Dice, seeds};
use crate::document::{Content, Document, Node, NodeId, Patch, Span};

fn parse(text: &str) -> Document {
    Document::parse(text.to_owned()).unwrap_or_else(|(text, error)| panic!("{error:?} in\n{text}"))
}

fn facts(node: Node) -> impl PartialEq + std::fmt::Debug {
    let (entry, notation) = (node.entry(), node.notation());
    let found = node.root().follow(&node.pointer()).map(Node::span);
    let words = node.as_str().map(|text| node.document.locate_all(&[node.words(Span::new(0, text.len()))]));
    let mut strings = 0;
    node.each_string(&mut |_, text| strings += text.len());
    let signs = [notation.alias, notation.anchor, notation.tag];
    (node.pointer(), node.index(), entry.style, node.span(), node.spelling().to_owned(), signs, found, words, strings)
}

/// The tree is that of a fresh parse, and the revisions tell all that has happened to the nodes of `old`.
fn assert_revised(old: &Document, new: &Document, revisions: &[Revision]) {
    let (fresh, story) = (parse(new.text()), format!("{revisions:?}\n{:?}\n{:?}", old.text(), new.text()));
    let [nodes, fresh_nodes] = [new, &fresh].map(|document| all_nodes(document.root()));
    assert_eq!((nodes.len(), new.is_json()), (fresh_nodes.len(), fresh.is_json()), "{story}");
    nodes.iter().zip(fresh_nodes).for_each(|(&node, fresh)| assert_eq!(facts(node), facts(fresh), "{story}"));
    assert_eq!(new.stray_tab().is_some(), old.stray_tab().is_some() && fresh.stray_tab().is_some(), "{story}");

    let (mut void, mut made) = (FxHashSet::default(), FxHashSet::default());
    let ids = |document: &Document, id| all_nodes(document.node(id)).iter().map(|node| node.id).collect::<Vec<_>>();
    let mut removed = Vec::new();
    for &revision in revisions {
        let (before, after) = match revision {
            Revision::Replaced(map) => {
                assert!(new.node(map).is_map() && map != new.root().id, "{story}");
                (ids(old, map).split_off(1), ids(new, map).split_off(1))
            }
            Revision::Inserted(item) => (Vec::new(), ids(new, item)),
            Revision::Removed { list, item } => {
                assert!(old.node(item).parent().unwrap().id == list && new.node(list).is_list(), "{story}");
                removed.extend(ids(old, item));
                (ids(old, item), Vec::new())
            }
        };
        assert!(before.iter().all(|&id| void.insert(id)) && after.iter().all(|&id| made.insert(id)), "{story}");
    }
    assert!(removed.iter().all(|id| !made.contains(id)), "{story}");
    let others = |document: &Document, left_out: &FxHashSet<NodeId>| -> Vec<_> {
        let nodes = all_nodes(document.root()).into_iter().filter(|node| !left_out.contains(&node.id));
        nodes
            .map(|node| (node.id, node.parent().map(|up| up.id), node.describe(), node.spelling().to_owned()))
            .collect()
    };
    assert_eq!(others(old, &void), others(new, &made), "{story}");
}

/// Says whether it was revised in place.
fn check_patch(document: &mut Document, patch: &Patch) -> bool {
    let (old, patched) = (document.clone(), document.patched(patch));
    let revisions = document.revise(patch);
    let expected = if revisions.is_some() { patched.as_ref() } else { Some(&old) };
    assert_eq!(Some(document.text()), expected.map(Document::text), "from {:?}", old.text());
    assert_revised(&old, document, revisions.as_deref().unwrap_or_default());
    revisions.is_some()
}

fn check_text(document: &mut Document, text: &str) -> bool {
    let old = document.clone();
    let revisions = document.revise_text(text);
    assert_eq!(document.text(), if revisions.is_some() { text } else { old.text() });
    assert!(revisions.is_none() || Document::parse(text.to_owned()).is_ok(), "{:?}\n{text:?}", old.text());
    assert_revised(&old, document, revisions.as_deref().unwrap_or_default());
    revisions.is_some()
}

#[test]
fn a_patch_in_place_gives_what_patching_the_whole_does() {
    let mut outcomes = Vec::new();
    for seed in seeds(150) {
        let mut dice = Dice(seed);
        let mut document = parse(&samples::text(&mut dice));
        for _ in 0..8 {
            let patch = samples::patch(&document, &mut dice);
            outcomes.push(check_patch(&mut document, &patch));
        }
    }
    assert!(outcomes.iter().filter(|&&is_revised| is_revised).count() > outcomes.len() / 2);
}

#[test]
fn a_new_text_in_place_gives_what_parsing_it_does() {
    let mut outcomes = Vec::new();
    for seed in seeds(150) {
        let mut dice = Dice(seed);
        let mut document = parse(&samples::text(&mut dice));
        for _ in 0..12 {
            let patched = (dice.below(4) == 0).then(|| document.patched(&samples::patch(&document, &mut dice)));
            let text =
                patched.flatten().map_or_else(|| samples::retyped(document.text(), &mut dice), Document::into_text);
            let is_revised = check_text(&mut document, &text);
            outcomes.extend(Document::parse(text).is_ok().then_some(is_revised));
        }
    }
    assert!(outcomes.iter().filter(|&&is_revised| is_revised).count() > outcomes.len() / 2);
}

const ANCHORED: &str = "\
app: &app {name: demo}
nodes:
- id: a
  data:
    prompt: |
      Hello.
    shared: *app
- id: b
  data:
    prompt: Bye.
- <<: *app
  id: c
edges:
- source: a
  target: b
- source: b
  target: c
- source: a
  target: c
notes: []
";

/// The same canvas in YAML with anchors, and in JSON with and without lines.
fn canvases() -> [Document; 3] {
    let value = parse(ANCHORED).root().to_value();
    [parse(ANCHORED), parse(&value.to_string()), parse(&format!("{value:#}"))]
}

fn told(old: &Document, new: &Document, revisions: Option<Vec<Revision>>) -> Option<Vec<String>> {
    assert_revised(old, new, revisions.as_deref().unwrap_or_default());
    let tell = |revision| match revision {
        Revision::Replaced(map) => format!("replaced {}", new.node(map).pointer()),
        Revision::Inserted(item) => format!("inserted {}", new.node(item).pointer()),
        Revision::Removed { item, .. } => format!("removed {}", old.node(item).pointer()),
    };
    let mut told: Vec<_> = revisions?.into_iter().map(tell).collect();
    told.sort();
    Some(told)
}

/// Each pointer is set to its value, or removed.
fn patch_of(document: &Document, changes: &[(&str, Option<Value>)]) -> Patch {
    let mut patch = Patch::default();
    for (pointer, value) in changes {
        patch.set_at(document.root(), &pointer.split('/').skip(1).collect::<Vec<_>>(), value.as_ref()).unwrap();
    }
    patch
}

#[test]
fn one_change_is_one_revision_as_a_patch_as_a_text_and_undone() {
    let node = || Some(json!({ "id": "d", "data": { "prompt": "Two\nlines." } }));
    for (pointer, value, done, undone) in [
        ("/nodes/0/data/prompt", Some(json!("Hi.\n")), "replaced /nodes/0/data", "replaced /nodes/0/data"),
        ("/nodes/1/data/model", Some(json!("small")), "replaced /nodes/1/data", "replaced /nodes/1/data"),
        ("/nodes/1/data", None, "replaced /nodes/1", "replaced /nodes/1"),
        ("/nodes/-", node(), "inserted /nodes/3", "removed /nodes/3"),
        ("/nodes/1", None, "removed /nodes/1", "inserted /nodes/1"),
        ("/edges/0", None, "removed /edges/0", "inserted /edges/0"),
        ("/edges/2", None, "removed /edges/2", "inserted /edges/2"),
        ("/notes/-", node(), "inserted /notes/0", "removed /notes/0"),
    ] {
        for old in canvases() {
            let (mut patched, mut typed) = (old.clone(), old.clone());
            let revisions = patched.revise(&patch_of(&old, &[(pointer, value.clone())]));
            assert_eq!(told(&old, &patched, revisions), Some(vec![done.into()]), "{}", old.text());
            let revisions = typed.revise_text(patched.text());
            assert_eq!(told(&old, &typed, revisions), Some(vec![done.into()]), "{}", old.text());
            let before = patched.clone();
            let revisions = patched.revise_text(old.text());
            assert_eq!(told(&before, &patched, revisions), Some(vec![undone.into()]), "{}", before.text());
        }
    }
}

#[test]
fn a_node_goes_with_its_edges() {
    for old in canvases() {
        let mut new = old.clone();
        let changes =
            [("/nodes/1", None), ("/edges/0", None), ("/edges/1", None), ("/edges/2/target", Some(json!("a")))];
        let revisions = new.revise(&patch_of(&old, &changes));
        let expected = ["removed /edges/0", "removed /edges/1", "removed /nodes/1", "replaced /edges/0"];
        assert_eq!(told(&old, &new, revisions).unwrap(), expected);
    }
}

#[test]
fn of_two_equal_items_the_one_that_the_patch_names_goes() {
    for place in 0..3 {
        let mut document = parse(r#"{"edges": [{"a": 1}, {"a": 1}, {"a": 1}]}"#);
        let (list, pointer) = (document.root().get("edges").unwrap(), format!("/edges/{place}"));
        let expected = Revision::Removed { list: list.id, item: list.item(place).unwrap().id };
        assert_eq!(document.revise(&patch_of(&document, &[(&pointer, None)])), Some(vec![expected]));
    }
}

#[test]
fn the_root_anchors_and_very_many_changes_are_left_to_a_whole_parse() {
    let mut document = parse(ANCHORED);
    for pointer in ["/title", "/notes", "/app/name", "/nodes/0/data/shared/name", "/nodes/2/name"] {
        assert_eq!(document.revise(&patch_of(&document, &[(pointer, Some(json!("x")))])), None, "{pointer}");
    }
    let many = [("/edges/-", Some(json!(1)))].into_iter().cycle().take(100).collect::<Vec<_>>();
    assert_eq!(document.revise(&patch_of(&document, &many)), None);
    assert_eq!(document.text(), ANCHORED);
}

#[test]
fn a_comment_moves_the_spans_and_is_no_revision() {
    let (old, mut new) = (parse(ANCHORED), parse(ANCHORED));
    let revisions = new.revise_text(&ANCHORED.replace("- id: b", "# The last word.\n- id: b"));
    assert_eq!(told(&old, &new, revisions), Some(Vec::new()));
}

#[test]
fn keys_of_a_large_mapping_are_found_after_it_changes() {
    let fields: FxHashMap<_, _> = (0..200).map(|key| (format!("k{key}"), key)).collect();
    let mut document = parse(&json!({ "all": [fields] }).to_string());
    for (pointer, value) in [("/all/0/k5", Some(json!(1))), ("/all/0/k7", None), ("/all/-", Some(json!(fields)))] {
        let patch = patch_of(&document, &[(pointer, value)]);
        assert!(check_patch(&mut document, &patch));
    }
}

#[test]
fn memory_stays_flat_over_many_edits() {
    let mut document = parse(&json!({ "nodes": vec![json!({ "data": { "prompt": "" } }); 50] }).to_string());
    let (mut dice, entries) = (Dice(1), document.tree.entries.len());
    for round in 0..2_000 {
        let (nodes, mut patch) = (document.root().get("nodes").unwrap(), Patch::default());
        let prompt = format!("Line {round}.\n").repeat(10);
        patch.remove(nodes.item(dice.below(25)).unwrap());
        patch.set_at(nodes.item(25).unwrap(), &["data", "prompt"], Some(&json!(prompt))).unwrap();
        let node = json!({ "data": { "prompt": prompt } });
        patch.add_item(nodes, Some(dice.below(50)), Content::Value(node)).unwrap();
        assert_eq!(document.revise(&patch).map(|revisions| revisions.len()), Some(3));
    }
    assert!(!document.is_fragmented() && document.tree.entries.len() < entries + 10);
    assert!(document.tree.decoded.len() < 4 * document.text().len());
    assert_revised(&document, &document, &[]);
}
