#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| flowvet_fuzz::scanners(&String::from_utf8_lossy(input)));
