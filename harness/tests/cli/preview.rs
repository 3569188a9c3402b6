//! `framegate preview`. The player's controls are tested in the browser.

use crate::common::{BLUE, GREEN, RED, Sandbox, png, square};

fn delays(gif: &[u8]) -> Vec<u16> {
    gif::DecodeOptions::new().read_info(gif).unwrap().into_iter().map(|frame| frame.unwrap().delay).collect()
}

#[test]
fn a_folder_of_frames_plays_in_counting_order_with_its_own_colours() {
    let folder = Sandbox::new();
    for (name, colour) in [("f1", RED), ("f2", GREEN), ("f10", BLUE)] {
        folder.write(&format!("frames/{name}.png"), square(colour));
    }
    folder
        .run(&["preview", "frames", "--out", "out", "--interval", "25"])
        .exits(0)
        .prints("3 frames of 48x32");
    assert_eq!(
        folder.files("out").into_keys().collect::<Vec<_>>(),
        ["contact-sheet.png", "index.html", "preview.gif"]
    );
    let gif = folder.read("out/preview.gif");
    assert_eq!(delays(&gif), [3, 2, 3]);
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let changes: Vec<_> = options
        .read_info(&gif[..])
        .unwrap()
        .into_iter()
        .skip(1)
        .map(|frame| frame.unwrap().buffer[..3].to_vec())
        .collect();
    assert_eq!(changes, [GREEN, BLUE]);

    folder.run(&["preview", "out/preview.gif", "--out", "again"]).exits(0);
    folder.run(&["compare", "--gate=exact", "out/preview.gif", "again/preview.gif"]).exits(0);
    folder.run(&["preview", "out/preview.gif", "--out", "slow", "--duration", "200%"]).exits(0);
    assert_eq!(delays(&folder.read("slow/preview.gif")), [6, 4, 6]);
}

#[test]
fn a_case_of_a_suite_can_be_previewed() {
    let project = Sandbox::accepted(&["happy"]);
    project.run(&["preview", "ui/happy", "--out", "out"]).exits(0).prints("1 frame of 48x32");
    project.run(&["preview", "ui/hapy", "--out", "out"]).exits(2).complains("did you mean `happy`");
    project.run(&["preview", "ui/happy", "--out", "golden/ui"]).exits(2).complains("inside golden/");
}

#[test]
fn bad_input_is_named_and_nothing_is_written() {
    let folder = Sandbox::new();
    folder.write("frames/1.png", square(RED));
    folder.write("frames/2.png", png(4, 4, |_, _| RED));
    folder.run(&["preview", "frames", "--out", "out"]).exits(2).complains("frames/2.png: it is 4x4");
    folder.run(&["preview", "frames", "--out", "frames/out"]).exits(2).complains("its own frames");
    folder.run(&["preview", "test-crad", "--out", "out"]).exits(2).complains("did you mean `test-card`");
    folder.run(&["preview", "eye", "--out", "out", "--interval", "1"]).exits(2).complains("limit");
    assert_eq!(folder.files("").len(), 2);
}

#[test]
fn the_head_turn_closes_its_loop_in_300_frames_or_says_that_it_does_not() {
    let folder = Sandbox::new();
    assert_eq!(folder.run(&["preview", "head-turn", "--out", "out"]).exits(0).stderr, "");
    assert_eq!(delays(&folder.read("out/preview.gif")), [3, 3, 4, 3, 3].repeat(60));
    assert_eq!(
        folder.run(&["preview", "head-turn", "--out", "out", "--duration", "78%"]).exits(0).stderr,
        ""
    );
    assert_eq!(delays(&folder.read("out/preview.gif")).len(), 234);
    folder
        .run(&["preview", "head-turn", "--out", "out", "--interval", "33"])
        .exits(0)
        .complains("does not close");
}
