//! Logging a device's faults without flooding the log.

use core::fmt::Debug;

use crate::Cpu;

/// Logs a device's first failure, and its return.
pub(crate) struct Health {
    device: &'static str,
    failing: bool,
}

impl Health {
    pub(crate) const fn of(device: &'static str) -> Self {
        Self { device, failing: false }
    }

    /// Notes how an attempt went, and gives its value.
    pub(crate) fn note<T>(&mut self, cpu: &mut impl Cpu, result: Result<T, impl Debug>) -> Option<T> {
        match (&result, self.failing) {
            (Err(error), false) => {
                cpu.log(format_args!("{}: {error:?}; carrying on without it", self.device));
            }
            (Ok(_), true) => cpu.log(format_args!("{}: working", self.device)),
            _ => {}
        }
        self.failing = result.is_err();
        result.ok()
    }
}
