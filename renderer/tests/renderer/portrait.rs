//! Generated people: their variety, their motion and their drawing.

use framegate_renderer::characters::portrait::{CROWD, Person, Portrait, Pose, SCREEN};
use framegate_renderer::draw::raster::Point;
use framegate_renderer::draw::{Strip, Window};
use framegate_renderer::math::{Real, whole};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

type Rgb = [u8; 3];

fn draw(person: &Person, pose: &Pose, window: Window) -> Vec<Rgb> {
    let (mut portrait, mut pixels) = (Portrait::new(), vec![[255, 0, 255]; window.area()]);
    portrait.update(person, pose);
    portrait.draw(&mut Strip::new(window, &mut pixels).unwrap());
    pixels
}

/// Ten minutes of one person, every 10 ms.
fn poses(name: &str) -> Vec<Pose> {
    let person = Person::new(name);
    (0..60_000).map(|step| person.pose_at(step * 10)).collect()
}

/// Where the picture differs from that of the resting pose.
fn changed(person: &Person, pose: &Pose) -> Vec<(usize, usize)> {
    let pairs = draw(person, &Pose::default(), SCREEN).into_iter().zip(draw(person, pose, SCREEN));
    pairs.enumerate().filter(|(_, (a, b))| a != b).map(|(index, _)| (index % 128, index / 128)).collect()
}

#[test]
fn the_crowd_all_have_different_faces() {
    // The middle of the face alone, so that clothes and backdrops do not count.
    const FACE: Window = Window { x: 36, y: 36, width: 56, height: 76 };
    let faces = CROWD.map(|name| draw(&Person::new(name), &Pose::default(), FACE));
    for (index, face) in faces.iter().enumerate() {
        for (other, name) in faces.iter().zip(CROWD).take(index) {
            let far = |(a, b): &(&Rgb, &Rgb)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 24);
            let unlike = face.iter().zip(other).filter(far).count();
            assert!(unlike > FACE.area() / 6, "{name} and {} differ in {unlike} pixels", CROWD[index]);
        }
    }
}

#[test]
fn axes_fill_their_ranges_and_roll_has_half() {
    let all = poses("ranges");
    let most =
        |axis: fn(&Pose) -> Real| all.iter().map(|pose| axis(pose).abs().to_num::<i32>()).max().unwrap();
    assert!((36..45).contains(&most(|pose| pose.yaw)));
    assert!((25..45).contains(&most(|pose| pose.pitch)));
    assert!((15..23).contains(&most(|pose| pose.roll)));
    assert!(all.iter().any(|pose| pose.smile > 0.9) && all.iter().any(|pose| pose.smile < -0.4));
}

#[test]
fn the_head_comes_to_rest_before_it_turns_back() {
    let all = poses("overshoot");
    let mut holds = 0;
    for axis in [|pose: &Pose| pose.yaw, |pose: &Pose| pose.pitch, |pose: &Pose| pose.roll] {
        // A move is whatever lies between two moments at which the pupils say that the head is still.
        for run in all.split_inclusive(|pose| pose.gaze == Point::default()).filter(|run| run.len() > 9) {
            let (from, to) = (axis(&run[0]), axis(&run[run.len() - 1]));
            let steps = run.windows(2).map(|pair| axis(&pair[1]) - axis(&pair[0]));
            assert!(steps.clone().all(|step| step * (to - from).signum() > -0.02), "from {from} to {to}");
            assert!(steps.map(Real::abs).max().unwrap() < 3, "from {from} to {to}");
            holds += 1;
        }
    }
    assert!(holds > 1200);
}

#[test]
fn pupils_follow_the_speed_of_the_head() {
    let person = Person::new("pupils");
    for now_ms in (10..60_000).step_by(37) {
        let [before, now, after] = [now_ms - 2, now_ms, now_ms + 2].map(|at_ms| person.pose_at(at_ms));
        for (moved, gaze) in [(after.yaw - before.yaw, now.gaze.x), (after.pitch - before.pitch, now.gaze.y)]
        {
            let (speed, gaze) = (moved.to_num::<f64>() * 250.0, gaze.to_num::<f64>());
            let shown = 18.0 * gaze / (1.0 - gaze.abs());
            assert!((shown - speed).abs() < 3.0, "{shown} against {speed} at {now_ms} ms");
        }
    }
}

