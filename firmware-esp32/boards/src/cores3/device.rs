//! A part that may be missing, and may come and go, for a loop that visits it once a frame.

use core::fmt::{self, Debug};

use crate::health::Health;

/// Asking for a missing part takes time on its bus, so it is not done often.
pub(super) const RETRY_MS: u64 = 1000;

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

    pub fn due(&self, now_us: u64) -> Option<Step> {
        (now_us / 1000 >= self.idle_until_ms).then_some(if self.started { Step::Run } else { Step::Start })
    }

    /// Notes how the step that was due went. A start is followed by `settle_ms` of rest.
    pub fn done(
        &mut self,
        now_us: u64,
        settle_ms: u64,
        log: impl FnOnce(fmt::Arguments<'_>),
        result: Result<(), impl Debug>,
    ) {
        let rest_ms = match (result.is_ok(), self.started) {
            (false, _) => RETRY_MS,
            (true, false) => settle_ms,
            (true, true) => 0,
        };
        self.started = self.health.note_in(log, result).is_some();
        self.idle_until_ms = now_us / 1000 + rest_ms;
    }

    pub const fn is_started(&self) -> bool {
        self.started
    }
}
