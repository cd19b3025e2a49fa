//! The Python client in `examples/`.

use std::process::Command;

use super::server::Server;
use super::{FIXABLE, SOUND};
use crate::support::program::{Folder, Run};

#[test]
fn the_python_client_fixes_what_is_safe_and_prints_the_rest() {
    if Command::new("python3").arg("--version").output().is_err() {
        return eprintln!("skipped, as there is no python3");
    }
    let server = Server::start(&["--max-body", "1000"]);
    let folder = Folder::with(&[("fixable.yaml", FIXABLE), ("sound.yaml", SOUND), ("long.yaml", &SOUND.repeat(100))]);
    let client = |file: &str| {
        let mut command = Command::new("python3");
        command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/client.py")).arg(folder.path(file));
        Run::of(command.args(["--write", "--server", &format!("http://{}", server.address)]))
    };

    let run = client("fixable.yaml");
    assert_eq!(run.status, Some(1), "{}", run.stderr);
    assert!(run.stdout.starts_with("Refused: 1 error.") && run.stdout.contains("[unknown-variable]"), "{}", run.stdout);
    assert_eq!(folder.read("fixable.yaml"), FIXABLE.replace("{}", "{{}}"));

    assert_eq!(client("sound.yaml").status, Some(0));
    let run = client("long.yaml");
    assert!(run.status == Some(2) && run.stderr.contains("over the limit"), "{}", run.stderr);
}