#[test]
fn blinks_are_brief_and_shut_for_longer_than_a_frame() {
    let all = poses("blinks");
    let blinks: Vec<_> = all.split(|pose| pose.blink == 0).filter(|run| !run.is_empty()).collect();
    assert!((170..190).contains(&blinks.len()));
    assert!(
        blinks.iter().all(|run| run.len() <= 48 && run.iter().filter(|pose| pose.blink == 1).count() > 4)
    );
}

#[test]
fn a_brow_moves_alone_half_the_time() {
    let person = Person::new("brows");
    let mut counts = [[0; 2]; 2];
    for beat in 0..4000 {
        let [from, to] = [beat, beat + 1].map(|beat| person.pose_at(beat * 1700).brows);
        counts[usize::from(from[0] != to[0])][usize::from(from[1] != to[1])] += 1;
    }
    let [[neither, right], [left, both]] = counts;
    assert!(
        neither == 0 && [left, right, both / 2].iter().all(|count| (920..1080).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn times_can_be_sampled_in_any_order() {
    let (in_order, person) = (poses("order"), Person::new("order"));
    assert!(
        (0..60_000)
            .map(|step| step * 7919 % 60_000)
            .all(|step| person.pose_at(step * 10) == in_order[step as usize])
    );
}

#[test]
fn the_mouth_follows_the_letters() {
    let text = "mA o.";
    let at = |since_ms| Pose::default().saying(text, since_ms);
    let [start, m, a, space, o, end] = [0, 80, 160, 240, 320, Pose::speaking_ms(text)].map(at);
    assert_eq!([start, space, end, at(u64::MAX)], [Pose::default(); 4]);
    assert!(m.jaw == 0 && a.jaw == 1 && at(120).jaw == 0.5 && o.jaw > 0.8 && o.pucker > a.pucker);
    assert!((0..400).any(|since_ms| Pose::default().saying("你好", since_ms).jaw > 0.4));
}

#[test]
fn each_part_of_a_pose_moves_its_own_part_of_the_face() {
    let rest = Pose::default();
    let parts = [
        (Pose { blink: Real::ONE, ..rest }, 30..98, 60..88),
        (Pose { gaze: Point::new(Real::ONE, Real::ZERO), ..rest }, 30..98, 60..88),
        (Pose { jaw: Real::ONE, ..rest }, 46..82, 84..120),
        (Pose { brows: [Real::NEG_ONE, Real::ZERO], ..rest }, 30..64, 50..80),
    ];
    for name in CROWD {
        for (pose, columns, rows) in &parts {
            let pixels = changed(&Person::new(name), pose);
            assert!(pixels.len() > 8, "{name}: {pose:?}");
            assert!(pixels.iter().all(|(x, y)| columns.contains(x) && rows.contains(y)), "{name}: {pose:?}");
        }
    }
}

fn any_real() -> impl Strategy<Value = Real> {
    prop_oneof![any::<i32>(), -70_000..70_000, -45 << 16..45 << 16].prop_map(Real::from_bits)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default()
    })]

    /// Debug builds also assert that every shape had room.
    #[test]
    fn anyone_in_any_pose_is_the_same_in_any_window(
        name in ".{0,6}",
        [yaw, pitch, roll, x, y, blink, left, right, smile, jaw, pucker] in prop::array::uniform11(any_real()),
        column in 0..128_u16, row in 0..160_u16,
    ) {
        let pose = Pose { yaw, pitch, roll, gaze: Point::new(x, y), blink, brows: [left, right], smile, jaw, pucker };
        let person = Person::new(&name);
        let whole = draw(&person, &pose, SCREEN);
        let part = draw(&person, &pose, Window { x: column, y: row, width: 128 - column, height: 160 - row });
        prop_assert!(part.iter().eq(whole.chunks(128).skip(row.into()).flat_map(|row| &row[column.into()..])));
    }

    #[test]
    fn motion_is_smooth_at_any_uptime(
        name in ".{0,6}", text in ".{0,9}", now_ms in prop_oneof![0..9000_u64, 1..u64::MAX, Just(u64::MAX - 1)],
    ) {
        let person = Person::new(&name);
        let [a, b] = [now_ms, now_ms + 1].map(|at_ms| person.pose_at(at_ms).saying(&text, at_ms));
        let turns = [a.yaw - b.yaw, a.pitch - b.pitch, a.roll - b.roll];
        let shares = [a.blink - b.blink, a.brows[0] - b.brows[0], a.brows[1] - b.brows[1], a.smile - b.smile, a.jaw - b.jaw];
        prop_assert!(turns.iter().all(|step| step.abs() < 0.3) && shares.iter().all(|step| step.abs() < 0.02));
        prop_assert!(a.yaw.abs() <= whole(45));
    }
}
