//! Decides which scene is on, and how far through its loop it is.
//!
//! A pinned scene outranks a cue, and a cue outranks the [`Mode`]. Only commands change a stage: what it shows
//! is worked out from the time, so frames can be late or skipped and nothing drifts.
//!
//! ```
//! use framegate_renderer::motion::stage::{Entry, Stage};
//!
//! let scenes = [Entry::new("idle", 1000, ()), Entry::new("sneeze", 300, ()).manual_only()];
//! let mut stage = Stage::new(&scenes, 0);
//! stage.cue("sneeze", 400)?;
//! let on = |now_ms| (stage.showing(now_ms).entry.name, stage.showing(now_ms).at_ms);
//! assert_eq!([on(399), on(400), on(700)], [("idle", 399), ("sneeze", 0), ("idle", 700)]);
//! # Ok::<(), framegate_renderer::motion::stage::UnknownScene>(())
//! ```

mod entry;

pub use self::entry::{Entry, UnknownScene};

/// How scenes follow one another. Both rotations skip manual-only scenes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The selected scene repeats.
    Manual,
    /// Each scene plays for a while, then the next.
    Ambient {
        /// The least time for each scene. It is rounded up to whole loops, so none is cut short.
        dwell_ms: u32,
    },
    /// Each scene plays once, then the next.
    Demo,
}

/// What to draw.
#[derive(Debug, PartialEq, Eq)]
pub struct Showing<'a, S> {
    /// The scene.
    pub entry: &'a Entry<S>,
    /// The time within its loop.
    pub at_ms: u32,
}

/// An entry's index, and when its first loop began.
#[derive(Clone, Copy, Debug)]
struct Run {
    index: usize,
    since_ms: u64,
}

/// A registry of scenes, and the choice between them. Times are milliseconds on any one clock.
#[derive(Clone, Debug)]
pub struct Stage<'a, S> {
    /// Never empty.
    entries: &'a [Entry<S>],
    mode: Mode,
    selected: Run,
    cue: Option<Run>,
    pinned: Option<Run>,
}

impl<'a, S> Stage<'a, S> {
    /// Starts the first scene, in manual mode. An empty registry does not compile.
    pub const fn new<const N: usize>(entries: &'a [Entry<S>; N], now_ms: u64) -> Self {
        const { assert!(N > 0, "a stage needs a scene") };
        let selected = Run { index: 0, since_ms: now_ms };
        Self { entries, mode: Mode::Manual, selected, cue: None, pinned: None }
    }

    /// What is on at `now_ms`.
    pub fn showing(&self, now_ms: u64) -> Showing<'a, S> {
        let cue = self.cue.filter(|cue| {
            now_ms.checked_sub(cue.since_ms).is_some_and(|played| played < self.loop_ms(cue.index))
        });
        let run = self.pinned.or(cue).unwrap_or_else(|| self.scheduled(now_ms));
        let at_ms = (now_ms.saturating_sub(run.since_ms) % self.loop_ms(run.index)) as u32;
        Showing { entry: &self.entries[run.index], at_ms }
    }

    /// The mode in force.
    pub const fn mode(&self) -> Mode {
        self.mode
    }

    /// Changes the mode. The scene that is playing carries on, and its current loop counts as its first.
    pub fn set_mode(&mut self, mode: Mode, now_ms: u64) {
        let Run { index, since_ms } = self.scheduled(now_ms);
        let phase_ms = now_ms.saturating_sub(since_ms) % self.loop_ms(index);
        (self.selected, self.mode) = (Run { index, since_ms: now_ms - phase_ms }, mode);
    }

    /// Starts the next scene, manual-only or not, in manual mode. The last is followed by the first.
    pub fn tap(&mut self, now_ms: u64) {
        let index = (self.scheduled(now_ms).index + 1) % self.entries.len();
        (self.selected, self.mode) = (Run { index, since_ms: now_ms }, Mode::Manual);
    }

    /// Starts a scene, in manual mode.
    ///
    /// # Errors
    ///
    /// If there is no such scene. Nothing changes.
    pub fn select<'n>(&mut self, name: &'n str, now_ms: u64) -> Result<(), UnknownScene<'n>> {
        (self.selected, self.mode) = (self.start(name, now_ms)?, Mode::Manual);
        Ok(())
    }

    /// Plays a scene once, in place of any earlier cue. The mode's clock runs on underneath, so the stage
    /// comes back to where it would have been.
    ///
    /// # Errors
    ///
    /// If there is no such scene. Nothing changes.
    pub fn cue<'n>(&mut self, name: &'n str, now_ms: u64) -> Result<(), UnknownScene<'n>> {
        self.cue = Some(self.start(name, now_ms)?);
        Ok(())
    }

    /// Ends a cue early.
    pub const fn clear_cue(&mut self) {
        self.cue = None;
    }

    /// Repeats a scene whatever else is asked for, until [`unpin`](Self::unpin). It is for testing a device.
    ///
    /// # Errors
    ///
    /// If there is no such scene. Nothing changes.
    pub fn pin<'n>(&mut self, name: &'n str, now_ms: u64) -> Result<(), UnknownScene<'n>> {
        self.pinned = Some(self.start(name, now_ms)?);
        Ok(())
    }

    /// Hands the stage back to cues and the mode.
    pub const fn unpin(&mut self) {
        self.pinned = None;
    }

    fn start<'n>(&self, name: &'n str, since_ms: u64) -> Result<Run, UnknownScene<'n>> {
        let index = self.entries.iter().position(|entry| entry.name == name).ok_or(UnknownScene(name))?;
        Ok(Run { index, since_ms })
    }

    fn loop_ms(&self, index: usize) -> u64 {
        self.entries[index].duration_ms.into()
    }

    /// What the mode alone would show.
    fn scheduled(&self, now_ms: u64) -> Run {
        let dwell_ms = match self.mode {
            Mode::Manual => return self.selected,
            Mode::Ambient { dwell_ms } => u64::from(dwell_ms.max(1)),
            Mode::Demo => 1,
        };
        let in_rotation = |index: &usize| !self.entries[*index].manual_only;
        let turn_ms = |index| dwell_ms.next_multiple_of(self.loop_ms(index));
        let Run { index: first, since_ms } = self.selected;
        // A manual-only scene that was on when the rotation began only finishes its loop.
        let opening_ms = if in_rotation(&first) { turn_ms(first) } else { self.loop_ms(first) };
        let rotation = (first + 1..self.entries.len()).chain(0..=first).filter(in_rotation);
        let after_ms = now_ms.saturating_sub(since_ms).checked_sub(opening_ms);
        let Some(mut into_ms) = after_ms.and_then(|ms| ms.checked_rem(rotation.clone().map(turn_ms).sum()))
        else {
            return self.selected;
        };
        for index in rotation {
            match into_ms.checked_sub(turn_ms(index)) {
                Some(rest_ms) => into_ms = rest_ms,
                None => return Run { index, since_ms: now_ms - into_ms },
            }
        }
        self.selected
    }
}
