//! The frames that a chip's self-test must draw.

use framegate_core::choice::Choice;
use framegate_core::frame::Frame;
use framegate_core::picture::PixelFormat;
use framegate_renderer::sink::Rgb565Be;
use framegate_selftest::Case;

use super::size_of_screen;

/// A case as the host draws it, in the colours that its panel has.
pub(crate) fn frame(case: Case) -> Frame {
    let mut bytes = Vec::new();
    let mut buffer = vec![Rgb565Be::default(); case.screen().area()];
    case.draw(&mut buffer, |strip| bytes.extend_from_slice(strip)).expect("the buffer holds the screen");
    format(case).unpack(&bytes, size_of_screen(case.screen()))
}

fn format(case: Case) -> PixelFormat {
    PixelFormat::named(case.format()).expect("the self-test uses the gate's own formats")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use framegate_selftest::{ALL, cases};

    use super::*;
    use crate::bundled;
    use framegate_core::frame::Narrowing;

    /// The self-test's cases by the scene and name of their golden, then by time.
    ///
    /// Where a scene is drawn in both depths, its golden is the one in RGB888.
    fn samples() -> BTreeMap<(String, String), BTreeMap<u64, Case>> {
        let mut samples = BTreeMap::<_, BTreeMap<_, _>>::new();
        for case in cases(ALL) {
            let name = case.to_string();
            let (golden, time) = name.split_once('@').unwrap_or((&name, "0ms"));
            let (scene, golden) = golden.split_once('/').unwrap();
            let key = (scene.trim_end_matches("-rgb888").to_owned(), golden.to_owned());
            let at_ms = time.trim_end_matches("ms").parse().unwrap();
            let kept = samples.entry(key).or_default().entry(at_ms).or_insert(case);
            if case.format() == "rgb888" {
                *kept = case;
            }
        }
        samples
    }

    #[test]
    fn every_frame_is_a_gated_frame_rounded_for_its_panel() {
        for ((scene, golden), mut cases) in samples() {
            let picture = (bundled::named(&scene).unwrap().cases)()[&golden].load().unwrap();
            let mut elapsed_ms = 0.0_f64;
            for timed in picture.frames().map(Result::unwrap) {
                if let Some(case) = cases.remove(&(elapsed_ms.round() as u64)) {
                    let pack = |frame: &Frame| format(case).pack(frame, Narrowing::Round);
                    assert!(pack(&frame(case)) == pack(&timed.frame), "{case}");
                }
                elapsed_ms += timed.delay.unwrap_or_default().as_secs_f64() * 1000.0;
            }
            assert!(cases.is_empty(), "{scene}/{golden} has no frames at {:?} ms", cases.keys());
        }
    }

    #[test]
    fn no_case_of_a_scene_that_ships_is_left_out() {
        let sampled = samples();
        for scene in bundled::ALL.iter().filter(|scene| !["eye-float", "eye-reference"].contains(&scene.name))
        {
            for golden in (scene.cases)().into_keys() {
                let key = (scene.name.to_owned(), golden);
                assert!(sampled.contains_key(&key), "add {key:?} to selftest/src/scenes");
            }
        }
    }
}
