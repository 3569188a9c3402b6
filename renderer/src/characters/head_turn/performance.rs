//! From time to pose.

use super::Pose;
use crate::draw::raster::Point;
use crate::math::{Angle, Real, decay, lerp, minimum_jerk, whole};

/// Keys of milliseconds and a value, in order of time. A value repeated later is a hold.
///
/// A track keeps its first value before its first key and its last after its last. An empty one is 0.
pub(super) type Track = &'static [(u32, i16)];

const SETTLE_MS: u32 = 1500;
/// Per second.
const SETTLE_DECAY: i32 = 5;
/// 17 radians a second.
const SETTLE_HERTZ: Real = Real::lit("2.705634");
/// The other factors peak at about 0.018, so the head swings by about 1.6°.
const SETTLE_GAIN_DEGREES: i32 = 90;

/// A loop of acting, as tracks that each keep their own timing.
#[derive(Debug)]
pub struct Performance {
    pub(super) duration_ms: u32,
    /// In degrees.
    pub(super) yaw: Track,
    pub(super) pitch: Track,
    pub(super) roll: Track,
    /// In hundredths, as are the rest.
    pub(super) gaze: [Track; 2],
    pub(super) lids: [Track; 2],
    /// Beyond 100.
    pub(super) stretch: Track,
    pub(super) smile: Track,
    /// When a turn to the right arrives, and starts to ring.
    pub(super) settle_ms: Option<u32>,
    pub(super) moments: &'static [(&'static str, u32)],
}

impl Performance {
    /// The length of the loop.
    pub const fn duration_ms(&self) -> u32 {
        self.duration_ms
    }

    /// Named times that are worth a look.
    pub const fn moments(&self) -> &'static [(&'static str, u32)] {
        self.moments
    }

    /// The pose at any time from the start. The performance repeats for ever.
    pub fn pose_at(&self, elapsed_ms: u64) -> Pose {
        let at_ms = (elapsed_ms % u64::from(self.duration_ms)) as u32;
        let share = |track| sample(track, at_ms) / 100;
        let ringing = self.settle_ms.and_then(|start| at_ms.checked_sub(start)).map_or(Real::ZERO, settle);
        Pose {
            yaw: sample(self.yaw, at_ms) + ringing,
            pitch: sample(self.pitch, at_ms),
            roll: sample(self.roll, at_ms),
            gaze: Point::new(share(self.gaze[0]), share(self.gaze[1])),
            lids: self.lids.map(share),
            stretch: Real::ONE + share(self.stretch),
            smile: share(self.smile),
        }
    }
}

fn sample(track: Track, at_ms: u32) -> Real {
    let passed = track.partition_point(|&(key_ms, _)| key_ms <= at_ms);
    match (track[..passed].last(), track.get(passed)) {
        (Some(&(start, from)), Some(&(end, to))) => {
            let progress = Real::from_num(at_ms - start) / (end - start) as i32;
            lerp(whole(from), whole(to), minimum_jerk(progress))
        }
        (Some(&(_, value)), None) | (None, Some(&(_, value))) => whole(value),
        (None, None) => Real::ZERO,
    }
}

/// A damped swing in closed form, so that it is the same at any frame rate.
fn settle(since_ms: u32) -> Real {
    let since = Real::from_num(since_ms.min(SETTLE_MS));
    let seconds = since / 1000;
    let gate = Real::ONE - minimum_jerk(since / SETTLE_MS as i32);
    let swing = Angle::from_turns(seconds * SETTLE_HERTZ).sin();
    seconds * SETTLE_GAIN_DEGREES * seconds * decay(seconds * SETTLE_DECAY) * swing * gate
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::characters::head_turn::PERFORMANCES;

    #[test]
    fn every_track_is_in_order_and_ends_where_it_began() {
        for entry in &PERFORMANCES {
            let &Performance { duration_ms, yaw, pitch, roll, gaze, lids, stretch, smile, .. } = entry.scene;
            for track in [yaw, pitch, roll, stretch, smile].into_iter().chain(gaze).chain(lids) {
                assert!(track.is_sorted_by(|a, b| a.0 < b.0), "{}: {track:?}", entry.name);
                assert!(track.iter().all(|key| key.0 < duration_ms), "{}: {track:?}", entry.name);
                assert_eq!(sample(track, 0), sample(track, duration_ms), "{}: {track:?}", entry.name);
            }
        }
    }
}
