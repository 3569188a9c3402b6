#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| framegate_core::fuzzing::capture(bytes));
