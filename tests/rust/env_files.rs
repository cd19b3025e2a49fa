//! `.env` files. Each expected value is what python-dotenv 1.2.5 gives.

use flowvet::workspace::{EnvFile, Error};

fn read(text: &str) -> Result<EnvFile, Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    EnvFile::read(file.path())
}

#[test]
fn values_are_those_of_python_dotenv() {
    let cases: Vec<(String, serde_json::Value)> = serde_json::from_str(include_str!("env_files.json")).unwrap();
    for (text, expected) in cases {
        let values: serde_json::Value = read(&text).unwrap().values.into_iter().collect();
        assert_eq!(values, expected, "{text:?}");
    }
}

#[test]
fn skipped_lines_are_counted_and_never_quoted() {
    let warnings = read(&"A hunter2\n".repeat(25)).unwrap().warnings;
    assert!(warnings[1].contains("line 2 is skipped") && warnings[20].ends_with("so are 5 more"), "{warnings:?}");
    assert!(!warnings.concat().contains("hunter2"));
}

#[test]
fn values_cannot_grow_without_end() {
    let doubling = format!("A=x\n{}", "A=${A}${A}\n".repeat(64));
    let copying = format!("A={}\n{}", "x".repeat(1 << 19), "B=${A}\n".repeat(100));
    for text in [doubling, copying] {
        assert!(read(&text).err().unwrap().to_string().contains("grow too large"));
    }
}
