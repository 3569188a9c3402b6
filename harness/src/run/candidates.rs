//! The folder of reference frames that a run leaves, ready to become goldens.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use framegate_core::files::name;
use walkdir::WalkDir;

use super::outcome::{CandidateDigests, CaseResult};
use crate::project::golden;

/// Marks a `candidates` folder as one that may be emptied.
const MARKER: &str = "framegate.txt";
const MARKER_TEXT: &str = "Frames for `framegate update --from`. The next run empties this folder.\n";

pub(crate) struct Candidates {
    folder: PathBuf,
}

impl Candidates {
    pub(crate) fn at(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// The file that `digests` describes. A report may have been downloaded, so its names are checked.
    pub(crate) fn read(&self, result: &CaseResult, digests: &CandidateDigests) -> Result<Vec<u8>> {
        let path = self.path(&result.suite, &result.case)?;
        let bytes = fs::read(&path).with_context(|| path.display().to_string())?;
        let is_described = golden::digest(&bytes) == digests.sha256;
        ensure!(is_described, "{}: it is not the file that the report describes", path.display());
        Ok(bytes)
    }

    pub(crate) fn keep(&self, suite: &str, case: &str, bytes: &[u8]) -> Result<()> {
        let path = self.path(suite, case)?;
        // No need to be atomic: a candidate is checked against its digest before it is used.
        let written = fs::create_dir_all(&self.folder)
            .and_then(|()| fs::write(self.folder.join(MARKER), MARKER_TEXT))
            .and_then(|()| path.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| fs::write(&path, bytes));
        written.with_context(|| format!("{} could not be written", path.display()))
    }

    pub(crate) fn clear(&self) -> Result<()> {
        let candidates = self.folder.clone();
        if candidates.is_symlink() {
            bail!("{} is a link, and frames are not written through one", candidates.display());
        }
        let marker = candidates.join(MARKER);
        if !marker.exists() && fs::read_dir(&candidates).is_ok_and(|mut entries| entries.next().is_some()) {
            bail!(
                "{} was not made by framegate; move it, or give --reports another folder",
                candidates.display()
            );
        }
        for entry in WalkDir::new(&candidates).contents_first(true).into_iter().flatten() {
            if entry.file_type().is_dir() {
                fs::remove_dir(entry.path()).ok();
            } else if entry.file_type().is_symlink()
                || entry.path().extension().is_some_and(|end| end == "png")
            {
                fs::remove_file(entry.path()).with_context(|| entry.path().display().to_string())?;
            }
        }
        if fs::read_dir(&candidates).is_ok_and(|entries| entries.count() == 1) {
            fs::remove_file(marker).and_then(|()| fs::remove_dir(candidates)).ok();
        }
        Ok(())
    }

    fn path(&self, suite: &str, case: &str) -> Result<PathBuf> {
        name::check(suite)?;
        name::check(case)?;
        Ok(self.folder.join(suite).join(format!("{case}.png")))
    }
}
