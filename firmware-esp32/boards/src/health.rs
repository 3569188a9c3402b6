//! Logging a device's faults without flooding the log.

use core::fmt::{self, Debug};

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
        self.note_in(|line| cpu.log(line), result)
    }

    /// As [`note`](Self::note), with any log.
    pub(crate) fn note_in<T>(
        &mut self,
        log: impl FnOnce(fmt::Arguments<'_>),
        result: Result<T, impl Debug>,
    ) -> Option<T> {
        match (&result, self.failing) {
            (Err(error), false) => log(format_args!("{}: {error:?}; carrying on without it", self.device)),
            (Ok(_), true) => log(format_args!("{}: working", self.device)),
            _ => {}
        }
        self.failing = result.is_err();
        result.ok()
    }

    pub(crate) const fn is_failing(&self) -> bool {
        self.failing
    }
}
