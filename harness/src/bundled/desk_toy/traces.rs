//! What no frame shows: the head, the ring and the chirps of each script in this project's own suite.

use super::*;
use crate::project::Project;

/// A line for each gated frame, and for any other in which a chirp or an emotion begins.
fn trace(script: &Script) -> String {
    let is_listed = |entity: &&Entity| {
        (entity.tick.frame - 1).is_multiple_of(script.every.into())
            || entity.events.emotion_changed
            || entity.voice.chirp.is_some()
    };
    let line = |entity: &Entity| {
        let runs = entity.face.ring.chunk_by(PartialEq::eq).map(|run| {
            let [r, g, b] = run[0];
            format!("{r:02x}{g:02x}{b:02x}*{}", run.len())
        });
        format!(
            "{:>5} {:<9} {:>6.2} {:>5.2} {:<11} {}",
            entity.tick.now_ms,
            entity.mind.emotion.name(),
            entity.motor.pose.pan.to_num::<f64>(),
            entity.motor.pose.tilt.to_num::<f64>(),
            entity.voice.chirp.map_or("-", |chirp| chirp.name()),
            runs.collect::<Vec<_>>().join(" "),
        )
    };
    let lines: Vec<String> = script.entities().iter().filter(is_listed).map(line).collect();
    format!("time  emotion      pan  tilt chirp       ring\n{}", lines.join("\n"))
}

#[test]
fn poses_rings_and_chirps_are_as_approved() {
    let file = Project::find(&crate::bundled::Bundled).unwrap().path(Project::suite_label(NAME));
    let scripts = script::read_all(NAME, &std::fs::read_to_string(file).unwrap()).unwrap();
    assert!(!scripts.is_empty());
    for (name, script) in scripts.iter().chain([&(DEMO_CASE.to_owned(), Script::demo())]) {
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name.as_str(), trace(script));
        });
    }
}
