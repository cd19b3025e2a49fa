//! What a rule may look at, and the questions that several rules ask of it.

use std::cell::OnceCell;

use super::rule::Review;
use crate::analysis::{Analysis, BindingId, Resolution, Wiring};
use crate::base::text::{capitalized, nearest, quoted};
use crate::document::{Node, NodeId};
use crate::expr::Segment;
use crate::host::{Callable, Environment, Tool};
use crate::schema::{Key, Schema};
use crate::workflow::{
    Argument, Change, Finding, Name, Read, Roles, ScopeId, Space, Spaces, Step, StepId, Vocabulary, Workflow, fill,
};

const SHOWN_SEGMENTS: usize = 16;
/// Up to these sizes a misspelled name is compared with every step of its scope, and then with so many on each side.
const SMALL_WORKFLOW: usize = 1_000;
const SMALL_SCOPE: usize = 400;
const NEIGHBOURS: usize = 16;

pub struct Context<'a> {
    pub workflow: &'a Workflow,
    pub analysis: &'a Analysis,
    pub environment: &'a Environment,
    pub reviews: &'static [Review],
    used: OnceCell<Vec<Spaces>>,
}

impl<'a> Context<'a> {
    pub fn new(
        workflow: &'a Workflow,
        analysis: &'a Analysis,
        environment: &'a Environment,
        reviews: &'static [Review],
    ) -> Self {
        Self { workflow, analysis, environment, reviews, used: OnceCell::new() }
    }

