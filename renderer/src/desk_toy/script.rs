//! Timed inputs on a fake clock.

use super::{Director, Emotion, Entity, FRAMES_PER_SECOND, Reading, Spot};

/// A reading, and when it arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    /// The first frame at or after this time sees it.
    pub at_ms: u32,
    /// What arrives.
    pub reading: Reading,
}

/// The fake clock: the time of a frame, counting from 0.
pub const fn frame_time_ms(frame: u32) -> u64 {
    frame as u64 * 1000 / FRAMES_PER_SECOND as u64
}

/// Plays cues, which are in order of time, to a new entity. It gives the entity after each frame.
///
/// ```
/// use framegate_renderer::desk_toy::{DEMO, Emotion, Population, play};
///
/// let entity = play(Population::default().director(), DEMO).nth(30).unwrap();
/// assert_eq!((entity.tick.now_ms, entity.mind.emotion), (1000, Emotion::Happy));
/// ```
pub fn play(mut director: Director<'_>, cues: &[Cue]) -> impl Iterator<Item = Entity> {
    let (mut entity, mut cues) = (Entity::default(), cues.iter().peekable());
    (0..=u32::MAX).map(frame_time_ms).map(move |now_ms| {
        while let Some(cue) = cues.next_if(|cue| u64::from(cue.at_ms) <= now_ms) {
            entity.receive(cue.reading);
        }
        director.run(&mut entity, now_ms);
        entity
    })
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
