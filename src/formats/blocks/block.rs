//! One block: its fields, and what the three kinds that do work read and give.

use super::contract::{self, Contract};
use super::result::{contracted, held_to, out, store, type_of};
use super::tables::{self, KINDS, either, present};
use super::{control, templates};
use crate::base::text::{is_blank, quoted};
use crate::document::Node;
use crate::formats::common::fields::not_a_mapping;
use crate::formats::common::step_title;
use crate::formats::lowering::Lowering;
use crate::host::Part;
use crate::schema::{Kinds, Type};
use crate::workflow::{Argument, Finding, Flaw, Home, ModelCall, Promise, Source, Stage, Step, Toolkit, Traits};

/// LangGraph refuses these as the names of nodes.
const RESERVED_IDS: &str = "__start__ __end__ __interrupt__ constructor toString toLocaleString valueOf hasOwnProperty \
                            isPrototypeOf propertyIsEnumerable __proto__ __defineGetter__ __defineSetter__ \
                            __lookupGetter__ __lookupSetter__";

pub fn lower(lowering: &mut Lowering, node: Node, home: Home) -> usize {
    let mut step = Step::new(node.id, home);
    step.id = present(node, "id").filter(|id| !id.spelling().is_empty()).map(|id| lowering.named(id));
    check_fields(lowering, &mut step, node);
    let result = match step.kind.name {
        _ if !step.faults.is_empty() => {
            step.traits |= Traits::DAMAGED | Traits::HIDES_READS;
            note_intended_names(lowering, &mut step, node);
            Some(Type::Unknown.into())
        }
        "task" => Some(task(lowering, &mut step, node)),
        "tool" => Some(tool(lowering, &mut step, node).into()),
        "llm" => Some(llm(lowering, &mut step, node).into()),
        _ => None,
    };
    if let Some(source) = result {
        store(lowering, &mut step, node, source);
    }
    if let Some(id) = node.get("id").filter(|_| home == Home::Top && !step.is_damaged()) {
        refuse_reserved_id(&mut step, id);
    }
    control::add_with_bodies(lowering, step, node, lower)
}

fn check_fields(lowering: &mut Lowering, step: &mut Step, node: Node) {
    if !node.is_map() {
        return step.faults.push(not_a_mapping(node, "a step", "{id: draft, type: llm, …}"));
    }
    if let Some(kind) = node.get("type").filter(|kind| kind.as_str().is_some_and(|name| !name.is_empty())) {
        lowering.choose_kind(step, kind, kind.spelling(), &KINDS);
    }
    let id = step.id.map(|id| lowering.names.spell(id.name));
    let (owner, faults) = (&|| step_title(id), &mut step.faults);
    match step.kind.name {
        "task" => tables::TASK.check(node, owner, faults),
        "tool" => tables::TOOL.check(node, owner, faults),
        "llm" => tables::LLM.check(node, owner, faults),
        "if" => tables::IF.check(node, owner, faults),
        "for_each" => tables::FOR_EACH.check(node, owner, faults),
        _ => {
            tables::UNTYPED.check_known(node, owner, faults);
            return;
        }
    }
    let is_stray = |contract: &Node| faults.iter().any(|fault| fault.finding.site == contract.key().site());
    if let Some(written) = contract::written_contract(node).filter(|contract| !is_stray(contract)) {
        contract::check(written, owner, faults);
    }
    if let Some(out) = out(node).filter(|out| {
        out.spelling() == "inputs" || ["__", "_trace_"].iter().any(|start| out.spelling().starts_with(start))
    }) {
        let finding =
            Finding::new(out.site(), format!("{} stores its result under a reserved name.", owner())).about("out");
        step.refuse(
            Flaw::InvalidField,
            finding
                .detail("`out` may not be `inputs`, or start with `__` or `_trace_`")
                .suggest("Choose another name."),
        );
    } else if step.kind.name == "llm" && faults.is_empty() && out(node).is_none() && answers_in_json(node) {
        let finding =
            Finding::new(node.site(), format!("{} asks for a structured answer, but does not store it.", owner()))
                .about("out");
        step.refuse(
            Flaw::MissingField,
            finding.detail("an `llm` in `json` mode needs an `out`").suggest("Give it a value for `out`."),
        );
    }
}

