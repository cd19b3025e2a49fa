//! `flowvet results`: prints what `flowvet claims` saved.

use std::path::PathBuf;

use super::database::Database;
use crate::cli::output::{json, terminal};
use crate::cli::status::{Failure, Status};

#[derive(clap::Args)]
pub struct Arguments {
    /// The id that was given as --task
    #[arg(value_name = "ID")]
    task: String,

    /// The SQLite file that the result was saved in
    #[arg(long, value_name = "FILE")]
    db: PathBuf,
}

pub fn run(Arguments { task, db }: &Arguments) -> Result<Status, Failure> {
    let name = db.display();
    let saved = Database(db.clone()).result_of(task);
    let Some(record) = saved.map_err(|error| Failure::new(format!("cannot read {name}: {error}")))? else {
        terminal::print_error(&terminal::printable(&format!("{name} has no result for the task \"{task}\"")));
        return Ok(Status::Refused);
    };
    terminal::print(&json::render(&record)?)?;
    Ok(Status::Accepted)
}
