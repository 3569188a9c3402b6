//! Timed inputs on a fake clock.

use super::{Director, Entity, FRAMES_PER_SECOND, Reading};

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
/// use framegate_renderer::characters::desk_toy::{DEMO, Emotion, Population, play};
///
/// let entity = play(Population::default().director(), DEMO).nth(30).unwrap();
/// assert_eq!((entity.tick.now_ms, entity.mind.emotion), (1000, Emotion::Happy));
/// ```
pub fn play(mut director: Director<'_>, cues: &[Cue]) -> impl Iterator<Item = Entity> {
    let mut playhead = Playhead::default();
    (0..=u32::MAX).map(move |_| {
        playhead.step(&mut director, cues);
        playhead.entity
    })
}

/// An entity, and how far it is through a script.
#[derive(Debug, Default)]
pub(super) struct Playhead {
    pub entity: Entity,
    pub frames_run: u32,
    cues_received: usize,
}

impl Playhead {
    /// Runs the next frame.
    pub fn step(&mut self, director: &mut Director<'_>, cues: &[Cue]) {
        let now_ms = frame_time_ms(self.frames_run);
        while let Some(cue) = cues.get(self.cues_received).filter(|cue| u64::from(cue.at_ms) <= now_ms) {
            self.entity.receive(cue.reading);
            self.cues_received += 1;
        }
        director.run(&mut self.entity, now_ms);
        self.frames_run = self.frames_run.saturating_add(1);
    }
}
