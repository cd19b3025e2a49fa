//! What each way of naming a value can see.

use crate::workflow::Reach::{Direct, Everywhere, Lexical, Upstream};
use crate::workflow::Space::{Answer, Input, Local, LocalInput, Result, RunningTotal, Variable};
use crate::workflow::{Lookup, Spaces};

/// For the placeholders of one sort of field.
pub struct Sight {
    pub bare: Lookup,
    pub nodes: Lookup,
    pub vars: Lookup,
}

type Places = &'static [(crate::workflow::Space, crate::workflow::Reach)];

const fn sight(bare: Places, nodes: Places, vars: Places) -> Sight {
    Sight {
        bare: Lookup {
            places: bare,
            sorts: Spaces::of(&[Input, Result, Variable, Local]),
            noun: "input, step or variable",
        },
        nodes: Lookup { places: nodes, sorts: Spaces::of(&[Result]), noun: "step" },
        vars: Lookup { places: vars, sorts: Spaces::of(&[Variable]), noun: "variable" },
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

pub static PLACEHOLDER_INPUTS: Lookup = Lookup {
    places: &[(LocalInput, Lexical), (Input, Everywhere)],
    sorts: Spaces::of(&[Input, LocalInput]),
    noun: "input",
};

pub static EXPRESSION_INPUTS: Lookup = Lookup {
    places: &[(LocalInput, Lexical), (Input, Everywhere), (Answer, Everywhere)],
    sorts: Spaces::of(&[Input, LocalInput]),
    noun: "input",
};

pub static EXPRESSION_NODES: Lookup =
    Lookup { places: &[(Result, Upstream)], sorts: Spaces::of(&[Result]), noun: "step" };

pub static EXPRESSION_BARE: Lookup =
    Lookup { places: &[(Local, Lexical)], sorts: Spaces::of(&[Local]), noun: "loop variable" };
