//! One run at a time in a project: two would share its reports, its goldens and its renderer's build.

use std::fs::{File, TryLockError};
use std::path::Path;

use super::{CASES, Project, resolved};

/// A renderer gets its project's root in this, so that a framegate that it starts does not wait for ever.
pub(super) const HELD_VARIABLE: &str = "FRAMEGATE_PROJECT_LOCKED";

/// The project is free again when this is dropped, or the process ends in any way.
#[must_use]
pub(crate) struct Lock {
    _file: Option<File>,
}

impl Project {
    /// Waits for any other run, after calling `on_wait`. Where the system has no locks, it goes ahead.
    pub(crate) fn lock(&self, on_wait: impl FnOnce()) -> Lock {
        let root = resolved(self.root());
        if std::env::var_os(HELD_VARIABLE).is_some_and(|held| resolved(Path::new(&held)) == root) {
            return Lock { _file: None };
        }
        // A folder can be locked without writing to the project, but not on Windows or over NFS.
        let stand_in = || {
            let name = format!("framegate-{:08x}.lock", crc32fast::hash(root.as_os_str().as_encoded_bytes()));
            File::options().create(true).append(true).read(true).open(std::env::temp_dir().join(name))
        };
        let files = [File::open(self.path(CASES))].into_iter().chain(std::iter::once_with(stand_in));
        for file in files.flatten() {
            match file.try_lock() {
                Ok(()) => return Lock { _file: Some(file) },
                Err(TryLockError::WouldBlock) => {
                    on_wait();
                    return Lock { _file: file.lock().ok().map(|()| file) };
                }
                Err(TryLockError::Error(_)) => {}
            }
        }
        Lock { _file: None }
    }
}
