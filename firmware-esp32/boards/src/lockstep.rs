//! Two cores that draw the same moment.

use core::hint::spin_loop;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicBool, AtomicU32};

/// Hands each frame's time from one leading core to one following core.
///
/// The leader waits for the follower, so one eye is never a frame ahead of the other, and the leader's
/// watchdog and frame times cover both.
#[derive(Debug, Default)]
pub struct Lockstep {
    /// Low half, then high half: these chips have no 64-bit atomics.
    now_ms: [AtomicU32; 2],
    follower_has_work: AtomicBool,
}

impl Lockstep {
    /// With no frame under way.
    pub const fn new() -> Self {
        Self { now_ms: [const { AtomicU32::new(0) }; 2], follower_has_work: AtomicBool::new(false) }
    }

    /// Starts the follower on a frame, runs `work` beside it, and returns when both have finished.
    pub fn lead(&self, now_ms: u64, work: impl FnOnce()) {
        self.now_ms[0].store(now_ms as u32, Relaxed);
        self.now_ms[1].store((now_ms >> 32) as u32, Relaxed);
        self.follower_has_work.store(true, Release);
        work();
        while self.follower_has_work.load(Acquire) {
            spin_loop();
        }
    }

    /// Waits for the leader's next frame, and runs `work` with its time.
    pub fn follow(&self, work: impl FnOnce(u64)) {
        while !self.follower_has_work.load(Acquire) {
            spin_loop();
        }
        let [low, high] = self.now_ms.each_ref().map(|half| u64::from(half.load(Relaxed)));
        work(high << 32 | low);
        self.follower_has_work.store(false, Release);
    }
}
