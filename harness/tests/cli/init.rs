//! `framegate init`, and the help.

use crate::common::{Run, Sandbox};

#[test]
fn the_first_suite_works_as_it_stands() {
    let project = Sandbox::new();
    project.run(&["init"]).exits(0);
    assert_eq!(project.files("").into_keys().collect::<Vec<_>>(), [".gitignore", "cases/example.toml"]);
    project.run(&["check"]).exits(1);
    project.run(&["update"]).exits(0);
    project.run(&["check"]).exits(0).prints("example (reference) exact").prints("1 passed");
}

#[test]
fn nothing_is_overwritten() {
    let project = Sandbox::accepted(&["a"]);
    project.write(".gitignore", "build");
    Run::of(project.command(&["init", "--github"]).current_dir(project.path("frames"))).exits(0);
    assert_eq!(project.text(".gitignore"), "build\n/reports/\n");
    assert!(project.text(".github/workflows/framegate.yml").contains("run: framegate check"));
    assert_eq!(project.files("cases").len(), 1);

    project.write(".github/workflows/framegate.yml", "mine");
    let before = project.files("");
    project.run(&["init", "--github"]).exits(0);
    assert_eq!(project.files(""), before);
}

#[test]
fn help() {
    let folder = Sandbox::new();
    let commands = [&["-h"][..], &["check", "-h"], &["update", "-h"], &["compare", "-h"], &["preview", "-h"]];
    insta::assert_snapshot!(
        commands.map(|arguments| folder.run(arguments).exits(0).stdout.clone()).join("\n---\n")
    );
}
