//! The state of lowering some units, and the parts of it that every format does alike.

use crate::base::limits;
use crate::base::text::{listed, nearest, quoted, words};
use crate::document::{Node, Site};
use crate::expr::SyntaxError;
use crate::host::Environment;
use crate::schema::Type;
use crate::workflow::{
    Body, Dialect, Fault, Finding, Flaw, Header, Home, Input, Kind, Model, Named, Names, Need, RequirementKind, Step,
    Traits,
};

pub type LowerStep = fn(&mut Lowering, Node, Home) -> usize;

pub struct Lowering<'a> {
    pub environment: &'a Environment,
    pub dialect: &'static Dialect,
    pub names: Names,
    pub header: Header,
    placeholders: usize,
    steps: Vec<Step>,
}

impl<'a> Lowering<'a> {
    /// Goes on from what the model has.
    pub fn new(environment: &'a Environment, dialect: &'static Dialect, model: Model) -> Self {
        let Model { names, header, placeholders, steps, .. } = model;
        Self { environment, dialect, names, header, placeholders, steps }
    }

    pub fn finish(self) -> Model {
        let Self { names, header, placeholders, steps, .. } = self;
        Model { names, header, placeholders, steps, ..Model::default() }
    }

    pub fn reserve(&mut self, steps: usize) {
        let count = steps.min(limits::STEPS);
        self.steps.reserve(if self.steps.is_empty() { count + count / 3 } else { count });
        // A step has an id, and often names its result.
        self.names.reserve(2 * count);
    }

    /// Past the limit, lowering more would only take memory.
    pub fn is_full(&self) -> bool {
        self.steps.len() > limits::STEPS
    }

    pub fn named(&mut self, node: Node) -> Named {
        Named { name: self.names.intern(node.spelling()), node: node.id }
    }

    pub fn need(&mut self, kind: RequirementKind, name: &str) -> Need {
        Need { name: self.names.intern(name), kind: Some(kind), is_included: false }
    }

    /// Says `false` past the limit, where reading more would only take memory.
    pub fn count_placeholder(&mut self) -> bool {
        self.placeholders += 1;
        self.placeholders <= limits::PLACEHOLDERS
    }

    /// Gives its place.
    pub fn add_step(&mut self, step: Step) -> usize {
        self.steps.push(step);
        self.steps.len() - 1
    }

    pub fn step_mut(&mut self, place: usize) -> &mut Step {
        &mut self.steps[place]
    }

    /// Lowers the steps of a list as a further body of a step. Gives the place of the last.
    pub fn add_body(&mut self, owner: usize, body: Body, list: Option<Node>, lower: LowerStep) -> Option<usize> {
        let owner = &mut self.steps[owner];
        let home = Home::Nested { depth: owner.home.depth() as u16 + 1, body: owner.bodies.len() as u8 };
        owner.bodies.push(Body { list: list.map(|list| list.id), ..body });
        self.reserve(list?.items().len());
        list?.items().map_while(|item| (!self.is_full()).then(|| lower(self, item, home))).last()
    }

    /// An object with a field for each input.
    pub fn record_of_inputs(&self) -> Type {
        let field = |input: &Input| (self.names.spell(input.binding.name).to_owned(), input.declared_type());
        if self.header.inputs_damaged {
            Type::Unknown
        } else {
            Type::record(self.header.inputs.iter().map(field).collect())
        }
    }

    pub fn title(&self, step: &Step) -> String {
        step.title(&self.names, &self.dialect.vocabulary)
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

pub fn empty_workflow(node: Node) -> Fault {
    let finding =
        Finding::new(node.site(), "The workflow has no steps.").detail("`nodes` is empty").suggest("Add a step.");
    Fault { flaw: Flaw::EmptyWorkflow, finding }
}
