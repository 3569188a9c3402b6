//! Telling a file that framegate wrote from anyone else's.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

/// Every mark of ours is this near the start of its file.
const HEAD_BYTES: u64 = 4096;

/// What stands at a path that is about to be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    Nothing,
    Ours,
    /// Also a link, a folder, and whatever cannot be read.
    Foreign,
}

/// `is_ours` is given the start of the file, as text.
pub fn occupant(path: &Path, is_ours: impl FnOnce(&str) -> bool) -> Occupant {
    let mut head = Vec::new();
    let read = match path.symlink_metadata() {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Occupant::Nothing;
        }
        Ok(metadata) if metadata.is_file() => {
            File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head))
        }
        _ => return Occupant::Foreign,
    };
    if read.is_ok() && is_ours(&String::from_utf8_lossy(&head)) { Occupant::Ours } else { Occupant::Foreign }
}
