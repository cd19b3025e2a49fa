//! Requests that are wrong, too large or too slow.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use serde_json::json;

use super::SOUND;
use super::server::{Answer, Server};

const SECRET: &str = "sk-EXAMPLE0000000000EXAMPLE";

#[test]
fn a_wrong_path_method_or_query() {
    let server = Server::start(&[]);
    assert!(!server.get(&format!("/{SECRET}")).error(404, "not-found").contains("EXAMPLE"));
    let answer = server.get("/validate");
    answer.error(405, "method-not-allowed");
    assert_eq!(answer.header("allow"), Some("POST"));
    assert!(server.get("/rules?knd=tool").error(400, "bad-request").contains("\"knd\""));
    server.post("/validate?summary=maybe", &json!({ "workflow": SOUND })).error(400, "bad-request");
}

#[test]
fn a_bad_body_is_explained_without_quoting_a_secret() {
    let cases = [
        ("/validate", "", "not JSON"),
        ("/validate", r#"{"workflow": "SECRET"#, "not JSON: EOF while parsing a string at line 1"),
        ("/validate", r#"{"workflow": ""} SECRET"#, "not JSON"),
        ("/validate", r#""SECRET""#, "must be a JSON object"),
        ("/validate", "{}", "lacks \"workflow\""),
        ("/fix", r#"{"workflow": "", "workflow": ""}"#, "twice"),
        ("/fix", r#"{"workflow": "", "enviroment": {}}"#, "\"enviroment\""),
        ("/fix", r#"{"workflow": "", "SECRET": 1}"#, "an unknown key"),
        ("/compile", r#"{"workflow": "", "environment": {"tools": "SECRET"}}"#, "environment.tools"),
        ("/compile", r#"{"workflow": "", "environment": {"SECRET": 1}}"#, "environment."),
        ("/compile", r#"{"workflow": "", "config": {"rules": {"SECRET": "off"}}}"#, "names no rule"),
        ("/requirements", r#"{"workflow": "", "format": "SECRET"}"#, "format must be"),
        ("/requirements", r#"{"workflow": "", "file": ["SECRET"]}"#, "file must be"),
        ("/claims", r#"{"findings": {}}"#, "lacks \"claims\""),
        ("/claims", r#"{"claims": "SECRET"}"#, "must be a list"),
        ("/claims", r#"{"claims": [], "findings": {"serie": []}}"#, "did you mean \"series\""),
    ];
    let server = Server::start(&[]);
    for (path, body, expected) in cases {
        let message = server.send("POST", path, body.replace("SECRET", SECRET).as_bytes()).error(400, "bad-request");
        assert!(message.contains(expected) && !message.contains("EXAMPLE"), "{body}: {message}");
    }
    server.send("POST", "/validate", b"{\"workflow\": \"\xff\"}").error(400, "bad-request");
}

#[test]
fn any_content_type_will_do() {
    let body = json!({ "workflow": SOUND }).to_string();
    let headers = format!("Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {}", body.len());
    let server = Server::start(&[]);
    let mut stream = server.begin("POST", "/validate", &headers);
    stream.write_all(body.as_bytes()).unwrap();
    assert_eq!(Answer::from(stream).json(200)["ok"], true);
}

#[test]
fn a_body_over_the_limit_however_it_is_sent() {
    let server = Server::start(&["--max-body", "16"]);
    server.send("POST", "/validate", br#"{"workflow": ""}"#).json(200);
    server.send("POST", "/validate", br#"{"workflow": " "}"#).error(413, "too-large");
    server.send("POST", "/validate", &vec![b' '; 16 << 20]).error(413, "too-large");
    Answer::from(server.begin("POST", "/validate", "Content-Length: 17\r\nExpect: 100-continue"))
        .error(413, "too-large");

    let mut chunked = server.begin("POST", "/validate", "Transfer-Encoding: chunked");
    chunked.write_all(b"9\r\n123456789\r\n9\r\n123456789\r\n0\r\n\r\n").unwrap();
    Answer::from(chunked).error(413, "too-large");
}

#[test]
fn a_body_that_never_comes() {
    let server = Server::start(&["--body-timeout", "0.01"]);
    Answer::from(server.begin("POST", "/validate", "Content-Length: 10")).error(408, "body-timeout");
}

#[test]
fn headers_that_never_come_lose_their_place_to_the_next_connection() {
    let server = Server::start(&["--header-timeout", "0.2", "--max-connections", "1"]);
    let mut stalled = TcpStream::connect(&server.address).unwrap();
    server.get("/health").json(200);
    // The second connection was accepted only once the first was closed.
    stalled.set_nonblocking(true).unwrap();
    assert_eq!(stalled.read(&mut [0]).unwrap(), 0);
}

#[test]
fn work_that_takes_too_long_shows_in_the_health_and_the_log() {
    let mut server = Server::start(&["--work-timeout", "0.000001", "--workers", "1"]);
    let steps: String = (0..60_000).map(|at| format!("- {{id: s{at}, goal: Hi.}}\n")).collect();
    server.post("/validate", &json!({ "workflow": format!("name: long\nnodes:\n{steps}") })).error(503, "work-timeout");
    // The work may have ended by now, and the answer must be true either way.
    let answer = server.get("/health");
    let (health, is_held) = (answer.json(answer.status), answer.status == 503);
    assert_eq!((&health["ok"], &health["overdue"]), (&json!(!is_held), &json!(u8::from(is_held))));

    let mut log = BufReader::new(server.process.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(log.next().unwrap().contains("holds a worker"));
    assert!(log.next().unwrap().contains("free again"));
    assert_eq!(server.get("/health").json(200)["busy"], 0);
}

#[test]
fn what_is_no_workflow_has_no_requirements_to_list() {
    let answer = Server::start(&[]).post("/requirements", &json!({ "workflow": "nodes: [" }));
    answer.error(422, "refused");
    assert_eq!(answer.json(422)["report"]["issues"][0]["rule"], "syntax");
}

#[test]
fn a_body_from_windows_is_read_and_a_near_miss_is_named() {
    let (server, body) = (Server::start(&[]), format!("{:#}", json!({ "workflow": SOUND })));
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let marked = format!("\u{feff}{}", body.replace('\n', "\r\n"));
    for bytes in [utf16(&marked), marked.into()] {
        assert_eq!(server.send("POST", "/validate", &bytes).json(200)["ok"], true);
    }
    for (bytes, cause) in [
        (utf16(&body), "UTF-16"),
        (Vec::new(), "empty"),
        (body.replace("\n}", ",\n}").into(), "trailing comma"),
        (body.replace("\n}", " // mine\n}").into(), "comments"),
        (body.replace("\"workflow\"", "“workflow”").into(), "curly quotes"),
        (body.replace("\": ", "\":\u{a0}").into(), "non-breaking"),
        (format!("```json\n{body}\n```").into(), "Markdown code fence"),
    ] {
        let message = server.send("POST", "/validate", &bytes).error(400, "bad-request");
        assert!(message.contains(cause), "{message}");
    }
}
