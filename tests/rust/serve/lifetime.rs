//! Starting and stopping.

use super::server::Server;
use crate::support::program::{Folder, Run};

#[test]
fn a_server_that_cannot_start_says_why() {
    let (taken, folder) = (Server::start(&[]), Folder::with(&[("env.yaml", "tools: 1")]));
    let port = taken.address.rsplit(':').next().unwrap();
    let cases = [
        (["--port", port, "--workers", "1"], "cannot listen"),
        (["--port", "0", "--env", "env.yaml"], "tools"),
        (["--port", "0", "--work-timeout", "0"], "above 0"),
    ];
    for (arguments, expected) in cases {
        let run = Run::of(folder.flowvet(&["serve"]).args(arguments));
        assert!(run.status == Some(2) && run.stderr.contains(expected), "{}", run.stderr);
    }
}

#[cfg(unix)]
#[test]
fn a_signal_lets_the_open_request_finish() {
    use std::io::{BufRead, BufReader, Read, Write};

    for signal in ["TERM", "INT"] {
        let mut server = Server::start(&["--body-timeout", "3600", "--header-timeout", "3600"]);
        let _idle = std::net::TcpStream::connect(&server.address).unwrap();
        let body = serde_json::json!({ "workflow": super::SOUND }).to_string();
        let mut open =
            server.begin("POST", "/validate", &format!("Content-Length: {}\r\nExpect: 100-continue", body.len()));
        open.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();

        let kill = format!("kill -{signal} {}", server.process.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let mut line = String::new();
        BufReader::new(server.process.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
        assert!(line.starts_with("Stopping"), "{line}");

        open.write_all(body.as_bytes()).unwrap();
        assert_eq!(super::server::Answer::from(open).json(200)["ok"], true);
        assert_eq!(server.process.wait().unwrap().code(), Some(0));
    }
}
