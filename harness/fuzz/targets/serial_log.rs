#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| framegate::fuzzing::serial_log(bytes));
