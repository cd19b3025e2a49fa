//! Where a name on a canvas is looked for.

use crate::host::Canvas;
use crate::workflow::Reach::{Everywhere, Lexical, Upstream};
use crate::workflow::Space::{Global, Input, Local, Result, Variable};
use crate::workflow::{Lookup, Reach, Space, Spaces};

pub static INPUT: Lookup = Lookup { places: &[(Input, Everywhere)], sorts: Spaces::of(&[Input]), noun: "input" };
pub static VARIABLE: Lookup =
    Lookup { places: &[(Variable, Upstream)], sorts: Spaces::of(&[Variable]), noun: "variable" };
pub static SECRET: Lookup = Lookup { places: &[], sorts: Spaces::NONE, noun: "secret" };
pub static LOCAL: Lookup = Lookup { places: &[(Local, Lexical)], sorts: Spaces::of(&[Local]), noun: "loop name" };

/// For a name with no namespace. It finds no input or variable where those have one.
pub fn for_bare_name(canvas: &Canvas) -> &'static Lookup {
    static ANY: Lookup = bare(
        &[(Local, Lexical), (Result, Upstream), (Variable, Upstream), (Input, Everywhere), (Global, Everywhere)],
        &[Local, Result, Variable, Input, Global],
    );
    static NO_INPUT: Lookup = bare(
        &[(Local, Lexical), (Result, Upstream), (Variable, Upstream), (Global, Everywhere)],
        &[Local, Result, Variable, Global],
    );
    static NO_VARIABLE: Lookup = bare(
        &[(Local, Lexical), (Result, Upstream), (Input, Everywhere), (Global, Everywhere)],
        &[Local, Result, Input, Global],
    );
    static NEITHER: Lookup =
        bare(&[(Local, Lexical), (Result, Upstream), (Global, Everywhere)], &[Local, Result, Global]);
    match (&canvas.namespaces.inputs, &canvas.namespaces.variables) {
        (None, None) => &ANY,
        (Some(_), None) => &NO_INPUT,
        (None, Some(_)) => &NO_VARIABLE,
        (Some(_), Some(_)) => &NEITHER,
    }
}

const fn bare(places: &'static [(Space, Reach)], sorts: &[Space]) -> Lookup {
    Lookup { places, sorts: Spaces::of(sorts), noun: "input, step or variable" }
}
