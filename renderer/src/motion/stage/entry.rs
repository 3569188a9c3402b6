//! The registry's entries.

use core::fmt;

/// One scene of a registry. `S` is whatever the application draws it with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry<S> {
    /// What it is selected and cued by.
    pub name: &'static str,
    /// The scene itself.
    pub scene: S,
    pub(super) duration_ms: u32,
    pub(super) manual_only: bool,
}

impl<S> Entry<S> {
    /// A scene that loops every `duration_ms`, which is taken to be at least 1.
    pub const fn new(name: &'static str, duration_ms: u32, scene: S) -> Self {
        Self { name, scene, duration_ms: if duration_ms == 0 { 1 } else { duration_ms }, manual_only: false }
    }

    /// Keeps the scene out of the ambient and demo rotations. Taps, selection and cues still reach it.
    #[must_use]
    pub const fn manual_only(mut self) -> Self {
        self.manual_only = true;
        self
    }

    /// The length of one loop.
    pub const fn duration_ms(&self) -> u32 {
        self.duration_ms
    }
}

/// No entry of the registry has the name that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownScene<'n>(pub(super) &'n str);

impl fmt::Display for UnknownScene<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the stage has no scene named {:?}", self.0)
    }
}

impl core::error::Error for UnknownScene<'_> {}