    pub fn step(&self, id: StepId) -> &'a Step {
        self.workflow.step(id)
    }

    pub fn scope_of(&self, step: StepId) -> ScopeId {
        self.workflow.scope_of(step)
    }

    pub fn wiring(&self) -> &'a Wiring {
        &self.analysis.wiring
    }

    pub fn words(&self) -> &'static Vocabulary {
        self.workflow.words()
    }

    pub fn node(&self, id: NodeId) -> Node<'a> {
        self.workflow.node(id)
    }

    pub fn spell(&self, name: Name) -> &'a str {
        self.workflow.spell(name)
    }

    pub fn title(&self, step: StepId) -> String {
        self.workflow.title(step)
    }

    /// With the field in which it makes the read, if the format has words for its fields.
    pub fn reader(&self, step: StepId, read: &Read) -> String {
        let field = (self.words().field_of)(self.node(self.step(step).node), self.node(read.node));
        field.map_or(self.title(step), |field| format!("the {} field of {}", quoted(field), self.title(step)))
    }

    /// The step's id, or else the step.
    pub fn heading(&self, id: StepId) -> Node<'a> {
        let step = self.step(id);
        self.node(step.id.map_or(step.node, |id| id.node))
    }

    pub fn reads(&self, step: StepId) -> impl Iterator<Item = (&'a Read, &'a Resolution)> + Clone {
        self.analysis.reads(self.workflow, step)
    }

    /// One of the format's phrases about two steps.
    pub fn phrase(&self, phrase: &str, first: StepId, second: StepId) -> String {
        fill(phrase, &[&self.title(first), &self.title(second)])
    }

    /// Advice to order two steps, in the terms that the user has.
    pub fn order_them(&self, first: StepId, second: StepId) -> String {
        self.phrase(self.words().edges.connect, first, second) + "."
    }

    /// A name as the workflow's author knows it, who may never see a step's id.
    pub fn shown<'n>(&'n self, name: &'n str) -> &'n str {
        let step = self.workflow.model.names.find(name).and_then(|name| self.workflow.find(ScopeId::TOP, name));
        step.filter(|_| !self.words().shows_ids).map_or(name, |step| self.workflow.name_of(step))
    }

    /// The read as its author wrote it.
    pub fn written(&self, read: &Read) -> String {
        let node = self.node(read.node);
        match read.path.first().is_some_and(|segment| segment.span.range().is_empty()) {
            true => self.path_of(read),
            false => crate::base::text::excerpt(node.spelling().get(read.whole.range()).unwrap_or_default()),
        }
    }

    /// The read's name with its path.
    pub fn path_of(&self, read: &Read) -> String {
        self.path_to(read, read.path.len())
    }

    fn root_of(&self, read: &Read) -> String {
        let name = self.spell(read.name);
        format!(
            "{}{}",
            read.lookup.namespace,
            if read.lookup.sorts.has(Space::Result) { self.shown(name) } else { name }
        )
    }

    pub fn path_to(&self, read: &Read, segments: usize) -> String {
        let spell = |segment: &Segment| match &segment.key {
            Key::Field(name) | Key::Lookup(name) => format!(".{name}"),
            Key::Index(index) => format!("[{index}]"),
        };
        read.path.iter().take(segments.min(SHOWN_SEGMENTS)).fold(self.root_of(read), |path, next| path + &spell(next))
    }

    /// Whether any read makes use of the name in that space.
    pub fn is_used(&self, name: Name, space: Space) -> bool {
        let used = self.used.get_or_init(|| {
            let mut used = vec![Spaces::NONE; self.workflow.model.names.count()];
            self.analysis.resolutions().iter().for_each(|one| used[one.uses.0.index()].join(one.uses.1));
            used
        });
        used[name.index()].has(space)
    }

    /// The steps of a scope. In a large one only those around `near`, so that suggestions take linear time.
    pub fn neighbours(&self, scope: ScopeId, near: Option<StepId>) -> &'a [StepId] {
        let steps = &self.workflow.scope(scope).steps;
        let is_small = self.workflow.model.steps.len() <= SMALL_WORKFLOW && steps.len() <= SMALL_SCOPE;
        let reach = if is_small { steps.len() } else { NEIGHBOURS };
        let at = near.map_or(steps.len(), |near| steps.partition_point(|&step| step < near));
        &steps[at.saturating_sub(reach)..steps.len().min(at + reach)]
    }

    /// The id in the scope that is nearest to `name`, other than that of `near`.
    pub fn meant_step(&self, scope: ScopeId, near: Option<StepId>, name: &str) -> Option<&'a str> {
        let others = self.neighbours(scope, near).iter().filter(|&&step| Some(step) != near);
        nearest(name, others.filter_map(|&step| self.workflow.id_of(step)))
    }

    /// Offers an edge between two steps, unless that would be a fault of its own.
    pub fn offer_edge(&self, finding: Finding, from: StepId, to: StepId) -> Finding {
        match super::proposals::is_sound(self, from, to) {
            true => finding
                .guess(capitalized(&self.phrase(self.words().edges.connect, from, to)), Change::Connect { from, to }),
            false => finding,
        }
    }

    /// The step's tools, each with what the environment knows of it.
    pub fn tools(&self, step: StepId) -> impl Iterator<Item = (Node<'a>, Option<&'a Tool>)> + Clone {
        let (workflow, environment) = (self.workflow, self.environment);
        let names = self.step(step).toolkit.iter().flat_map(|toolkit| &toolkit.tools);
        names.map(move |&id| (workflow.node(id), environment.tool(workflow.node(id).spelling())))
    }

    /// The value that the step binds to a parameter of its tools.
    pub fn argument(&self, step: StepId, name: &str) -> Option<Node<'a>> {
        self.node(self.step(step).toolkit.as_ref()?.arguments.first()?.key).parent()?.get(name)
    }

    /// The known tools that the step may call, each once.
    pub fn called_tools(&self, step: StepId) -> Vec<&'a Tool> {
        let count = if self.step(step).is(Roles::TOOL_CALL) { 1 } else { usize::MAX };
        let mut tools: Vec<_> = self.tools(step).take(count).filter_map(|(_, tool)| tool).collect();
        if tools.len() > 1 {
            let mut seen = rustc_hash::FxHashSet::default();
            tools.retain(|tool| seen.insert(&tool.name));
        }
        tools
    }

    /// The step's arguments that the tool has a parameter for. It goes through the shorter of the two lists.
    pub fn arguments_for(&self, step: StepId, tool: &'a Tool) -> Vec<(&'a Argument, &'a Schema)> {
        let (Some(toolkit), Some(parameters)) = (&self.step(step).toolkit, &tool.parameters) else { return Vec::new() };
        let typed = |argument: &'a Argument| Some((argument, parameters.get(self.node(argument.key).spelling())?));
        if toolkit.arguments.len() <= parameters.all.items().len() {
            return toolkit.arguments.iter().filter_map(typed).collect();
        }
        let bound = parameters.names().filter_map(|name| toolkit.arguments.get(self.argument(step, name)?.index()));
        bound.filter_map(typed).collect()
    }

    /// The signature of the function that gets the step's context. The inner `None` is an unknown one.
    pub fn signature(&self, step: StepId) -> Option<Option<&'a Callable>> {
        let function = self.step(step).function.as_ref().filter(|function| function.gets_context)?;
        Some(self.environment.callable(&function.path).flatten())
    }

    /// What a function or tool is handed under this name. A loop variable hides a dependency, and that an input.
    pub fn passed_as(&self, id: StepId, name: Name) -> Option<BindingId> {
        let (directory, wiring) = (&self.analysis.directory, &self.analysis.wiring);
        let bound_by = |step: StepId, space: Space| {
            let index = self.step(step).bindings.iter().rposition(|one| one.name == name && one.space == space)?;
            Some(BindingId::of_step(step, index))
        };
        let dependency = self.workflow.find(self.scope_of(id), name).filter(|&other| wiring.waits_for(id, other));
        let input = directory.everywhere(name).first().filter(|entry| entry.space == Space::Input);
        let local = self.workflow.outward(id).skip(1).find_map(|container| bound_by(container, Space::Local));
        local.or_else(|| bound_by(dependency?, Space::Result)).or(input.map(|entry| entry.binding))
    }

    /// What a function or tool is handed by name, each with what it is.
    pub fn passed_names(&self, id: StepId) -> impl Iterator<Item = (Name, Space)> {
        let workflow = self.workflow;
        let inputs = workflow.header().inputs.iter().map(|input| (input.binding.name, Space::Input));
        let known = self.analysis.wiring.dependencies(id).iter().filter_map(|&other| workflow.step(other).id);
        let around = workflow.outward(id).skip(1).flat_map(|container| &workflow.step(container).bindings);
        let locals = around.filter(|binding| binding.space == Space::Local).map(|binding| (binding.name, Space::Local));
        inputs.chain(known.map(|id| (id.name, Space::Result))).chain(locals)
    }
}
