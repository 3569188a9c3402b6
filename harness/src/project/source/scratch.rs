//! Temporary folders, and tidying up when framegate is interrupted.

use std::fs::{self, File};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::process;

/// What a shell reports for a program that was interrupted.
const INTERRUPTED: i32 = 130;

/// The id of the process and some random letters follow it.
const PREFIX: &str = "framegate-scratch-";

/// A folder in use, and the lock that tells other runs so.
type Live = (Weak<TempDir>, Option<File>);

/// A fresh folder that lasts as long as its last holder, or until an interrupt.
pub(crate) fn folder() -> Result<Arc<TempDir>> {
    static FIRST: Once = Once::new();
    FIRST.call_once(|| {
        drop(ctrlc::set_handler(on_interrupt));
        clear_stale();
    });
    let folder = tempfile::Builder::new().prefix(&format!("{PREFIX}{}-", std::process::id())).tempdir();
    let folder = Arc::new(folder.context("no temporary folder could be made for the frames")?);
    let mut live = live();
    live.retain(|(other, _)| other.strong_count() > 0);
    live.push((Arc::downgrade(&folder), locked(folder.path())));
    Ok(folder)
}

fn live() -> MutexGuard<'static, Vec<Live>> {
    static LIVE: Mutex<Vec<Live>> = Mutex::new(Vec::new());
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn locked(folder: &Path) -> Option<File> {
    File::open(folder).ok().filter(|file| file.try_lock().is_ok())
}

/// Removes the folders of runs that were killed. The id covers the moment before a folder is locked, and the
/// lock covers runs in other containers, whose ids mean nothing here.
fn clear_stale() {
    for entry in fs::read_dir(std::env::temp_dir()).into_iter().flatten().flatten() {
        let owner = || entry.file_name().to_str()?.strip_prefix(PREFIX)?.split_once('-')?.0.parse().ok();
        let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
        if is_folder && owner().is_some_and(process::is_gone) && locked(&entry.path()).is_some() {
            fs::remove_dir_all(entry.path()).ok();
        }
    }
}

fn on_interrupt() {
    // Held to the end, so that the run cannot go on to report the renderer's death as its own finding.
    let _halted = process::halt();
    for folder in live().iter().filter_map(|(folder, _)| folder.upgrade()) {
        fs::remove_dir_all(folder.path()).ok();
    }
    std::process::exit(INTERRUPTED);
}
