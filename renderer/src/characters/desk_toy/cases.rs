//! The scripts that are gated.

use super::{Cue, Emotion, FRAMES_PER_SECOND, Reading, Spot};
use crate::characters::Case;

/// The demo, then a copy of each script in `cases/desk-toy.toml`, which a chip cannot read. A test of the
/// harness holds the two equal.
pub(super) const CASES: &[Case<&[Cue]>] = &[
    script("demo", DEMO_MS, 6, DEMO),
    script("idle", 4000, 3, &[]).scripted(),
    script("tap", 500, 1, &[cue(100, touch(260, 60)), cue(100, Reading::Release)]).scripted(),
    script(
        "poking",
        2000,
        4,
        &[
            cue(100, touch(90, 110)),
            cue(100, Reading::Release),
            cue(350, touch(90, 110)),
            cue(350, Reading::Release),
            cue(600, touch(90, 110)),
            cue(600, Reading::Release),
            cue(850, touch(90, 110)),
            cue(850, Reading::Release),
        ],
    )
    .scripted(),
    script(
        "petting",
        3400,
        5,
        &[cue(100, touch(60, 40)), cue(1400, touch(260, 40)), cue(2000, Reading::Release)],
    )
    .scripted(),
    script(
        "remote",
        1800,
        4,
        &[cue(110, Reading::Remote(Emotion::Angry)), cue(120, Reading::Remote(Emotion::Sad))],
    )
    .scripted(),
    script(
        "pickup-and-shake",
        2600,
        4,
        &[
            cue(100, Reading::Acceleration([0, 0, 1500])),
            cue(300, Reading::Acceleration([0, 0, 1000])),
            cue(900, Reading::Acceleration([1400, 0, 1000])),
            cue(1050, Reading::Acceleration([0, 0, 400])),
            cue(1200, Reading::Acceleration([-1400, 0, 1000])),
            cue(1350, Reading::Acceleration([0, 0, 1000])),
        ],
    )
    .scripted(),
    script(
        "voice",
        2000,
        3,
        &[
            cue(100, Reading::Sound(35)),
            cue(300, Reading::Sound(65)),
            cue(500, Reading::Sound(18)),
            cue(700, Reading::Sound(50)),
            cue(900, Reading::Sound(0)),
            cue(1400, Reading::Sound(95)),
            cue(1500, Reading::Sound(0)),
        ],
    )
    .scripted(),
    script(
        "dusk-and-dawn",
        3000,
        5,
        &[
            cue(0, Reading::Light(40)),
            cue(300, Reading::Light(5)),
            cue(1400, Reading::Light(40)),
            cue(2400, Reading::Light(300)),
        ],
    )
    .scripted(),
    script(
        "battery",
        2400,
        6,
        &[
            cue(100, Reading::Battery(10)),
            cue(1300, Reading::Charging(true)),
            cue(1900, Reading::Battery(70)),
        ],
    )
    .scripted(),
];

/// Of the frames that begin before `duration_ms`, one in `every`.
const fn script(
    name: &'static str,
    duration_ms: u32,
    every: u32,
    cues: &'static [Cue],
) -> Case<&'static [Cue]> {
    let frames = (duration_ms * FRAMES_PER_SECOND).div_ceil(1000).div_ceil(every);
    Case::animation(name, cues, frames, 1000 * every).divided_by(FRAMES_PER_SECOND)
}

/// How long [`DEMO`] takes.
pub const DEMO_MS: u32 = 20_000;

/// A day on the desk, which goes through every input and every emotion.
pub const DEMO: &[Cue] = &[
    // A tap, and then a caress.
    cue(800, touch(250, 70)),
    cue(900, Reading::Release),
    cue(1800, touch(110, 60)),
    cue(2800, touch(200, 60)),
    cue(3000, Reading::Release),
    // A few words.
    cue(4200, Reading::Sound(45)),
    cue(4500, Reading::Sound(12)),
    cue(4600, Reading::Sound(60)),
    cue(4900, Reading::Sound(25)),
    cue(5100, Reading::Sound(0)),
    // Picked up, and shaken.
    cue(6400, Reading::Acceleration([0, 0, 1500])),
    cue(6600, Reading::Acceleration([0, 0, 1000])),
    cue(7400, Reading::Acceleration([1400, 0, 1000])),
    cue(7550, Reading::Acceleration([0, 0, 400])),
    cue(7700, Reading::Acceleration([-1400, 0, 1000])),
    cue(7850, Reading::Acceleration([0, 0, 1000])),
    cue(9800, Reading::Remote(Emotion::Angry)),
    cue(11_200, Reading::Remote(Emotion::Sad)),
    cue(13_000, Reading::Battery(9)),
    cue(16_000, Reading::Charging(true)),
    cue(16_400, Reading::Battery(60)),
    cue(16_800, Reading::Light(3)),
    cue(19_300, Reading::Light(300)),
    cue(19_300, Reading::Charging(false)),
];

const fn cue(at_ms: u32, reading: Reading) -> Cue {
    Cue { at_ms, reading }
}

const fn touch(x: u16, y: u16) -> Reading {
    Reading::Touch(Spot { x, y })
}
