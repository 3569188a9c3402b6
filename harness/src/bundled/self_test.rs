//! The frames that a chip's self-test must draw.

use framegate_core::frame::Frame;
use framegate_renderer::draw::Rgb565Be;
use framegate_selftest::Sample;

use super::scene;

/// A sample as the host draws it, in the colours that its panel has.
pub(crate) fn frame(sample: Sample) -> Frame {
    let mut bytes = Vec::new();
    let mut buffer = vec![Rgb565Be::default(); sample.screen().area()];
    sample.draw(&mut buffer, |strip| bytes.extend_from_slice(strip)).expect("the buffer holds the screen");
    scene::unpack(sample.format(), &bytes, sample.screen())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use framegate_core::choice::Choice;
    use framegate_core::frame::Narrowing;
    use framegate_core::picture::{Picture, PixelFormat, ReadOptions};
    use framegate_renderer::characters::CATALOGUE;
    use framegate_selftest::{ALL, samples};

    use super::*;
    use crate::bundled::Bundled;
    use crate::project::Project;

    #[test]
    fn every_case_is_sampled_and_each_sample_is_a_gated_frame_rounded_for_its_panel() {
        let project = Project::find(&Bundled).unwrap();
        let mut left: BTreeMap<_, _> = samples(ALL).map(|sample| (sample.to_string(), sample)).collect();
        for (scene, case) in
            CATALOGUE.iter().flat_map(|scene| scene.for_gate.cases().map(move |case| (scene, case)))
        {
            // A script's frames are the suite's, which its golden holds.
            let gated = if case.is_scripted {
                let golden = project.path(format!("golden/{}/{}.png", scene.name, case.name));
                Picture::open(&golden, &ReadOptions::default()).unwrap()
            } else {
                scene::cases(&crate::bundled::Look::usual(scene).into())[case.name].load().unwrap()
            };
            let before = left.len();
            for (index, timed) in (0..).zip(gated.frames().map(Result::unwrap)) {
                let time = if case.frames > 1 { format!("@{}ms", case.at_ms(index)) } else { String::new() };
                // Where a scene is drawn in both depths, its golden is the one in RGB888.
                let [sent, exact] = ["", "-rgb888"]
                    .map(|suffix| left.remove(&format!("{}{suffix}/{}{time}", scene.name, case.name)));
                if let Some(sample) = exact.or(sent) {
                    let pack = |frame: &Frame| {
                        PixelFormat::named(sample.format()).unwrap().pack(frame, Narrowing::Round)
                    };
                    assert!(pack(&frame(sample)) == pack(&timed.frame), "{sample}");
                }
            }
            assert!(left.len() < before, "{}/{} is left out", scene.name, case.name);
        }
        assert!(left.is_empty(), "no case has the frames {:?}", left.keys());
    }
}
