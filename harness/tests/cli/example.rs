//! The worked example in `docs/example`, run by its own instructions.

#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use crate::common::{Run, Sandbox};

#[test]
fn the_c_port_passes_and_each_fault_in_the_text_is_caught() {
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/example");
    let text = |file: &str| std::fs::read_to_string(example.join(file)).unwrap();
    let project = Sandbox::new();
    for file in ["dial.h", "reference.c", "device.c", "cases/dial.toml"] {
        project.write(file, text(file));
    }
    let readme = text("README.md");
    let steps = readme.split("```").nth(1).unwrap().strip_prefix("sh").unwrap();
    let follow_steps = || {
        let script = format!(
            "cc() {{ command cc -Wall -Wextra -Werror \"$@\"; }}; framegate() {{ \"$BIN\" \"$@\"; }}{steps}"
        );
        let mut shell = Command::new("sh");
        shell
            .args(["-ec", &script])
            .current_dir(project.path(""))
            .env("BIN", env!("CARGO_BIN_EXE_framegate"));
        Run::of(shell.env_remove("GITHUB_STEP_SUMMARY"))
    };
    follow_steps().exits(0).prints("6 passed");

    project.write("device.c", text("device.c").replace("KNOB_RADIUS * ONE", "(KNOB_RADIUS - 2) * ONE"));
    follow_steps().exits(1).prints("defect ").prints("3 failed");

    let swapped = text("device.c").replace("pixel >> 8,", "HIGH").replace("pixel & 0xff,", "pixel >> 8,");
    project.write("device.c", swapped.replace("HIGH", "pixel & 0xff,"));
    follow_steps().exits(1);
    assert_eq!(project.report()["results"][1]["hints"][0]["cause"], "bytes-swapped");
}
