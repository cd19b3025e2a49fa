//! What a rule may look at, and the questions that several rules ask of it.

use std::cell::OnceCell;

use crate::analysis::{Analysis, BindingId, Resolution};
use crate::base::text::{nearest, quoted};
use crate::document::{Node, NodeId};
use crate::expr::Segment;
use crate::host::{Callable, Environment, Tool};
use crate::schema::{Key, Schema};
use crate::workflow::{
    Argument, Change, Finding, Name, Read, Roles, ScopeId, Space, Spaces, Step, StepId, Traits, Workflow,
};

const SHOWN_SEGMENTS: usize = 16;

pub struct Context<'a> {
    pub workflow: &'a Workflow,
    pub analysis: &'a Analysis,
    pub environment: &'a Environment,
    used: OnceCell<Vec<Spaces>>,
}

impl<'a> Context<'a> {
    pub fn new(workflow: &'a Workflow, analysis: &'a Analysis, environment: &'a Environment) -> Self {
        Self { workflow, analysis, environment, used: OnceCell::new() }
    }

    pub fn step(&self, id: StepId) -> &'a Step {
        self.workflow.step(id)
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

    /// The step's id, or else the step.
    pub fn heading(&self, id: StepId) -> Node<'a> {
        let step = self.step(id);
        self.node(step.id.map_or(step.node, |id| id.node))
    }

    pub fn reads(&self, step: StepId) -> impl Iterator<Item = (&'a Read, &'a Resolution)> + Clone {
        self.analysis.reads(self.workflow, step)
    }

    /// Advice to order two steps, in the terms that the user has.
    pub fn order_them(&self, first: StepId, second: StepId) -> String {
        match self.workflow.dialect.is_drawn {
            true => format!("Draw an edge from {} to {}.", self.title(first), self.title(second)),
            false => format!("Make {} wait for {}.", self.title(second), self.title(first)),
        }
    }

    /// A detail that speaks of a graph's own fields, which a canvas does not have.
    pub fn about_edges<'t>(&self, detail: &'t str) -> &'t str {
        if self.workflow.dialect.is_drawn { "see the canvas's `edges`" } else { detail }
    }

    /// The placeholder that reads an input.
    pub fn placeholder_for(&self, input: &str) -> String {
        let canvas = self.environment.canvas();
        match (self.workflow.dialect.is_drawn, &canvas.namespaces.inputs) {
            (false, _) => format!("{}{input}}}", self.workflow.dialect.advice.input_opener),
            (true, None) => format!("{}{input}{}", canvas.opener, canvas.closer),
            (true, Some(namespace)) => format!("{}{namespace}.{input}{}", canvas.opener, canvas.closer),
        }
    }

    /// The read as its author wrote it.
    pub fn written(&self, read: &Read) -> String {
        crate::base::text::excerpt(self.node(read.node).spelling().get(read.whole.range()).unwrap_or_default())
    }

    /// The read's name with its path, without namespace or delimiters.
    pub fn path_of(&self, read: &Read) -> String {
        self.path_to(read, read.path.len())
    }

    pub fn path_to(&self, read: &Read, segments: usize) -> String {
        let spell = |segment: &Segment| match &segment.key {
            Key::Field(name) | Key::Lookup(name) => format!(".{name}"),
            Key::Index(index) => format!("[{index}]"),
        };
        read.path
            .iter()
            .take(segments.min(SHOWN_SEGMENTS))
            .fold(self.spell(read.name).to_owned(), |path, next| path + &spell(next))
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
        let reach = if self.workflow.model.steps.len() <= 1_000 && steps.len() <= 400 { steps.len() } else { 16 };
        let at = near.map_or(steps.len(), |near| steps.partition_point(|&step| step < near));
        &steps[at.saturating_sub(reach)..steps.len().min(at + reach)]
    }

    /// The id in the scope that is nearest to `name`, other than that of `near`.
    pub fn meant_step(&self, scope: ScopeId, near: Option<StepId>, name: &str) -> Option<&'a str> {
        let others = self.neighbours(scope, near).iter().filter(|&&step| Some(step) != near);
        nearest(name, others.filter_map(|&step| self.workflow.id_of(step)))
    }

    /// Offers to make one step wait for another, unless that would be a fault of its own.
    pub fn offer_edge(&self, finding: Finding, from: StepId, to: StepId) -> Finding {
        let (wiring, step) = (&self.analysis.wiring, self.step(to));
        let is_sound = from != to
            && step.scope == self.step(from).scope
            && !self.workflow.scope(step.scope).ordered
            && !self.step(from).is(Roles::ENDS)
            && !step.traits.contains(Traits::WIRING_DAMAGED)
            && wiring.cycles.is_empty()
            && !wiring.waits_for(to, from)
            && !self.analysis.precedes(to, from);
        let [to_id, from_id] = [to, from].map(|step| quoted(self.workflow.id_of(step).unwrap_or_default()));
        if is_sound {
            finding.guess(format!("Make {to_id} wait for {from_id}"), Change::Connect { from, to })
        } else {
            finding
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
        let dependency = wiring.find(self.step(id).scope, name).filter(|&other| wiring.waits_for(id, other));
        let input = directory.everywhere(name).first().filter(|entry| entry.space == Space::Input);
        let local = self.workflow.outward(id).skip(1).find_map(|container| bound_by(container, Space::Local));
        local.or_else(|| bound_by(dependency?, Space::Result)).or(input.map(|entry| entry.binding))
    }

    /// What a function or tool is handed by name, each with what it is.
    pub fn passed_names(&self, id: StepId) -> impl Iterator<Item = (Name, Space)> {
        let workflow = self.workflow;
        let inputs = workflow.model.inputs.iter().map(|input| (input.binding.name, Space::Input));
        let known = self.analysis.wiring.dependencies(id).iter().filter_map(|&other| workflow.step(other).id);
        let around = workflow.outward(id).skip(1).flat_map(|container| &workflow.step(container).bindings);
        let locals = around.filter(|binding| binding.space == Space::Local).map(|binding| (binding.name, Space::Local));
        inputs.chain(known.map(|id| (id.name, Space::Result))).chain(locals)
    }
}
