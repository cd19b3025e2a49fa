//! The `flowvet` program, run as its users run it.

mod check;
mod ci;
mod claims;
mod commands;
mod ordinary_files;
mod packages;
mod search;
mod servers;
mod settings;
mod watch;
