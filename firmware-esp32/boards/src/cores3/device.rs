//! A part that may be missing, and may come and go.

use core::fmt::Debug;

use crate::Cpu;
use crate::health::Health;

/// Asking for a missing part takes time from the frame, so it is not done in every one.
const RETRY_MS: u64 = 1000;

/// Starts a device, and starts it again a while after any failure.
pub(super) struct Device {
    health: Health,
    started: bool,
    idle_until_ms: u64,
}

/// What a device needs in this frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    Start,
    Run,
}

impl Device {
    pub const fn named(name: &'static str) -> Self {
        Self { health: Health::of(name), started: false, idle_until_ms: 0 }
    }

    /// Runs the step that is due, if any. Each start is followed by `settle_ms` of rest.
    pub fn poll<C: Cpu, E: Debug>(
        &mut self,
        cpu: &mut C,
        settle_ms: u64,
        step: impl FnOnce(&mut C, Step) -> Result<(), E>,
    ) {
        if cpu.now_us() / 1000 < self.idle_until_ms {
            return;
        }
        let due = if self.started { Step::Run } else { Step::Start };
        let result = step(cpu, due);
        self.started = self.health.note(cpu, result).is_some();
        let rest_ms = match (self.started, due) {
            (false, _) => RETRY_MS,
            (true, Step::Start) => settle_ms,
            (true, Step::Run) => 0,
        };
        self.idle_until_ms = cpu.now_us() / 1000 + rest_ms;
    }
}
