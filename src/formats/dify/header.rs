//! What an app says outside its graph: its mode and version, and the variables that every node can read.

use super::types::{self, file};
use super::{graph_of, needs};
use crate::base::text::{listed, nearest, quoted};
use crate::document::Node;
use crate::formats::common::drawn::{check_lists, missing, text_at};
use crate::formats::lowering::Lowering;
use crate::schema::{Kinds, Type};
use crate::workflow::{Binding, Borders, Change, Fault, Finding, Flaw, IdleSteps, Paths, Semantics, Space};

pub const MODES: [&str; 6] = ["workflow", "advanced-chat", "chat", "agent-chat", "completion", "agent"];
const NEWEST_VERSION: [u32; 3] = [0, 7, 0];

const SYSTEM_NAMES: &str = "files user_id app_id workflow_id workflow_run_id";
const CHAT_NAMES: &str = "query conversation_id dialogue_count";
const WORKFLOW_NAMES: &str = "timestamp";
const PIPELINE_NAMES: &str =
    "dataset_id document_id original_document_id batch datasource_type datasource_info invoke_from";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Workflow,
    Chat,
    Pipeline,
    WithoutGraph,
    Unknown,
}

impl Mode {
    pub fn of(root: Node) -> Self {
        match root.follow("/app/mode").map_or("", Node::spelling) {
            _ if root.get("kind").is_some_and(|kind| kind.spelling() == "rag_pipeline") => Self::Pipeline,
            "workflow" => Self::Workflow,
            "advanced-chat" => Self::Chat,
            mode if MODES.contains(&mode) => Self::WithoutGraph,
            _ => Self::Unknown,
        }
    }
}

/// Such a file may have kinds and choices that are not known here.
pub fn is_newer(root: Node) -> bool {
    let parts = root.get("version").map_or("", Node::spelling).split('.');
    parts.map_while(|part| part.parse::<u32>().ok()).collect::<Vec<_>>()[..] > NEWEST_VERSION[..]
}

pub fn lower(lowering: &mut Lowering, root: Node) {
    let (mode, header) = (Mode::of(root), &mut lowering.header);
    header.semantics = Semantics {
        borders: Borders::Closed,
        paths: Paths::Objects,
        idle_steps: IdleSteps::Parked,
        starts_exclude: true,
        refuses_edges_into_starts: false,
        refuses_never_set: true,
        stale_edges: Flaw::InvalidBranch,
        ..Semantics::default()
    };
    header.name = root.get("app").or(root.get("rag_pipeline")).and_then(|app| text_at(app, "name")).map(|name| name.id);
    check_frame(root, mode, &mut header.faults);
    needs::of_app(lowering, root);
    bind_system_names(lowering, mode);
    let Some(workflow) = root.get("workflow").filter(|_| mode != Mode::WithoutGraph) else { return };
    let declared = |key| workflow.get(key).into_iter().flat_map(Node::items);
    declared("environment_variables").for_each(|variable| declare(lowering, variable, Space::Setting));
    for variable in declared("conversation_variables").filter(|_| mode != Mode::Workflow) {
        declare(lowering, variable, Space::Variable);
        lowering.header.faults.extend(unfit_id(variable).filter(|_| mode == Mode::Chat));
    }
    for variable in declared("rag_pipeline_variables") {
        let [owner, name, sort] =
            ["belong_to_node_id", "variable", "type"].map(|key| variable.get(key).map_or("", Node::spelling));
        let name = lowering.names.intern(&format!("{owner}.{name}"));
        lowering.header.globals.push(Binding::new(name, Space::Answer, None, types::of_input(sort)));
    }
}

fn check_frame(root: Node, mode: Mode, faults: &mut Vec<Fault>) {
    let unchecked = |name, why| Fault { flaw: Flaw::Unchecked, finding: Finding::blind_spot(root.site(), name, why) };
    if is_newer(root) {
        faults.push(unchecked(
            "version",
            "The file is from a newer Dify than flowvet knows, and is judged as Dify 1.16 would run it.",
        ));
    }
    if let Some(version) = root.get("version").filter(|version| !version.is_text() && !version.is_null()) {
        let finding =
            Finding::new(version.site(), format!("the version is {}, and Dify needs text.", version.describe()));
        faults.push(Fault {
            flaw: Flaw::InvalidField,
            finding: finding.about("version").suggest("Write it as 0.4.0, in three parts."),
        });
    }
    match (mode, root.get("app"), root.follow("/app/mode")) {
        (Mode::WithoutGraph, ..) => {
            return faults.push(unchecked("graph", "This kind of app has no graph, so there is nothing to check."));
        }
        (Mode::Unknown, _, Some(written)) => {
            let finding =
                Finding::new(written.site(), format!("Dify has no kind of app called {}.", quoted(written.spelling())));
            let finding = finding.about("mode").suggest("Write \"workflow\", or \"advanced-chat\" for a chatflow.");
            faults.push(Fault {
                flaw: Flaw::InvalidField,
                finding: finding.or_meant(nearest(written.spelling(), MODES)),
            });
        }
        (Mode::Unknown, Some(app), None) => faults.push(missing(app, "the app", "mode")),
        (Mode::Unknown, None, _) => faults.push(missing(root, "the file", "app")),
        _ => {}
    }
    match (root.get("workflow"), graph_of(root)) {
        (_, Some(graph)) => {
            check_lists(graph, "the graph", faults);
            faults.extend(
                (graph.get("nodes").is_some() && graph.get("edges").is_none())
                    .then(|| missing(graph, "the graph", "edges")),
            );
        }
        (Some(workflow), None) => faults.push(missing(workflow, "the workflow", "graph")),
        (None, _) => faults.push(missing(root, "the app", "workflow")),
    }
}

