//! Expressions of a user's own, and when they are played.

use framegate_renderer::characters::blob::{self, Blob};
use framegate_renderer::characters::desk_toy::{DeskToy, Emotion, Style};
use framegate_renderer::characters::eye::{Expression, RoundEye};
use framegate_renderer::characters::{Character, Options, Output, OwnExpression, Scene};
use framegate_renderer::draw::Rgb565Be;
use framegate_renderer::math::{Real, whole};

const fn like(name: &'static str) -> OwnExpression<'static> {
    OwnExpression { name, like: Some(name), numbers: &[] }
}

fn held<C: Character>(own: &OwnExpression<'_>) -> C::Pose {
    let mut character = C::with_options(&Options::USUAL);
    let pose = character.perform(C::EXPRESSED[0].act, 0);
    character.express(pose, own, Real::ONE, 0)
}

/// Each number reaches a place of its own, and at both ends of its range.
fn assert_numbers_differ<C: Character<Pose: PartialEq>>() {
    let mut poses = Vec::new();
    for dial in C::DIALS.unwrap().numbers {
        for value in [dial.least + Real::DELTA, dial.most - Real::DELTA] {
            let pose = held::<C>(&OwnExpression { name: "", like: None, numbers: &[(dial.name, value)] });
            assert!(!poses.contains(&pose), "{} {} = {value}", C::NAME, dial.name);
            poses.push(pose);
        }
    }
}

#[test]
fn every_number_turns_its_own_dial() {
    assert_numbers_differ::<RoundEye>();
    assert_numbers_differ::<Blob>();
    assert_numbers_differ::<DeskToy>();
}

#[test]
fn an_expression_starts_from_the_bundled_one_of_that_name() {
    for &name in RoundEye::DIALS.unwrap().bundled {
        let cases = [format!("{name}-left"), format!("blink-{name}-left")];
        let case = RoundEye::CASES.iter().find(|case| cases.iter().any(|name| name == case.name)).unwrap();
        assert_eq!(held::<RoundEye>(&like(name)), case.act.pose_at(0), "{name}");
    }
    for &emotion in Emotion::ALL {
        assert_eq!(held::<DeskToy>(&like(emotion.name())).style, Style::of(emotion));
    }
    let sad = blob::Act::Hold(blob::Expression::Sad);
    assert_eq!(held::<Blob>(&like("sad")), Blob::with_options(&Options::USUAL).perform(sad, 0));

    let own = OwnExpression { numbers: &[("pupil", whole(50)), ("unknown", whole(1))], ..like("sad") };
    assert_eq!(Expression::from(&own), Expression { pupil: whole(50), ..Expression::SAD });
}

#[test]
fn expressions_take_turns_for_ever_and_never_jump() {
    let own = [like("sad"), like("happy")];
    let options = Options::USUAL.with_expressions(&own);
    let shown = |at_ms| options.expression_at(at_ms).map(|(own, amount)| (own.name, amount));
    for start_ms in [0, 50 * 86_400_000] {
        let turns = [1000, 3000, 5000, 7000, 11_000].map(|at_ms| shown(start_ms + at_ms));
        let [sad, happy] = ["sad", "happy"].map(|name| Some((name, Real::ONE)));
        assert_eq!(turns, [None, sad, None, happy, sad]);
    }
    let amount = |at_ms| shown(at_ms).map_or(Real::ZERO, |(_, amount)| amount);
    assert!((0..9000).all(|at_ms| amount(at_ms).dist(amount(at_ms + 1)) < Real::ONE / 100));
    assert_eq!(Options::USUAL.expression_at(3000), None);
}

#[test]
fn a_preview_that_expressions_lengthen_still_ends_where_it_begins() {
    let own = [like("sad"); 7];
    let options = Options::USUAL.with_size(64, 64).with_expressions(&own);
    let case = Scene::of::<Blob>().for_gate.preview().next().unwrap();
    let frame = |at_ms| {
        let (mut buffer, mut bytes) = ([Rgb565Be::default(); 4096], Vec::<u8>::new());
        case.paint(at_ms, &options, Output::new(&mut buffer, &mut |strip| bytes.extend(strip))).unwrap();
        bytes
    };
    assert_eq!(options.preview_ms(blob::TOUR_MS), 28_000);
    assert!(frame(28_000) == frame(0));
    assert!(frame(blob::TOUR_MS) != frame(0));
}
