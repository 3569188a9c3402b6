//! What a loop needs from the core that it runs on.

use core::fmt;

use embedded_hal::delay::DelayNs;

/// A clock, a log and a watchdog.
pub trait Cpu: DelayNs {
    /// Microseconds since reset.
    fn now_us(&self) -> u64;

    /// Prints one line.
    fn log(&mut self, line: fmt::Arguments<'_>);

    /// Puts off the reset that follows a hang.
    fn feed_watchdog(&mut self);
}
