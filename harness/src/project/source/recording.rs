//! What a command prints, kept as a serial log.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use framegate_core::serial_log::Ending;

/// A monitor that never ends must not fill the disk.
const MAX_BYTES: usize = 1 << 30;

/// Clones are the same recording.
#[derive(Clone)]
pub(super) struct Recording(Arc<Mutex<State>>);

struct State {
    file: File,
    bytes: usize,
    ending: Ending,
    /// Once no more is taken: whether the log said that it was done.
    over: Option<io::Result<bool>>,
}

impl Recording {
    pub(super) fn new() -> io::Result<Self> {
        let state = State { file: tempfile::tempfile()?, bytes: 0, ending: Ending::default(), over: None };
        Ok(Self(Arc::new(Mutex::new(state))))
    }

    pub(super) fn take(&self, printed: &[u8]) {
        let mut state = self.state();
        if state.over.is_some() {
            return;
        }
        let end = state.ending.find(printed);
        state.bytes += printed.len();
        state.over = match state.file.write_all(&printed[..end.unwrap_or(printed.len())]) {
            Err(error) => Some(Err(error)),
            Ok(()) if state.bytes > MAX_BYTES => {
                Some(Err(io::Error::other(format!("it is over the limit of {MAX_BYTES} bytes"))))
            }
            Ok(()) => end.map(|_| Ok(true)),
        };
    }

    pub(super) fn is_over(&self) -> bool {
        self.state().over.is_some()
    }

    /// The log, and whether it said that it was done.
    pub(super) fn finish(&self) -> io::Result<(File, bool)> {
        let mut state = self.state();
        let is_done = state.over.replace(Ok(false)).unwrap_or(Ok(false))?;
        state.file.rewind()?;
        Ok((state.file.try_clone()?, is_done))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
