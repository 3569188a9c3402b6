//! The two promises: what release 68e4773 stored still opens, and what it offered to programs is still there.

mod interface;
mod stored;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::common::Sandbox;

fn released(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/68e4773").join(relative)
}

fn released_json(relative: &str) -> Value {
    serde_json::from_slice(&fs::read(released(relative)).unwrap()).unwrap()
}

fn copy(folder: &str, sandbox: &Sandbox, to: &str) {
    let root = released(folder);
    for entry in walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap) {
        if entry.file_type().is_file() {
            let name = Path::new(to).join(entry.path().strip_prefix(&root).unwrap());
            sandbox.write(name.to_str().unwrap(), fs::read(entry.path()).unwrap());
        }
    }
}

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    copy("project", &sandbox, "");
    sandbox
}

/// The project as it was when the stored reports were made.
fn changed_project() -> Sandbox {
    let sandbox = project();
    copy("change", &sandbox, "");
    sandbox
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}
