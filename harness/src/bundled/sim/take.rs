//! One toy from its first frame, and the inputs that it has had.

use anyhow::{Result, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use framegate_core::picture::encode_png_quickly;
use framegate_renderer::characters::desk_toy::{Chirp, Entity, Population, RING_LEDS, frame_time_ms};
use serde::Serialize;

use crate::bundled::desk_toy::script::MAX_DURATION_MS;
use crate::bundled::desk_toy::{self, Cue, Input, Script};

#[derive(Default)]
pub(super) struct Take {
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
    pub(super) fn step(&mut self, inputs: &[Input]) -> Result<Outputs> {
        let now_ms = frame_time_ms(self.frames);
        for &input in inputs {
            input.give_to(&mut self.entity);
            if now_ms < u64::from(MAX_DURATION_MS) {
                self.cues.push(Cue { at_ms: now_ms as u32, input });
            }
        }
        self.population.director().run(&mut self.entity, now_ms);
        self.frames = self.frames.saturating_add(1);
        let Entity { face, motor, voice, mind, .. } = &self.entity;
        Ok(Outputs {
            frames: self.frames,
            png: BASE64_STANDARD.encode(encode_png_quickly(&desk_toy::frame(face))?),
            emotion: mind.emotion.name(),
            pan: motor.pose.pan.to_num(),
            tilt: motor.pose.tilt.to_num(),
            ring: face.ring,
            chirp: voice.chirp.map(Chirp::name),
            notes: voice.chirp.map_or(&[], Chirp::notes),
        })
    }

    /// All that has been played.
    pub(super) fn script(&self, every: u32) -> Result<Script> {
        let duration_ms = frame_time_ms(self.frames);
        ensure!(duration_ms > 0, "nothing has been played yet");
        ensure!(
            duration_ms <= u64::from(MAX_DURATION_MS),
            "a case lasts at most {} minutes; restart, and play a shorter one",
            MAX_DURATION_MS / 60_000
        );
        Ok(Script { cues: self.cues.clone(), duration_ms: duration_ms as u32, every })
    }
}
