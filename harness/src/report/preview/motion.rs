//! A scene's performance, as a function of time.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use framegate_core::frame::Frame;

use super::clip::{Clip, Content, Timing, refuse_too_many};

#[derive(Clone)]
pub(crate) struct Motion {
    /// Both are more than 0.
    pub duration_ms: u32,
    pub interval_ms: u32,
    /// Moments worth a button in the player: a name, and a time in milliseconds.
    pub poses: Vec<(String, u32)>,
    draw: Arc<dyn Fn(u32) -> Frame + Send + Sync>,
}

impl Motion {
    /// `draw` takes a time in milliseconds, and is called for any time in any order.
    pub(crate) fn new(
        duration_ms: u32,
        interval_ms: u32,
        draw: impl Fn(u32) -> Frame + Send + Sync + 'static,
    ) -> Self {
        let (duration_ms, interval_ms) = (duration_ms.max(1), interval_ms.max(1));
        Self { duration_ms, interval_ms, poses: Vec::new(), draw: Arc::new(draw) }
    }

    pub(crate) fn with_poses<N: Into<String>>(self, poses: impl IntoIterator<Item = (N, u32)>) -> Self {
        Self { poses: poses.into_iter().map(|(name, at_ms)| (name.into(), at_ms)).collect(), ..self }
    }

    pub(crate) fn frame_at(&self, at_ms: u32) -> Frame {
        (self.draw)(at_ms)
    }
}

impl Clip {
    pub(crate) fn of_motion(title: &str, motion: Motion, timing: Timing) -> Result<Self> {
        let natural_ms = u64::from(motion.duration_ms);
        let length_ms = timing.scaled(Duration::from_millis(natural_ms)).as_millis() as u64;
        let interval_ms = u64::from(timing.interval_ms.unwrap_or(motion.interval_ms));
        let count = length_ms.div_ceil(interval_ms);
        refuse_too_many(title, count as usize)?;
        let sample = |index: u64| ((index * interval_ms * natural_ms + length_ms / 2) / length_ms) as u32;
        let samples: Vec<u32> = (0..count).map(sample).collect();
        let nearest =
            |at_ms: u32| (0..samples.len()).min_by_key(|&index| samples[index].abs_diff(at_ms)).unwrap_or(0);
        let poses = motion.poses.iter().map(|(name, at_ms)| (name.clone(), nearest(*at_ms))).collect();
        let times = (0..=count).map(|index| Duration::from_millis(index * interval_ms)).collect();
        let size = motion.frame_at(0).size();
        let draw = Box::new(move |index: usize| motion.frame_at(samples[index]));
        let mut clip = Self::new(title, size, times, Content::Drawn(draw));
        clip.poses = poses;
        if !length_ms.is_multiple_of(interval_ms) {
            clip.warnings.push(format!(
                "{interval_ms} ms does not divide {length_ms} ms, so the loop does not close: \
                 it runs {} ms over, and stutters at the wrap",
                count * interval_ms - length_ms
            ));
        }
        Ok(clip)
    }
}
