//! The worked examples in `docs/`, run by their own instructions.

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
    let follow_steps = || follow(steps, &project.path(""));
    follow_steps().exits(0).prints("6 passed");

    project.write("device.c", text("device.c").replace("KNOB_RADIUS * ONE", "(KNOB_RADIUS - 2) * ONE"));
    follow_steps().exits(1).prints("defect ").prints("3 failed");

    let swapped = text("device.c").replace("pixel >> 8,", "HIGH").replace("pixel & 0xff,", "pixel >> 8,");
    project.write("device.c", swapped.replace("HIGH", "pixel & 0xff,"));
    follow_steps().exits(1);
    assert_eq!(project.report()["results"][1]["hints"][0]["cause"], "bytes-swapped");
}

#[test]
fn the_c_driver_passes_and_each_edit_in_the_text_is_caught() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let text = |file: &str| std::fs::read_to_string(root.join(file)).unwrap();
    let project = Sandbox::new();
    let sources =
        ["board.h", "gauge.c", "host.c", "cases/gauge.toml"].map(|file| format!("docs/wire-example/{file}"));
    for file in sources
        .iter()
        .map(String::as_str)
        .chain(["emitter/include/framegate.h", "emitter/include/framegate_trace.h"])
    {
        project.write(file, text(file));
    }
    let page = text("docs/wire.md");
    let steps = page.split("```sh").nth(2).unwrap().split("```").next().unwrap();
    follow(steps, &project.path("docs/wire-example")).exits(0).prints("2 passed");

    let failures = page
        .lines()
        .skip_while(|line| !line.starts_with("| Drop SLPOUT"))
        .map(|row| row.split('|').nth(2).unwrap().trim());
    let edits = [
        ("board_send(0x11, NULL, 0);", ""),
        ("board_send(0x21, NULL, 0);", ""),
        ("TOP = 40", "TOP = 0"),
        ("\\x55", "\\x66"),
        ("(int percent) {", "(int percent) { draw_outline();"),
    ];
    for ((right, wrong), failure) in edits.into_iter().zip(failures) {
        project.write(&sources[1], text(&sources[1]).replace(right, wrong));
        follow(steps, &project.path("docs/wire-example")).exits(1).prints(failure);
    }
}

/// Runs a page's shell commands in `folder`.
fn follow(steps: &str, folder: &Path) -> Run {
    let script = format!(
        "cc() {{ command cc -Wall -Wextra -Werror \"$@\"; }}; framegate() {{ \"$BIN\" \"$@\"; }}{steps}"
    );
    let mut shell = Command::new("sh");
    shell.args(["-ec", &script]).current_dir(folder).env("BIN", env!("CARGO_BIN_EXE_framegate"));
    Run::of(shell.env_remove("GITHUB_STEP_SUMMARY"))
}