/// What a field that could not be read may have been meant to define.
fn note_intended_names(lowering: &mut Lowering, step: &mut Step, block: Node) {
    let is_at_fault = |node: Node| step.faults.iter().any(|fault| fault.finding.site == node.site());
    let mut names = Vec::new();
    for (key, value) in block.pairs().filter(|&(key, value)| is_at_fault(key) || is_at_fault(value)) {
        names.extend([value.spelling(), key.spelling().trim_end_matches("_var")]);
        value.each_string(&mut |node, text| names.extend((node.key().spelling() == "out").then_some(text)));
    }
    step.intended_names.extend(names.into_iter().map(|name| lowering.names.intern(name)));
}

fn answers_in_json(block: Node) -> bool {
    matches!(Contract::of_block(block), Some(Contract::Named(_) | Contract::Inline(_)))
}

fn refuse_reserved_id(step: &mut Step, id: Node) {
    let name = id.spelling();
    if name.contains([':', '|']) || RESERVED_IDS.split(' ').any(|reserved| reserved == name) {
        let finding =
            Finding::new(id.site(), "A top-level step has an id that cannot name a node of the compiled graph.")
                .about("id")
                .detail(format!("LangGraph refuses {}: it holds `:` or `|`, or is reserved", quoted(name)))
                .suggest("Rename the step.");
        step.refuse(Flaw::InvalidField, finding.at(Stage::Lowering));
    }
}

fn task(lowering: &mut Lowering, step: &mut Step, block: Node) -> Source {
    either(block, "in").inspect(|&arguments| drop(templates::read(lowering, step, arguments)));
    let Some(value) = block.get("value") else { return Type::Unknown.into() };
    step.content = Some(value.id);
    let (source, is_computed) = templates::read_computed(lowering, step, value);
    let Some(schema) = contracted(lowering, step, block) else { return source };
    let Some(schema) = schema.map(|shared| shared.schema()) else { return Type::Unknown.into() };
    if out(block).is_some() {
        step.promise = Some(Box::new(Promise {
            value: value.id,
            computed: is_computed.then_some(source),
            schema: schema.clone(),
        }));
    }
    Type::Schema(schema).into()
}

fn tool(lowering: &mut Lowering, step: &mut Step, block: Node) -> Type {
    let Some(name) = block.get("tool") else { return Type::Unknown };
    templates::read_in_vain(lowering, step, name);
    let mut toolkit = Toolkit { tools: vec![name.id], ..Toolkit::default() };
    for (key, value) in either(block, "in").into_iter().flat_map(Node::pairs) {
        templates::read_in_vain(lowering, step, key);
        let (source, is_computed) = templates::read_computed(lowering, step, value);
        toolkit.arguments.push(Argument { key: key.id, value: value.id, computed: is_computed.then_some(source) });
    }
    (step.content, step.toolkit) = (Some(name.id), Some(Box::new(toolkit)));
    let own = lowering.environment.tool(name.spelling()).and_then(|tool| tool.output_schema.as_ref());
    let expected = contracted(lowering, step, block).flatten();
    match (own, &expected, contract::written_contract(block)) {
        (Some(own), Some(expected), Some(written)) if !crate::base::value::same(&own.value, &expected.value) => {
            let message = format!("{} expects another shape than its tool gives.", lowering.title(step));
            let finding =
                Finding::new(written.site(), message).detail("`expect_output` differs from the tool's `outputSchema`");
            step.refuse(
                Flaw::TypeMismatch,
                finding.suggest("Remove it; the tool's own schema is used.").at(Stage::Types),
            );
            Type::Unknown
        }
        _ => type_of(own.or(expected.as_deref())),
    }
}

fn llm(lowering: &mut Lowering, step: &mut Step, block: Node) -> Type {
    let (Some(model), Some(prompt)) = (block.get("model"), block.get("prompt")) else { return Type::Unknown };
    templates::read(lowering, step, prompt);
    let reads_state = step.reads.iter().any(|read| {
        std::ptr::eq(read.lookup, &templates::ROOT)
            && !matches!(lowering.names.spell(read.name), "inputs" | "config" | "")
    });
    templates::read_in_vain(lowering, step, model);
    let arguments = either(block, "in").filter(|arguments| !arguments.has_no_members());
    arguments.inspect(|&arguments| drop(templates::read(lowering, step, arguments)));
    step.content = Some(prompt.id);
    step.model = Some(ModelCall {
        registry: Part::Models,
        choice: Some(model.id),
        must_choose: true,
        is_made: true,
        is_instructed: !is_blank(prompt.spelling()),
        actions: [Some(prompt.id), None, None, None],
        is_wired: reads_state || arguments.is_some(),
    });
    if !answers_in_json(block) {
        return Type::Prose;
    }
    let declared = type_of(contracted(lowering, step, block).flatten().as_deref());
    held_to(lowering, step, block, declared, Kinds::OBJECT)
}
