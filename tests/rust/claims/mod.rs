//! Narratives against their data.

mod findings;
mod narratives;
mod series;
mod step;
mod tables;
