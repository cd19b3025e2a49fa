//! What each way of naming a value can see.

use crate::workflow::Lookup;
use crate::workflow::Reach::{Direct, Everywhere, Lexical, Upstream};
use crate::workflow::Space::{Answer, Input, Local, LocalInput, Result, RunningTotal, Variable};

/// For the placeholders of one sort of field.
pub struct Sight {
    pub bare: Lookup,
    pub nodes: Lookup,
    pub vars: Lookup,
}

type Places = &'static [(crate::workflow::Space, crate::workflow::Reach)];

const fn sight(bare: Places, nodes: Places, vars: Places) -> Sight {
    Sight {
        bare: Lookup::new(bare, &[Input, Result, Variable, Local], "input, step or variable"),
        nodes: Lookup::new(nodes, &[Result], "step"),
        vars: Lookup::new(vars, &[Variable], "variable"),
    }
}

pub static PROMPT: Sight = sight(
    &[(Local, Lexical), (Variable, Upstream), (Result, Direct), (Input, Everywhere), (RunningTotal, Lexical)],
    &[(Result, Direct)],
    &[(Variable, Upstream), (RunningTotal, Lexical)],
);

pub static STRICT: Sight = sight(
    &[(Local, Lexical), (Variable, Upstream), (Result, Direct), (Input, Everywhere)],
    &[(Result, Direct)],
    &[(Variable, Upstream)],
);

pub static CLASSIFIER: Sight = sight(&[(Local, Lexical), (Input, Everywhere)], &[], &[]);

pub static PLACEHOLDER_INPUTS: Lookup =
    Lookup::new(&[(LocalInput, Lexical), (Input, Everywhere)], &[Input, LocalInput], "input");

pub static EXPRESSION_INPUTS: Lookup =
    Lookup::new(&[(LocalInput, Lexical), (Input, Everywhere), (Answer, Everywhere)], &[Input, LocalInput], "input");

pub static EXPRESSION_NODES: Lookup = Lookup::new(&[(Result, Upstream)], &[Result], "step");

pub static EXPRESSION_BARE: Lookup = Lookup::new(&[(Local, Lexical)], &[Local], "loop variable");
