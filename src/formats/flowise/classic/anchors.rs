//! A component's typed anchors.

use super::super::editing::{SIDES, anchor_of};
use super::super::settings::{Described, Setting};
use crate::document::Node;
use crate::formats::common::values::{items, word};
use crate::host::{Catalogue, Port, Ports, Unlisted};

/// The chosen one comes first.
pub fn outputs(data: Described<'_>) -> Vec<Setting<'_>> {
    let options =
        |entry| items(entry, "/options").chain(Some(entry).filter(|entry: &Node| entry.get("options").is_none()));
    let mut all: Vec<_> = items(data.0, "/outputAnchors")
        .flat_map(options)
        .map(|description| Setting { description, value: None })
        .collect();
    all.sort_by_key(|anchor| anchor.name() != chosen_output(data));
    all
}

pub fn chosen_output(data: Described<'_>) -> &str {
    data.0.get("outputs").map_or("", |outputs| word(outputs, "output"))
}

fn types(list: &str) -> impl Iterator<Item = &str> {
    list.split('|').map(str::trim).filter(|name| !name.is_empty())
}

pub fn types_in_handle(handle: &str) -> impl Iterator<Item = &str> {
    let rest = SIDES.iter().find_map(|side| handle.split_once(side)).map_or("", |(_, rest)| rest);
    types(rest.get(anchor_of(handle).len() + 1..).unwrap_or_default())
}

pub fn ports(data: Described) -> Ports {
    let catalogue = |anchors: &mut dyn Iterator<Item = Setting>, is_input: bool| {
        let mut all = Catalogue::default();
        for anchor in anchors {
            let mut types: Vec<String> = types(anchor.sort()).map(str::to_owned).collect();
            let in_id: Vec<_> = types_in_handle(word(anchor.description, "id"))
                .filter(|name| !types.iter().any(|own| own == name))
                .collect();
            types.extend(in_id.into_iter().map(str::to_owned));
            let max_edges = (is_input && !anchor.is("list")).then_some(1);
            all.insert(
                anchor.name(),
                Port {
                    label: Some(anchor.label().to_owned()),
                    types,
                    max_edges,
                    is_minor: is_input && anchor.is_optional(),
                    ..Port::default()
                },
            );
        }
        all
    };
    Ports::new(catalogue(&mut data.anchors(), true), catalogue(&mut outputs(data).into_iter(), false), Unlisted::Taken)
}
