//! The state of one translation, and the parts of it that every format does alike.

use crate::base::text::{listed, nearest, quoted, words};
use crate::document::{Node, Site};
use crate::expr::SyntaxError;
use crate::host::Environment;
use crate::schema::Type;
use crate::workflow::{Fault, Finding, Flaw, Input, Kind, Model, Named, Names, Scope, ScopeId, Step, StepId, Traits};

pub(super) type TranslateStep = fn(&mut Translator, Node, ScopeId) -> StepId;

pub(super) struct Translator<'a> {
    pub environment: &'a Environment,
    pub names: Names,
    pub inputs: Vec<Input>,
    pub inputs_damaged: bool,
    placeholders: usize,
    steps: Vec<Step>,
    scopes: Vec<Scope>,
    /// The ids of the first of each, when only a part is translated.
    first: (usize, usize),
}

impl<'a> Translator<'a> {
    pub fn new(environment: &'a Environment) -> Self {
        let (inputs, steps, scopes) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            environment,
            names: Names::default(),
            inputs,
            inputs_damaged: false,
            placeholders: 0,
            steps,
            scopes,
            first: (0, 0),
        }
    }

    /// Borrows the model's names and inputs, to translate some of its steps anew.
    pub fn resume(environment: &'a Environment, model: &mut Model, first_step: usize, first_scope: usize) -> Self {
        let (names, inputs) = (std::mem::take(&mut model.names), std::mem::take(&mut model.inputs));
        Self {
            names,
            inputs,
            inputs_damaged: model.inputs_damaged,
            placeholders: model.placeholders,
            first: (first_step, first_scope),
            ..Self::new(environment)
        }
    }

    pub fn hand_back(self, model: &mut Model) -> (Vec<Step>, Vec<Scope>) {
        (model.names, model.inputs, model.placeholders) = (self.names, self.inputs, self.placeholders);
        (self.steps, self.scopes)
    }

    pub fn finish(self, name: Option<Node>, faults: Vec<Fault>) -> Model {
        let Self { names, inputs, inputs_damaged, placeholders, steps, scopes, .. } = self;
        Model {
            first_names: names.count(),
            placeholders,
            names,
            name: name.map(|name| name.id),
            inputs,
            steps,
            scopes,
            faults,
            inputs_damaged,
            ..Model::default()
        }
    }

    pub fn named(&mut self, node: Node) -> Named {
        Named { name: self.names.intern(node.spelling()), node: node.id }
    }

    /// Says `false` past the limit, where reading more would only take memory.
    pub fn count_placeholder(&mut self) -> bool {
        self.placeholders += 1;
        self.placeholders <= crate::base::limits::PLACEHOLDERS
    }

    pub fn add_step(&mut self, step: Step) -> StepId {
        self.steps.push(step);
        StepId((self.first.0 + self.steps.len()) as u32 - 1)
    }

    pub fn step_mut(&mut self, id: StepId) -> &mut Step {
        &mut self.steps[id.index() - self.first.0]
    }

    pub fn scope_mut(&mut self, id: ScopeId) -> &mut Scope {
        &mut self.scopes[id.0 as usize - self.first.1]
    }

    /// A scope whose steps are added one by one.
    pub fn open_scope(&mut self, scope: Scope) -> ScopeId {
        let id = ScopeId((self.first.1 + self.scopes.len()) as u32);
        if let Some(owner) = scope.owner {
            self.step_mut(owner).bodies.push(id);
        }
        self.scopes.push(scope);
        id
    }

    /// Translates the steps of a list as a new scope.
    pub fn add_scope(&mut self, scope: Scope, list: Option<Node>, step: TranslateStep) -> ScopeId {
        let index = self.scopes.len();
        let id = self.open_scope(Scope { node: list.map(|list| list.id), ..scope });
        let Some(list) = list else { return id };
        let count = list.items().len().min(crate::base::limits::STEPS);
        self.steps.reserve(if self.steps.is_empty() { count + count / 3 } else { count });
        self.names.reserve(count);
        let mut steps = Vec::with_capacity(list.items().len());
        for item in list.items() {
            if self.steps.len() > crate::base::limits::STEPS {
                break;
            }
            steps.push(step(self, item, id));
        }
        self.scopes[index].steps = steps;
        id
    }

    /// An object with a field for each input.
    pub fn record_of_inputs(&self) -> Type {
        let field = |input: &Input| (self.names.spell(input.binding.name).to_owned(), input.declared_type());
        if self.inputs_damaged { Type::Unknown } else { Type::record(self.inputs.iter().map(field).collect()) }
    }

    pub fn title(&self, step: &Step) -> String {
        step.title(&self.names)
    }

    /// Notes that a part of the step could not be read, and the words in it.
    pub fn give_up_on(&mut self, step: &mut Step, node: Node) {
        step.traits |= Traits::DAMAGED;
        step.mentions.extend(words(node.spelling()).map(|word| self.names.intern(word)));
        for inner in node.items().chain(node.pairs().flat_map(|(key, value)| [key, value])) {
            self.give_up_on(step, inner);
        }
    }

    /// `what` is "condition".
    pub fn refuse_expression(&mut self, step: &mut Step, node: Node, what: &str, error: SyntaxError) {
        let message = format!("the {what} of {} cannot be understood.", self.title(step));
        let flaw = if error.is_past_limit { Flaw::LimitExceeded } else { Flaw::InvalidExpression };
        let words = Some(error.span).filter(|span| span.start < span.end);
        let finding = Finding::new(Site { node: node.id, words }, message)
            .detail(error.why)
            .suggest(error.advice.unwrap_or_else(|| "Rewrite the marked part.".to_owned()));
        step.refuse(flaw, finding);
        step.mentions.extend(crate::base::text::words(node.spelling()).map(|word| self.names.intern(word)));
    }

    /// `node` is the part of the schema that is at fault.
    pub fn refuse_schema(&self, step: &mut Step, (node, why): (Node, String)) {
        let message = format!("the shape given for the result of {} cannot be used.", self.title(step));
        let finding = Finding::new(node.site(), message).detail(why).suggest("Correct the marked part of the schema.");
        step.refuse(Flaw::InvalidSchema, finding);
    }

    /// Gives the step the kind of that name, or a fault.
    pub fn choose_kind(&mut self, step: &mut Step, node: Node, name: &str, kinds: &'static [Kind]) {
        if let Some(kind) = kinds.iter().find(|kind| crate::base::text::same_word(kind.name, name)) {
            step.kind = kind;
            return;
        }
        let names = || kinds.iter().map(|kind| kind.name);
        let finding =
            Finding::new(node.site(), format!("{} is of an unknown kind, {}.", self.title(step), quoted(name)))
                .about(name)
                .detail(format!("unknown value of `{}`; case matters", node.key().spelling()))
                .suggest(format!("Choose {}.", listed(names(), "or")))
                .or_meant(nearest(name, names()));
        step.refuse(Flaw::UnknownKind, finding);
    }
}

pub(super) fn empty_workflow(node: Node) -> Fault {
    let finding =
        Finding::new(node.site(), "The workflow has no steps.").detail("`nodes` is empty").suggest("Add a step.");
    Fault { flaw: Flaw::EmptyWorkflow, finding }
}
