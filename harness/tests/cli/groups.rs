//! Failures with the same difference.

use crate::common::{FOLDER_SUITE, Sandbox, png};

/// A screen of its own shade, with an icon, a clock that is ignored, and a digit.
fn screen(shade: u8, icon: u8, clock: u8, digit: u8) -> Vec<u8> {
    png(64, 48, |x, y| match (x, y) {
        (50..60, 2..10) => [icon, 200, 0],
        (0..8, 0..8) => [clock; 3],
        (20..24, 30..36) => [digit; 3],
        (_, 44..) => [shade; 3],
        _ => [0; 3],
    })
}

/// The icon has changed on `a`, `b` and `dose`, and so has the digit on `dose`. Gives the icon's group.
fn changed_icon() -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.write(
        "cases/ui.toml",
        format!("{FOLDER_SUITE}ignore = [{{ x = 0, y = 0, width = 8, height = 8 }}]\n"),
    );
    let draw = |icon: u8, dose| {
        for (shade, case) in (1..).zip(["a", "b", "dose"]) {
            let digit = if case == "dose" { dose } else { 0 };
            sandbox.write(&format!("frames/{case}.png"), screen(shade, icon, icon / shade, digit));
        }
    };
    draw(0, 0);
    sandbox.run(&["update"]).exits(0);
    draw(250, 40);
    sandbox.run(&["check"]).exits(1).prints("the same change in 2 cases; `dose` also changed at (20, 30)");
    let group = sandbox.report()["results"][0]["group"].to_string();
    (sandbox, group)
}

#[test]
fn the_case_with_more_is_outside_the_group_and_first_in_the_summary() {
    let (sandbox, group) = changed_icon();
    let groups =
        [1, 2].map(|index| sandbox.report()["results"][index]["group"].as_u64().unwrap().to_string());
    assert!(groups[0] == group && groups[1] != group);
    let summary = sandbox.text("reports/summary.md");
    let rows: Vec<_> = summary.lines().filter(|line| line.starts_with("| fail")).collect();
    assert_eq!(rows.len(), 2);
    assert!(
        rows[0].starts_with("| fail | `ui/dose (reference)` |")
            && rows[1].starts_with("| fail | `ui/a`, `ui/b` |")
    );
}

#[test]
fn update_accepts_the_frames_of_a_group_as_they_were_checked() {
    let (sandbox, group) = changed_icon();
    let offered = sandbox.read("reports/candidates/ui/a.png");
    sandbox.write("frames/a.png", screen(1, 250, 0, 99));
    let before = sandbox.files("golden");
    sandbox
        .run(&["update", "--group", &group, "--group", "7"])
        .exits(2)
        .complains("no reference frame in a group 7");
    assert!(sandbox.files("golden") == before);

    sandbox.run(&["update", "--group", &group]).exits(0).prints("0 added, 2 replaced");
    assert!(
        sandbox.read("golden/ui/a.png") == offered
            && sandbox.read("golden/ui/dose.png") == before["ui/dose.png"]
    );
    sandbox.remove("reports/report.json");
    sandbox.run(&["update", "--group", &group]).exits(2).complains("run `framegate check` first");
}

#[test]
fn groups_span_shards() {
    let (sandbox, _) = changed_icon();
    for (shard, folder) in [("1/2", "one"), ("2/2", "two")] {
        sandbox.run(&["check", "--shard", shard, "--reports", folder]).exits(1);
    }
    sandbox.run(&["merge", "one", "two", "--reports", "merged"]).exits(1);
    assert_eq!(sandbox.text("merged/report.json"), sandbox.text("reports/report.json"));
}
