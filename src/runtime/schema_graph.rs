//! A schema's subschemas and references as a graph, to see what they would cost before the `jsonschema` crate follows
//! them. It has no bounds of its own.

use std::ptr;

use jsonschema::{Draft, ReferencingError, Registry, Uri};
use petgraph::algo::{kosaraju_scc, toposort};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{EdgeFiltered, EdgeRef};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use crate::base::limits;

/// The keywords whose subschemas apply to the same value, so that the value's own depth does not bound them.
const IN_PLACE: [&str; 7] = ["allOf", "anyOf", "oneOf", "not", "if", "then", "else"];
const IN_PLACE_BY_NAME: [&str; 2] = ["dependentSchemas", "dependencies"];

/// Of a text, what counts as one more value when it is copied.
const BYTES_OF_A_VALUE: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Link {
    /// For a part of the value, or only defined here.
    Inner,
    InPlace,
    Reference,
    DynamicReference,
}

struct Subschema<'s> {
    value: &'s Value,
    /// What its references start from.
    base: std::sync::Arc<Uri<String>>,
}

/// The first node is the schema itself.
pub struct SchemaGraph<'s> {
    graph: DiGraph<Subschema<'s>, Link>,
    by_address: FxHashMap<*const Value, NodeIndex>,
}

/// The subschemas that apply to one value, through references and combinators.
#[derive(Clone, Copy, Default)]
pub struct Chains {
    pub longest: usize,
    /// A subschema counts once for each way to it.
    pub visits: usize,
}

impl<'s> SchemaGraph<'s> {
    /// A reference that leads nowhere is left for the crate to report, if it is ever followed.
    pub fn new(registry: &'s Registry, base: Uri<String>, draft: Draft) -> Result<Self, ReferencingError> {
        let mut all = Self { graph: DiGraph::new(), by_address: FxHashMap::default() };
        let (root, resolver, _) = registry.resolver(base).lookup("")?.into_inner();
        let mut waiting = vec![(None, root, resolver, draft)];
        while let Some((way, value, resolver, draft)) = waiting.pop() {
            let is_new = !all.by_address.contains_key(&ptr::from_ref(value));
            let node = *all
                .by_address
                .entry(value)
                .or_insert_with(|| all.graph.add_node(Subschema { value, base: resolver.base_uri() }));
            if let Some((from, link)) = way {
                all.graph.add_edge(from, node, link);
            }
            if !is_new {
                continue;
            }
            for (key, link) in [
                ("$ref", Link::Reference),
                ("$dynamicRef", Link::DynamicReference),
                ("$recursiveRef", Link::DynamicReference),
            ] {
                if let Some(Ok(target)) = value[key].as_str().map(|reference| resolver.lookup(reference)) {
                    let (target, resolver, draft) = target.into_inner();
                    waiting.push((Some((node, link)), target, resolver, draft));
                }
            }
            let in_place = in_place(value);
            for part in draft.subresources_of(value) {
                let link = if in_place.contains(&ptr::from_ref(part)) { Link::InPlace } else { Link::Inner };
                let draft = draft.detect(part);
                waiting.push((
                    Some((node, link)),
                    part,
                    resolver.in_subresource(draft.create_resource_ref(part))?,
                    draft,
                ));
            }
        }
        Ok(all)
    }

    pub fn subschemas(&self) -> usize {
        self.graph.node_count()
    }

