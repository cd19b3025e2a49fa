//! The words for edges in messages: one set for steps that list their dependencies, and one for drawn edges.

use crate::workflow::{EdgeWords, ResultWords};

/// Each step lists what it waits for.
pub static WAITING: EdgeWords = EdgeWords {
    follows: "waits for",
    follows_already: "{b} already waits for {a}.",
    connect: "Make {b} wait for {a}",
    not_upstream: "but does not wait for {a}",
    cycle_of_one: "{a} waits for itself, so it can never start.",
    cycle_of_two: "{a} wait for each other, so neither can start.",
    cycle: "{a} wait for each other, so none can start.",
    would_cycle: "That would make a cycle, since {a} already waits for {b}",
    for_cycle: "Remove one of these dependencies. To repeat steps, put them in a loop.",
    for_after_end: "Wait for what that step waits for instead.",
    for_empty_end: "Make it wait for a step, or give it a value.",
    for_race: "Give each a variable of its own, or make one wait for the other.",
    none_at_all: "No step waits for another, so they all run at once.",
    field: "depends_on",
};

/// Edges are drawn between them.
pub static DRAWING: EdgeWords = EdgeWords {
    follows: "has an edge from",
    follows_already: "That edge from {a} to {b} is there already.",
    connect: "Draw an edge from {a} to {b}",
    not_upstream: "but no edges lead to it from {a}",
    cycle_of_one: "{a} has an edge to itself, so it can never start.",
    cycle_of_two: "The edges between {a} form a circle, so neither can start.",
    cycle: "The edges between {a} form a circle, so none can start.",
    would_cycle: "That would make a cycle, since edges already lead from {b} to {a}",
    for_cycle: "Remove one of the edges of the circle.",
    for_after_end: "Draw the edge from before that end.",
    for_empty_end: "Draw an edge into it, or give it a value.",
    for_race: "Give each a variable of its own, or draw an edge from one to the other.",
    none_at_all: "There are no edges, so everything runs at once.",
    field: "edges",
};

/// For formats that return the results of the steps with no outgoing edge: in `a → b → c`, that of `c`.
pub static LEAVES: ResultWords = ResultWords {
    field: "nodes",
    none_given: "nothing ends the run",
    for_none_given: "Add an end after {a}.",
    not_used: "no edge leaves it",
};
