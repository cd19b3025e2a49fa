//! Where a name on a canvas is looked for.

use crate::host::Canvas;
use crate::workflow::Reach::{Everywhere, Inside, Lexical, Upstream};
use crate::workflow::Space::{Global, Input, Local, Result, Variable};
use crate::workflow::{Lookup, Reach, Space, Spaces};

pub static INPUT: Lookup = dotted(&[(Input, Everywhere)], &[Input], "input");
pub static VARIABLE: Lookup = dotted(&[(Variable, Upstream)], &[Variable], "variable");
pub static SECRET: Lookup = Lookup::new(&[], &[], "secret");

/// For a name with no namespace. It finds no input or variable where those have one.
pub fn for_bare_name(canvas: &Canvas) -> &'static Lookup {
    static ANY: Lookup = bare(
        &[
            (Local, Lexical),
            (Result, Upstream),
            (Result, Inside),
            (Variable, Upstream),
            (Input, Everywhere),
            (Global, Everywhere),
        ],
        &[Local, Result, Variable, Input, Global],
    );
    static NO_INPUT: Lookup = bare(
        &[(Local, Lexical), (Result, Upstream), (Result, Inside), (Variable, Upstream), (Global, Everywhere)],
        &[Local, Result, Variable, Global],
    );
    static NO_VARIABLE: Lookup = bare(
        &[(Local, Lexical), (Result, Upstream), (Result, Inside), (Input, Everywhere), (Global, Everywhere)],
        &[Local, Result, Input, Global],
    );
    static NEITHER: Lookup =
        bare(&[(Local, Lexical), (Result, Upstream), (Result, Inside), (Global, Everywhere)], &[Local, Result, Global]);
    match (&canvas.namespaces.inputs, &canvas.namespaces.variables) {
        (None, None) => &ANY,
        (Some(_), None) => &NO_INPUT,
        (None, Some(_)) => &NO_VARIABLE,
        (Some(_), Some(_)) => &NEITHER,
    }
}

const fn bare(places: &'static [(Space, Reach)], sorts: &[Space]) -> Lookup {
    Lookup { members: Spaces::of(&[Input, Local]), ..dotted(places, sorts, "input, step or variable") }
}

const fn dotted(places: &'static [(Space, Reach)], sorts: &[Space], noun: &'static str) -> Lookup {
    Lookup { has_dotted_names: true, ..Lookup::new(places, sorts, noun) }
}