    /// What the subschemas have under a keyword.
    pub fn each(&self, keyword: &'static str) -> impl Iterator<Item = &'s Value> {
        self.graph.node_weights().filter_map(move |subschema| subschema.value.get(keyword))
    }

    /// The worst of any subschema.
    pub fn chains(&self) -> Result<Chains, String> {
        let mut walk = ChainWalk { graph: &self.graph, known: FxHashMap::default(), open: Vec::new(), circles: 0 };
        self.graph.node_indices().try_fold(Chains::default(), |worst, node| {
            let Chains { longest, visits } = walk.from(node)?;
            Ok(Chains { longest: worst.longest.max(longest), visits: worst.visits.max(visits) })
        })
    }

    /// The subschemas whose `$ref` leads back to them, each with what that reference starts from.
    pub fn circular(&self) -> FxHashMap<*const Value, &Uri<String>> {
        let written = EdgeFiltered::from_fn(&self.graph, |edge| *edge.weight() != Link::DynamicReference);
        let mut circle_of = vec![0; self.graph.node_count()];
        for (circle, members) in kosaraju_scc(&written).into_iter().enumerate() {
            members.into_iter().for_each(|node| circle_of[node.index()] = circle);
        }
        let references = self.graph.edge_references().filter(|edge| *edge.weight() == Link::Reference);
        let circular = references.filter(|edge| circle_of[edge.source().index()] == circle_of[edge.target().index()]);
        circular
            .map(|edge| &self.graph[edge.source()])
            .map(|holder| (ptr::from_ref(holder.value), &*holder.base))
            .collect()
    }

    /// Refuses a schema that would be too large or too deep with all but the `kept` references written out.
    pub fn check_expansion(&self, kept: &FxHashMap<*const Value, &Uri<String>>) -> Result<(), String> {
        let is_written = |from: NodeIndex, link: Link| match link {
            Link::Reference => !kept.contains_key(&ptr::from_ref(self.graph[from].value)),
            _ => link != Link::DynamicReference,
        };
        let written = EdgeFiltered::from_fn(&self.graph, |edge| is_written(edge.source(), *edge.weight()));
        let order = toposort(&written, None).map_err(|_| "its references lead in a circle".to_owned())?;
        let mut sizes = vec![(0_usize, 0_usize); self.graph.node_count()];
        for node in order.into_iter().rev() {
            let parts = self.graph.edges(node).filter(|edge| is_written(node, *edge.weight()));
            let (values, depth) = parts
                .map(|edge| sizes[edge.target().index()])
                .fold((self.own_values(self.graph[node].value), 0), |(values, depth), part| {
                    (values.saturating_add(part.0), depth.max(part.1))
                });
            sizes[node.index()] = (values, depth + 1);
        }
        match sizes[0] {
            (values, _) if values > limits::SCHEMA_VALUES => Err(too_many_values()),
            (_, depth) if depth > 2 * limits::NESTING => Err(too_deep(2 * limits::NESTING)),
            _ => Ok(()),
        }
    }

    /// Without those of its subschemas.
    fn own_values(&self, value: &Value) -> usize {
        let fields = value.as_object().into_iter().flatten().map(|(key, field)| (key.len(), field));
        let parts = fields.chain(value.as_array().into_iter().flatten().map(|item| (0, item)));
        let own =
            |part: &Value| if self.by_address.contains_key(&ptr::from_ref(part)) { 0 } else { self.own_values(part) };
        1 + value.as_str().map_or(0, str::len) / BYTES_OF_A_VALUE
            + parts.map(|(key_bytes, part)| key_bytes / BYTES_OF_A_VALUE + own(part)).sum::<usize>()
    }
}

fn in_place(schema: &Value) -> FxHashSet<*const Value> {
    let direct = IN_PLACE.into_iter().filter_map(|key| schema.get(key));
    let listed = direct.flat_map(|part| part.as_array().map_or(std::slice::from_ref(part), Vec::as_slice));
    let named = IN_PLACE_BY_NAME.into_iter().filter_map(|key| schema[key].as_object()).flat_map(|all| all.values());
    listed.chain(named).map(ptr::from_ref).collect()
}

struct ChainWalk<'g, 's> {
    graph: &'g DiGraph<Subschema<'s>, Link>,
    /// Those that lead into no circle, whose chains are the same from wherever they are reached.
    known: FxHashMap<NodeIndex, Chains>,
    open: Vec<NodeIndex>,
    circles: usize,
}

impl ChainWalk<'_, '_> {
    fn from(&mut self, node: NodeIndex) -> Result<Chains, String> {
        if self.open.contains(&node) {
            self.circles += 1;
            return if self.circles > limits::SCHEMA_VALUES { Err(too_many_values()) } else { Ok(Chains::default()) };
        }
        let known = self.known.get(&node).copied();
        if self.open.len() + known.map_or(1, |chains| chains.longest) > limits::SCHEMA_CHAIN {
            return Err(too_deep(limits::SCHEMA_CHAIN));
        }
        if let Some(chains) = known {
            return Ok(chains);
        }
        let (mut chains, circles_before) = (Chains { longest: 1, visits: 1 }, self.circles);
        self.open.push(node);
        for edge in self.graph.edges(node).filter(|edge| *edge.weight() != Link::Inner) {
            let next = self.from(edge.target())?;
            chains.longest = chains.longest.max(1 + next.longest);
            chains.visits = chains.visits.saturating_add(next.visits);
        }
        self.open.pop();
        if self.circles == circles_before {
            self.known.insert(node, chains);
        } else {
            self.circles += self.graph.edges(node).count();
        }
        Ok(chains)
    }
}

fn too_many_values() -> String {
    format!("its references lead to more than {} values", limits::SCHEMA_VALUES)
}

fn too_deep(levels: usize) -> String {
    format!("its references and subschemas lead more than {levels} levels deep")
}
