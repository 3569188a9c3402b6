//! The Rust crate and the C headers must print the same lines.

mod frames;
mod traces;

use std::path::{Path, PathBuf};
use std::process::Command;

/// Builds the C program of this name.
fn compile(name: &str) -> PathBuf {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let compiler = Command::new(std::env::var_os("CC").unwrap_or_else(|| "cc".into()))
        .args(["-std=c99", "-O2", "-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-pedantic", "-Werror"])
        .args(["-Iinclude", &format!("tests/both/{name}.c"), "-o"])
        .arg(&program)
        .status();
    assert!(compiler.expect("a C compiler is needed").success());
    program
}
