//! The inputs with which fuzzing found a fault. `fuzz/findings/TARGET/` holds them.

#[path = "../../fuzz/src/properties/mod.rs"]
mod targets;

use std::path::Path;

#[test]
fn past_findings_stay_mended() {
    let mut count = 0;
    for folder in Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/findings").read_dir().unwrap() {
        let folder = folder.unwrap();
        let target = match folder.file_name().to_str().unwrap() {
            "claims" => targets::claims,
            "document" => targets::document,
            "edits" => targets::edits,
            "expressions" => targets::expressions,
            "gate" => targets::gate,
            "exports" => targets::exports,
            "scanners" => targets::scanners,
            "tables" => targets::tables,
            other => panic!("there is no target {other}"),
        };
        for file in folder.path().read_dir().unwrap().map(|file| file.unwrap().path()) {
            println!("{}", file.display());
            target(&std::fs::read_to_string(file).unwrap());
            count += 1;
        }
    }
    assert!(count > 0);
}
