//! The `flowvet` program. It lives in the library, so that the Python package can carry it too.

fn main() -> std::process::ExitCode {
    flowvet::cli::run(std::env::args_os()).into()
}
