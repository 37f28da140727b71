#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| skirmish_fuzz::paste(text));
