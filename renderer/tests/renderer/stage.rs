//! The stage's arbitration.

use framegate_renderer::motion::stage::{Entry, Mode, Stage};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

static PERFORMANCES: [Entry<()>; 3] =
    [Entry::new("calm", 100, ()), Entry::new("gag", 30, ()).manual_only(), Entry::new("busy", 70, ())];

fn on<const N: usize>(stage: &Stage<'_, ()>, times_ms: [u64; N]) -> [(&'static str, u32); N] {
    times_ms.map(|now_ms| stage.showing(now_ms)).map(|showing| (showing.entry.name, showing.at_ms))
}

#[test]
fn manual_mode_repeats() {
    assert_eq!(
        on(&Stage::new(&PERFORMANCES, 5), [0, 104, 105, 1_000_047]),
        [("calm", 0), ("calm", 99), ("calm", 0), ("calm", 42)]
    );
}

#[test]
fn taps_reach_every_scene_and_wrap() {
    let mut stage = Stage::new(&PERFORMANCES, 0);
    for (now_ms, name) in [(10, "gag"), (500, "busy"), (501, "calm")] {
        stage.tap(now_ms);
        assert_eq!(on(&stage, [now_ms + 7]), [(name, 7)]);
    }
}

#[test]
fn a_tap_takes_over_from_where_a_rotation_has_got_to() {
    let mut stage = Stage::new(&PERFORMANCES, 0);
    stage.set_mode(Mode::Demo, 0);
    stage.tap(120);
    assert_eq!((stage.mode(), on(&stage, [120, 225])), (Mode::Manual, [("calm", 0), ("calm", 5)]));
}

#[test]
fn demo_mode_advances_after_one_loop() {
    let mut stage = Stage::new(&PERFORMANCES, 0);
    stage.set_mode(Mode::Demo, 1040);
    let expected = [("calm", 40), ("calm", 99), ("busy", 0), ("calm", 0), ("busy", 1)];
    assert_eq!(on(&stage, [1040, 1099, 1100, 1170, 1101 + 170 * 50_000_000]), expected);
}

#[test]
fn ambient_mode_dwells_for_whole_loops_and_skips_manual_only_scenes() {
    let mut stage = Stage::new(&PERFORMANCES, 0);
    stage.select("gag", 0).unwrap();
    stage.set_mode(Mode::Ambient { dwell_ms: 150 }, 10);
    let expected = [("gag", 29), ("busy", 0), ("busy", 69), ("calm", 0), ("calm", 99), ("busy", 0)];
    assert_eq!(on(&stage, [29, 30, 239, 240, 439, 440]), expected);
    assert!((30..3000).all(|now_ms| stage.showing(now_ms).entry.name != "gag"));
}

#[test]
fn a_rotation_with_nothing_in_it_repeats_the_selection() {
    let gags = [PERFORMANCES[1]];
    let mut stage = Stage::new(&gags, 0);
    stage.set_mode(Mode::Demo, 0);
    assert_eq!(on(&stage, [95]), [("gag", 5)]);
}

#[test]
fn a_cue_takes_over_and_hands_back_at_the_current_phase() {
    let mut stage = Stage::new(&PERFORMANCES, 0);
    stage.cue("gag", 85).unwrap();
    assert_eq!(on(&stage, [84, 85, 114, 115]), [("calm", 84), ("gag", 0), ("gag", 29), ("calm", 15)]);
    stage.select("busy", 90).unwrap();
    assert_eq!(on(&stage, [100]), [("gag", 15)]);
    stage.clear_cue();
    assert_eq!(on(&stage, [100]), [("busy", 10)]);
}

#[test]
fn a_pinned_scene_outranks_a_cue() {
    let mut stage = Stage::new(&PERFORMANCES, 0);
    stage.pin("busy", 0).unwrap();
    stage.cue("gag", 80).unwrap();
    assert_eq!(on(&stage, [90]), [("busy", 20)]);
    stage.unpin();
    assert_eq!(on(&stage, [90]), [("gag", 10)]);
}

#[test]
fn an_unknown_name_changes_nothing() {
    let mut stage = Stage::new(&PERFORMANCES, 0);
    stage.set_mode(Mode::Demo, 0);
    for result in [stage.select("nap", 5), stage.cue("nap", 5), stage.pin("nap", 5)] {
        assert_eq!(result.unwrap_err().to_string(), "the stage has no scene named \"nap\"");
    }
    assert_eq!(on(&stage, [10, 110]), [("calm", 10), ("busy", 10)]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_commands_at_any_times_show_a_moment_of_a_scene(
        scenes in prop::array::uniform3((prop_oneof![0..9_u32, Just(u32::MAX)], any::<bool>())),
        commands in prop::collection::vec((0..7, any::<u32>(), prop_oneof![0..99_u64, any::<u64>(), Just(u64::MAX)]), 0..20),
    ) {
        let entries = scenes.map(|(duration_ms, manual_only)| {
            let entry = Entry::new("any", duration_ms, ());
            if manual_only { entry.manual_only() } else { entry }
        });
        let mut stage = Stage::new(&entries, 50);
        for (command, dwell_ms, now_ms) in commands {
            let before = stage.showing(now_ms);
            prop_assert!(before.at_ms < before.entry.duration_ms());
            match command {
                0 => stage.tap(now_ms),
                1 => stage.cue("any", now_ms).unwrap(),
                2 => stage.select("any", now_ms).unwrap(),
                _ => {
                    let mode = [Mode::Manual, Mode::Demo, Mode::Ambient { dwell_ms }][command as usize % 3];
                    stage.set_mode(mode, now_ms);
                    prop_assert_eq!(stage.showing(now_ms), before, "a change of mode does not jump");
                }
            }
        }
    }
}
