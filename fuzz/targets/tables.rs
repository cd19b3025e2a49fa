#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| flowvet_fuzz::tables(&String::from_utf8_lossy(input)));