pub fn is_system_name(name: &str) -> bool {
    [SYSTEM_NAMES, CHAT_NAMES, WORKFLOW_NAMES, PIPELINE_NAMES]
        .into_iter()
        .flat_map(str::split_whitespace)
        .any(|known| known == name)
}

fn bind_system_names(lowering: &mut Lowering, mode: Mode) {
    let of_modes = [(Mode::Chat, CHAT_NAMES), (Mode::Workflow, WORKFLOW_NAMES), (Mode::Pipeline, PIPELINE_NAMES)];
    let own = of_modes.into_iter().filter(|(known, _)| mode == *known || mode == Mode::Unknown).map(|(_, names)| names);
    for name in own.chain([SYSTEM_NAMES]).flat_map(str::split_whitespace) {
        let known = match name {
            "files" => Type::list_of(file()),
            "dialogue_count" | "timestamp" => Type::Of(Kinds::NUMBER),
            "datasource_info" => Type::Unknown,
            _ => Type::TEXT,
        };
        lowering.header.globals.push(Binding::new(lowering.names.intern(name), Space::Global, None, known));
    }
}

fn declare(lowering: &mut Lowering, variable: Node, space: Space) {
    let noun = if space == Space::Setting { "environment variable" } else { "conversation variable" };
    let Some(name) = text_at(variable, "name") else {
        return lowering.header.faults.push(missing(variable, &format!("one {noun}"), "name"));
    };
    let sort = text_at(variable, "value_type");
    let (named, known) = (lowering.named(name), sort.and_then(|sort| types::named(sort.spelling())));
    let is_secret = sort.is_some_and(|sort| sort.spelling() == "secret");
    let (value, header) = (variable.get("value").filter(|value| !value.is_null()), &mut lowering.header);
    header.faults.extend(unfit_value(variable, &format!("the {noun} {}", quoted(name.spelling())), known.as_ref()));
    header.values.extend(value.map(|value| (header.globals.len(), value.id)));
    header.needs.extend(is_secret.then(|| needs::secret(named.name, value)));
    // Newer exports repeat the name in a selector, which a rename must change too.
    let echo = variable.follow("/selector/1").filter(|echo| echo.spelling() == name.spelling());
    for written in [name].into_iter().chain(echo) {
        let binding = Binding::new(named.name, space, Some(written.id), known.clone().unwrap_or_default());
        header.globals.push(Binding { is_secret, ..binding });
    }
}

/// It never quotes the value, which may be a secret.
fn unfit_value(variable: Node, owner: &str, known: Option<&Type>) -> Option<Fault> {
    let Some(sort) = text_at(variable, "value_type") else { return Some(missing(variable, owner, "value_type")) };
    let Some(value) = variable.get("value").filter(|value| !value.is_null()) else {
        return Some(missing(variable, owner, "value"));
    };
    let finding = match known {
        None if is_newer(variable.root()) => return None,
        None => Finding::new(sort.site(), format!("{owner} is of a type that Dify does not have."))
            .about("value_type")
            .suggest(format!("Choose {}.", listed(types::DECLARABLE.iter().copied(), "or"))),
        Some(known) if known.kinds() == Kinds::BOOLEAN || known.kinds().intersects(types::of_value(value).kinds()) => {
            return None;
        }
        Some(known) => {
            Finding::new(value.site(), format!("{owner} must hold {}, not {}.", known.describe(), value.describe()))
                .about("value")
                .suggest("Change its value or its type.")
        }
    };
    Some(Fault { flaw: Flaw::InvalidField, finding: finding.detail("Dify refuses to import it") })
}

fn unfit_id(variable: Node) -> Option<Fault> {
    const UUID_DIGITS: usize = 32;
    let id = text_at(variable, "id")?;
    let digits: Vec<_> = id.spelling().trim_matches(['{', '}']).bytes().filter(|&byte| byte != b'-').collect();
    if digits.len() == UUID_DIGITS && digits.iter().all(u8::is_ascii_hexdigit) {
        return None;
    }
    let name = variable.get("name").map_or("", Node::spelling);
    let finding =
        Finding::new(id.site(), format!("the id of the conversation variable {} is not a UUID.", quoted(name)))
            .about("id")
            .detail("the file imports, but on PostgreSQL no conversation can start")
            .suggest("Remove the id, and Dify makes one up.")
            .remedy("Remove the id", true, Change::Set { map: variable.id, key: "id", value: None });
    Some(Fault { flaw: Flaw::InvalidField, finding })
}
