//! The `flowvet` program. It calls the library, and writes the answers to a terminal, a file or a socket.

mod commands;
mod lsp;
mod mcp;
mod output;
mod serve;
mod status;

use std::ffi::OsString;

use clap::{Parser, Subcommand};

use crate::cli::output::terminal;
use crate::cli::status::Status;

/// Tells you that an LLM workflow will not run, and why, before any model is called.
#[derive(Parser)]
#[command(name = "flowvet", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Report what is wrong with workflows
    #[command(after_help = "Exit status: 0 all accepted, 1 a workflow is refused, 2 the call itself is wrong.")]
    Check(commands::check::Arguments),
    /// List the stored values that a workflow needs, and whether each is set
    #[command(
        after_help = "Exit status: 0 all are met, 1 one is not or the workflow is unreadable, 2 the call is wrong."
    )]
    Requirements(commands::requirements::Arguments),
    /// Print the order in which a workflow's steps run
    #[command(after_help = "Exit status: 0 planned, 1 the workflow is refused, 2 the call itself is wrong.")]
    Plan(commands::plan::Arguments),
    /// Print what a package's Python defines, as an environment in JSON
    Env(commands::env::Arguments),
    /// List the rules
    Rules(commands::rules::Arguments),
    /// Say what a rule checks, with examples
    Explain(commands::explain::Arguments),
    /// Print a format's JSON Schema, for editors and for models that write workflows
    Schema(commands::schema::Arguments),
    /// Check a text against the table or the findings that it was written from
    #[command(after_help = "Exit status: 0 valid or skipped, 1 invalid, 2 the call is wrong or saving failed.")]
    Claims(commands::claims::Arguments),
    /// Print a result that `claims` saved, as JSON
    #[command(after_help = "Exit status: 0 found, 1 the task has no result, 2 the call itself is wrong.")]
    Results(commands::claims::results::Arguments),
    /// Answer the same questions over HTTP
    #[command(after_help = "With --env or --config, a request can make the check stricter, but never looser.")]
    Serve(serve::Arguments),
    /// Be a language server for an editor, on standard input and output
    Lsp(lsp::Arguments),
    /// Be an MCP server for a coding agent, on standard input and output
    Mcp(mcp::Arguments),
}

/// Runs the program with these arguments, of which the first is its name, and gives its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments,
        Err(error) => return explain_usage(&error).into(),
    };
    let outcome = match &arguments.command {
        Command::Check(arguments) => commands::check::run(arguments),
        Command::Requirements(arguments) => commands::requirements::run(arguments),
        Command::Plan(arguments) => commands::plan::run(arguments),
        Command::Env(arguments) => commands::env::run(arguments),
        Command::Rules(arguments) => commands::rules::run(arguments),
        Command::Explain(arguments) => commands::explain::run(arguments),
        Command::Schema(arguments) => commands::schema::run(arguments),
        Command::Claims(arguments) => commands::claims::run(arguments),
        Command::Results(arguments) => commands::claims::results::run(arguments),
        Command::Serve(arguments) => serve::run(arguments),
        Command::Lsp(arguments) => lsp::run(arguments),
        Command::Mcp(arguments) => mcp::run(arguments),
    };
    outcome.inspect_err(terminal::print_failure).unwrap_or(Status::Failed).into()
}

fn explain_usage(error: &clap::Error) -> Status {
    if !error.use_stderr() {
        error.exit();
    }
    // clap quotes the offending argument as it is, and a shell pattern can make any file name an argument.
    terminal::print_error(&terminal::printable_lines(&error.render().to_string()));
    Status::Failed
}
