//! Generated people.

use framegate_core::frame::Frame;
use framegate_renderer::portrait::{CASES, CROWD, Case, Person, Portrait, Pose, SCREEN};

use super::{Motion, in_strips};
use crate::project::origin::Cases;

const STRIP_ROWS: u16 = 40;

pub(super) fn cases() -> Cases {
    let crowd = Motion::new(CROWD.len() as u32 * 1000, 1000, |at_ms| {
        let person = Person::new(CROWD[at_ms as usize / 1000 % CROWD.len()]);
        frame(&person, &person.pose_at(at_ms.into()))
    });
    let animations = CASES.iter().map(|case| (case.name, play(case))).chain([("crowd", crowd)]);
    animations.map(|(name, motion)| (name.to_owned(), motion.into_case())).collect()
}

/// The person looks about, says a line, and looks about again.
pub(super) fn motion(seed: Option<&str>) -> Motion {
    const LINE: &str = "Hello. I was made from a seed, and so was everyone I know.";
    const SPEAKS_MS: u32 = 3000;
    let person = Person::new(seed.unwrap_or(CROWD[0]));
    let motion = Motion::new(12_000, 40, move |at_ms| {
        frame(&person, &person.pose_at(at_ms.into()).saying(LINE, at_ms.saturating_sub(SPEAKS_MS).into()))
    });
    motion.with_poses([
        ("rest", 0),
        ("talking", SPEAKS_MS + 400),
        ("silent", SPEAKS_MS + Pose::speaking_ms(LINE) as u32),
    ])
}

fn play(case: &'static Case) -> Motion {
    let person = Person::new(case.seed);
    Motion::new(case.frames * case.interval_ms, case.interval_ms, move |at_ms| {
        frame(&person, &case.pose_at(&person, at_ms))
    })
}

fn frame(person: &Person, pose: &Pose) -> Frame {
    let mut portrait = Portrait::new();
    portrait.update(person, pose);
    in_strips(SCREEN, STRIP_ROWS, |strip| portrait.draw(strip))
}
