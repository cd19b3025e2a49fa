//! `flowvet mcp`: a server of the Model Context Protocol on standard input and output.

mod replies;
mod sources;
mod tools;

use rmcp::ServiceExt;

use crate::cli::commands::flags::Flags;
use crate::cli::status::{Failure, Status};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    settings: Flags,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let tools = tools::Tools { folder: sources::Folder::current(arguments.settings.clone())? };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(Failure::new)?;
    runtime.block_on(async {
        let service = tools.serve(rmcp::transport::stdio()).await.map_err(Failure::new)?;
        service.waiting().await.map_err(Failure::new)?;
        Ok(Status::Accepted)
    })
}
