//! A step for one component.

use std::sync::Arc;

use super::component::{Component, Field};
use super::handles::todays_name;
use super::prompts;
use crate::document::Node;
use crate::formats::common::drawn::{self, text_at};
use crate::formats::common::values::{items, word};
use crate::formats::lowering::Lowering;
use crate::host::{Catalogue, Port, Ports, Unlisted};
use crate::workflow::{Kind, Need, RequirementKind, Roles, Step, Toolkit, Traits};

static COMPONENT: Kind = Kind::new("component", Roles::HOSTED);

pub fn lower(lowering: &mut Lowering, node: Node) -> usize {
    let (mut step, component) = (drawn::begin_step(lowering, node), Component::of(node));
    if word(node, "type") == "noteNode" {
        return lowering.add_step(Step { kind: &Kind::NOTE, faults: Vec::new(), ..step });
    }
    step.kind = &COMPONENT;
    step.label = text_at(component.described, "display_name").map(|label| lowering.named(label));
    step.declared_kind = Some(lowering.names.intern(component.kind)).filter(|_| !component.kind.is_empty());
    if component.template().is_none() {
        let fault = drawn::missing(component.described, &lowering.title(&step), "template");
        step.faults.extend(node.is_map().then_some(fault));
        step.traits |= Traits::DAMAGED;
    }
    step.ports = Some(Arc::new(ports(component)));
    prompts::lower(lowering, component, &mut step);
    let fields: Vec<Field> = component.with_members().into_iter().flat_map(Component::fields).collect();
    step.toolkit = Some(Box::new(Toolkit {
        values: Some(fields.iter().filter_map(|field| Some(field.value()?.id)).collect()),
        credentials: fields.iter().filter_map(|field| Some(typed_password(*field)?.id)).collect(),
        ..Toolkit::default()
    }));
    step.needs = fields.iter().filter_map(|field| need(lowering, *field)).collect();
    lowering.add_step(step)
}

fn ports(component: Component) -> Ports {
    let (mut inputs, mut outputs, leads_back) = (Catalogue::default(), Catalogue::default(), component.may_circle());
    let typed = |names: &mut dyn Iterator<Item = Node>| {
        names.filter(|_| !component.is_group()).map(|name| todays_name(name.spelling()).to_owned()).collect()
    };
    let port = |label: &str, types| Port {
        label: Some(label.to_owned()).filter(|label| !label.is_empty()),
        types,
        leads_back,
        ..Port::default()
    };
    // The one that an edge means if it names none comes first.
    let mut fields: Vec<_> = component.fields().filter(|field| field.takes_edges()).collect();
    fields.sort_by_key(|field| (field.is("advanced"), field.name() != "input_value"));
    for field in fields {
        let types = typed(&mut items(field.0, "/input_types"));
        inputs.insert(
            field.name(),
            Port {
                max_edges: (!field.is("list")).then_some(1),
                is_minor: field.is("advanced") || field.is("password") || !field.is_blank(),
                ..port(field.label(), types)
            },
        );
    }
    for output in component.outputs() {
        let (name, label) = (word(output, "name"), word(output, "display_name"));
        outputs.insert(name, port(label, typed(&mut items(output, "/types"))));
        if component.takes_way_back(output) {
            let types = typed(&mut items(output, "/types").chain(items(output, "/loop_types")));
            inputs.insert(name, Port { leads_back: true, ..port(label, types) });
        }
    }
    Ports::new(inputs, outputs, Unlisted::Taken)
}

fn typed_password(field: Field<'_>) -> Option<Node<'_>> {
    let is_name = |text: &str| text.trim().chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_');
    field.value().filter(|value| {
        field.is("password") && !field.is("load_from_db") && value.as_str().is_some_and(|text| !is_name(text))
    })
}

fn need(lowering: &mut Lowering, field: Field) -> Option<Need> {
    let value = field.value().filter(|_| !field.is_blank() && !field.is_hidden())?;
    match (field.name(), value.as_str()) {
        (_, Some(name)) if field.is("load_from_db") => {
            Some(Need { name: lowering.names.intern(name), kind: None, is_included: false })
        }
        ("model_name", Some(name)) => Some(lowering.need(RequirementKind::Model, name)),
        ("flow_name_selected", Some(name)) => Some(lowering.need(RequirementKind::Workflow, name)),
        _ => Some(
            lowering
                .need(RequirementKind::Model, value.follow("/0/name").filter(|_| field.sort() == "model")?.spelling()),
        ),
    }
}
