//! Files that are made from the Rust source. A test fails when one is stale; `FLOWVET_UPDATE=1 cargo test` rewrites it.

mod reference;
mod typescript;

fn assert_current(path: &str, wanted: &str) {
    let file = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("FLOWVET_UPDATE").is_some() {
        std::fs::write(&file, wanted).unwrap();
    }
    let found = std::fs::read_to_string(&file).unwrap_or_default().replace("\r\n", "\n");
    assert!(found == wanted, "{path} is stale: run `FLOWVET_UPDATE=1 cargo test --lib`");
}
