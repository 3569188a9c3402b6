//! The desk toy's scripts in suites.

use crate::common::{FOLDER_SUITE, Sandbox};

const HEAD: &str = "format = 1\ngate = 'exact'\n[reference]\nscene = 'desk-toy'\n";

fn tap_at(at_ms: u32) -> String {
    format!("{HEAD}[cases.tap]\nduration_ms = 300\nscript = [{{ at_ms = {at_ms}, touch = [9, 9] }}]\n")
}

#[test]
fn an_input_that_comes_a_frame_late_fails_in_that_frame() {
    let sandbox = Sandbox::new();
    sandbox.write("cases/toy.toml", tap_at(100));
    sandbox.run(&["update", "toy/tap"]).exits(0);
    sandbox.write("cases/toy.toml", tap_at(67));
    sandbox.run(&["check", "toy/tap"]).exits(0);
    sandbox.write("cases/toy.toml", tap_at(101));
    sandbox.run(&["check", "toy/tap"]).exits(1);
    let animation = &sandbox.report()["results"][0]["animation"];
    assert_eq!([&animation["frames"], &animation["first_bad_frame"]], [9, 3]);
}

#[test]
fn a_mistake_names_the_file_the_line_and_the_key() {
    let cues = [
        "{ at_ms = 0, tuch = [1, 1] }",
        "{ at_ms = 0, touch = [320, 1] }",
        "{ at_ms = 0, touch = [1] }",
        "{ at_ms = 0, release = false }",
        "{ at_ms = 0, remote = 'hapy' }",
        "{ at_ms = 0, acceleration = [0, 0, 40000] }",
        "{ at_ms = 0, battery = -1 }",
        "{ at_ms = 0, light = 1.5 }",
        "{ at_ms = 0, charging = 1 }",
        "{ at_ms = 0 }",
        "{ sound = 1 }",
        "{ at_ms = 967, sound = 1 }",
        "{ at_ms = 9, sound = 1 },\n{ at_ms = 8, sound = 2 }",
        "'touch'",
    ];
    let tables = [
        "[cases.a]\nscript = []",
        "[cases.a]\nscript = []\nduration_ms = 0",
        "[cases.a]\nscript = []\nduration_ms = 1\nevery = 0",
        "[cases.a]\nscript = 'tap'\nduration_ms = 1",
        "[cases.demo]\nevery = 2",
        "[cases.demo]\nscript = []\nduration_ms = 1",
        "[cases.'a*']\nscript = []\nduration_ms = 1",
    ];
    let scripted = cues.map(|cue| format!("{HEAD}[cases.a]\nduration_ms = 1000\nscript = [\n{cue},\n]"));
    let elsewhere = format!("{FOLDER_SUITE}[cases.a]\nscript = []\nduration_ms = 1");
    let suites = scripted.into_iter().chain(tables.map(|table| HEAD.to_owned() + table)).chain([elsewhere]);
    let sandbox = Sandbox::new();
    let complaint = |suite| {
        sandbox.write("cases/toy.toml", suite);
        sandbox.run(&["list"]).exits(2).stderr.clone()
    };
    insta::assert_snapshot!(suites.map(complaint).collect::<String>());
}
