//! Temporary folders, and tidying up when framegate is interrupted.

use std::fs;
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::process;

/// What a shell reports for a program that was interrupted.
const INTERRUPTED: i32 = 130;

/// A fresh folder that lasts as long as its last holder, or until an interrupt.
pub(super) fn folder() -> Result<Arc<TempDir>> {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| drop(ctrlc::set_handler(on_interrupt)));
    let folder = tempfile::Builder::new().prefix("framegate-").tempdir();
    let folder = Arc::new(folder.context("no temporary folder could be made for the frames")?);
    let mut live = live();
    live.retain(|other| other.strong_count() > 0);
    live.push(Arc::downgrade(&folder));
    Ok(folder)
}

fn live() -> MutexGuard<'static, Vec<Weak<TempDir>>> {
    static LIVE: Mutex<Vec<Weak<TempDir>>> = Mutex::new(Vec::new());
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn on_interrupt() {
    // Held to the end, so that the run cannot go on to report the renderer's death as its own finding.
    let _halted = process::halt();
    for folder in live().iter().filter_map(Weak::upgrade) {
        fs::remove_dir_all(folder.path()).ok();
    }
    std::process::exit(INTERRUPTED);
}
