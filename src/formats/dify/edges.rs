//! An edge, whose ends and handle must be text.

use super::ports;
use crate::base::text::quoted;
use crate::document::Node;
use crate::formats::common::drawn::{self, text_at};
use crate::formats::lowering::Lowering;
use crate::workflow::{Change, Connection, Fault, Finding, Flaw, Named};

pub fn lower(lowering: &mut Lowering, edge: Node) -> Connection {
    let mut connection = drawn::lower_edge(lowering, edge);
    if let Some(link) = &mut connection.link {
        link.from.port.get_or_insert_with(|| Named { name: lowering.names.intern(ports::USUAL), node: edge.id });
        link.to.port = None;
    }
    let values = ["source", "sourceHandle", "target"].into_iter().filter_map(|key| text_at(edge, key));
    connection.faults.extend(values.filter(|value| !value.is_text()).map(unquoted));
    connection
}

fn unquoted(value: Node) -> Fault {
    let key = value.key().spelling();
    let finding =
        Finding::new(value.site(), format!("the {} of an edge must be text, not {}.", quoted(key), value.describe()))
            .about(key)
            .detail("Dify runs the workflow without this edge")
            .suggest(format!("Put it in quotes, as in `{key}: '{}'`.", crate::base::text::excerpt(value.spelling())))
            .remedy("Put it in quotes", true, Change::Quote(value.id));
    Fault { flaw: Flaw::InvalidField, finding }
}
