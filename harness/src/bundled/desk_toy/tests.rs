//! The scripts in this project's own suite.

use std::collections::BTreeMap;

use framegate_renderer::characters::desk_toy::{self, DEMO, DEMO_MS};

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

fn cues(on_chip: &[desk_toy::Cue]) -> Vec<Cue> {
    on_chip.iter().map(|cue| Cue { at_ms: cue.at_ms, input: Input::Reading(cue.reading) }).collect()
}

fn scripts_of_the_suite() -> Vec<(String, Script)> {
    let file = Project::find(&crate::bundled::Bundled).unwrap().path(Project::suite_label(NAME));
    script::read_all(NAME, &std::fs::read_to_string(file).unwrap()).unwrap()
}

#[test]
fn a_chip_plays_the_suites_scripts_and_no_others() {
    let times = |frames: u32, at_ms: &dyn Fn(u32) -> u64| (0..frames).map(at_ms).collect::<Vec<_>>();
    let in_suite = scripts_of_the_suite().into_iter().map(|(name, script)| {
        let frames = script.frame_count().div_ceil(script.every);
        (name, (times(frames, &|frame| frame_time_ms(frame * script.every)), script.cues))
    });
    let on_chip = DeskToy::CASES.iter().filter(|case| case.is_scripted).map(|case| {
        let times = times(case.frames, &|frame| case.start_ms + u64::from(case.at_ms(frame)));
        (case.name.to_owned(), (times, cues(case.act)))
    });
    let (in_suite, on_chip): (BTreeMap<_, _>, BTreeMap<_, _>) = (in_suite.collect(), on_chip.collect());
    for name in in_suite.keys().chain(on_chip.keys()) {
        assert_eq!(
            in_suite.get(name),
            on_chip.get(name),
            "`{name}` must be the same in cases/desk-toy.toml and renderer/src/characters/desk_toy/cases.rs"
        );
    }
}

/// No frame shows these.
#[test]
fn poses_rings_and_chirps_are_as_approved() {
    let (scripts, demo) =
        (scripts_of_the_suite(), Script { cues: cues(DEMO), duration_ms: DEMO_MS, every: 6 });
    assert!(!scripts.is_empty());
    for (name, script) in scripts.iter().chain([&(DEMO_CASE.to_owned(), demo)]) {
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name.as_str(), trace(script));
        });
    }
}

#[test]
fn a_pat_and_a_movement_are_played_and_written_back() {
    let text = "[cases.a]\nduration_ms = 4000\nevery = 1\nscript = [\n    { at_ms = 100, pat = true },\n    \
                { at_ms = 400, pat = true },\n    { at_ms = 2500, movement = [10, 120] },\n]\n";
    let (name, script) = script::read_all("suite", text).unwrap().remove(0);
    assert_eq!(script::write(&name, &script), text);
    let toys = script.entities();
    let chirps: Vec<_> = toys.iter().filter_map(|toy| toy.voice.chirp).collect();
    assert_eq!(chirps, [desk_toy::Chirp::Purr]);
    assert_eq!(
        [2, 3, 55, 60].map(|frame| toys[frame].mind.emotion.name()),
        ["neutral", "loved", "loved", "neutral"]
    );
    assert!(toys[110].motor.pose.pan < -10 && toys[110].face.gaze[0] < -0.8);
}
