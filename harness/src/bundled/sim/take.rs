//! One toy from its first frame, and the inputs that it has had.

use anyhow::{Result, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use framegate_core::picture::encode_png_quickly;
use framegate_renderer::characters::desk_toy::{Chirp, Entity, Population, RING_LEDS, frame_time_ms};
use serde::Serialize;

use crate::bundled::desk_toy::script::MAX_DURATION_MS;
use crate::bundled::desk_toy::{self, Cue, Input, Script};
use crate::bundled::look::Look;

pub(super) struct Take {
    look: Look,
    population: Population,
    entity: Entity,
    frames: u32,
    cues: Vec<Cue>,
}

/// The outputs of one frame.
#[derive(Serialize)]
pub(super) struct Outputs {
    frames: u32,
    /// In Base64.
    png: String,
    emotion: &'static str,
    pan: f32,
    tilt: f32,
    ring: [[u8; 3]; RING_LEDS],
    chirp: Option<&'static str>,
    notes: &'static [(u16, u16)],
}

impl Take {
    pub(super) fn new(look: Look) -> Self {
        Self {
            look,
            population: Population::default(),
            entity: Entity::default(),
            frames: 0,
            cues: Vec::new(),
        }
    }

    pub(super) fn step(&mut self, inputs: &[Input]) -> Result<Outputs> {
        self.advance(inputs);
        let Entity { face, motor, voice, mind, .. } = &self.entity;
        Ok(Outputs {
            frames: self.frames,
            png: BASE64_STANDARD.encode(encode_png_quickly(&desk_toy::frame(&self.look, face))?),
            emotion: mind.emotion.name(),
            pan: motor.pose.pan.to_num(),
            tilt: motor.pose.tilt.to_num(),
            ring: face.ring,
            chirp: voice.chirp.map(Chirp::name),
            notes: voice.chirp.map_or(&[], Chirp::notes),
        })
    }

    fn advance(&mut self, inputs: &[Input]) {
        let now_ms = frame_time_ms(self.frames);
        for &input in inputs {
            input.give_to(&mut self.entity);
            if now_ms < u64::from(MAX_DURATION_MS) {
                self.cues.push(Cue { at_ms: now_ms as u32, input });
            }
        }
        self.population.director().run(&mut self.entity, now_ms);
        self.frames = self.frames.saturating_add(1);
    }

    /// Whether more has been played than a case can hold.
    pub(super) fn is_too_long(&self) -> bool {
        frame_time_ms(self.frames) > u64::from(MAX_DURATION_MS)
    }

    /// What has been played, from the start and for as long as a case can last.
    pub(super) fn script(&self, every: u32) -> Result<Script> {
        let duration_ms = frame_time_ms(self.frames).min(MAX_DURATION_MS.into()) as u32;
        ensure!(duration_ms > 0, "nothing has been played yet");
        Ok(Script { cues: self.cues.clone(), duration_ms, every })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundled::desk_toy::script;
    use crate::bundled::sim::save;

    #[test]
    fn a_take_that_is_too_long_gives_its_first_ten_minutes() {
        let mut take = Take::new(save::usual_look());
        for frame in 0..18_010 {
            assert_eq!(take.is_too_long(), frame > 18_000);
            take.advance(if frame == 3 || frame >= 17_999 { &[Input::Pat] } else { &[] });
        }
        let cues = [100, 599_966].map(|at_ms| Cue { at_ms, input: Input::Pat }).to_vec();
        let saved = script::read_all("suite", &script::write("long", &take.script(10).unwrap())).unwrap();
        assert_eq!(saved[0].1, Script { cues, duration_ms: 600_000, every: 10 });
    }
}
