//! The folder of reference frames that a run leaves, ready to become goldens.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use framegate_core::files::owned::{Occupant, occupant};
use framegate_core::files::{atomic, name, portable};
use framegate_core::picture::{png_note, read_file};

use super::outcome::{CandidateDigests, CaseResult};
use crate::project::golden;

/// Marks the folder as framegate's.
const MARKER: &str = "framegate.txt";
const MARKER_TEXT: &str = "Frames for `framegate update --from`. The next run empties this folder.\n";

pub(crate) struct Candidates {
    folder: PathBuf,
}

impl Candidates {
    pub(crate) fn at(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// Whether something that framegate did not make stands where the folder goes.
    pub(crate) fn is_foreign(&self) -> bool {
        let is_empty = || fs::read_dir(&self.folder).is_ok_and(|mut entries| entries.next().is_none());
        self.folder.is_symlink() || (self.folder.exists() && self.marker() != Occupant::Ours && !is_empty())
    }

    /// The file that `digests` describes.
    pub(crate) fn read(&self, result: &CaseResult, digests: &CandidateDigests) -> Result<Vec<u8>> {
        self.find(&result.suite, &result.case, digests).map(|(_, bytes)| bytes)
    }

    pub(crate) fn keep(&self, suite: &str, case: &str, bytes: &[u8]) -> Result<()> {
        let [path, _] = self.paths(suite, case)?;
        // A run that was killed leaves candidates that no report lists. Each has a golden's note.
        let is_leftover = |_: &str| fs::read(&path).is_ok_and(|old| old == bytes || png_note(&old).is_some());
        if self.is_behind_link(&path) || occupant(&path, is_leftover) == Occupant::Foreign {
            bail!("{} was not written by framegate, or is behind a link; move it away", path.display());
        }
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| self.mark())
            // Not flushed to the disk: a candidate is checked against its digest before it is used.
            .and_then(|()| atomic::write_unflushed(&path, bytes))
            .with_context(|| format!("{} could not be written", path.display()))
    }

    /// Removes a candidate that is still as its report describes it, and the folders that this empties.
    pub(crate) fn remove(&self, suite: &str, case: &str, digests: &CandidateDigests) -> Result<()> {
        let Ok((path, _)) = self.find(suite, case, digests) else { return Ok(()) };
        if !path.is_symlink() && !self.is_behind_link(&path) {
            fs::remove_file(&path).with_context(|| format!("{} could not be removed", path.display()))?;
            self.folders_of(&path).find(|folder| fs::remove_dir(folder).is_err());
        }
        Ok(())
    }

    /// Removes the folder if its marker is all that is left in it.
    pub(crate) fn remove_if_empty(&self) {
        if self.marker() == Occupant::Ours
            && fs::read_dir(&self.folder).is_ok_and(|entries| entries.count() == 1)
        {
            fs::remove_file(self.folder.join(MARKER)).and_then(|()| fs::remove_dir(&self.folder)).ok();
        }
    }

    fn marker(&self) -> Occupant {
        occupant(&self.folder.join(MARKER), |text| text.trim_end() == MARKER_TEXT.trim_end())
    }

    fn mark(&self) -> io::Result<()> {
        let marker = self.folder.join(MARKER);
        if marker.exists() { Ok(()) } else { atomic::write_unflushed(&marker, MARKER_TEXT.as_bytes()) }
    }

    fn find(&self, suite: &str, case: &str, digests: &CandidateDigests) -> Result<(PathBuf, Vec<u8>)> {
        let [path, older] = self.paths(suite, case)?;
        let path = if path.exists() || !older.exists() { path } else { older };
        let bytes = read_file(&path).with_context(|| path.display().to_string())?;
        let is_described = golden::digest(&bytes) == digests.sha256;
        ensure!(is_described, "{}: it is not the file that the report describes", path.display());
        Ok((path, bytes))
    }

    /// Where a candidate is written, then where older reports have it. A report may have been downloaded, so its
    /// names are checked.
    fn paths(&self, suite: &str, case: &str) -> Result<[PathBuf; 2]> {
        name::check(suite)?;
        name::check(case)?;
        let name = format!("{suite}/{case}");
        Ok([portable::safe_everywhere(&name), name].map(|name| self.folder.join(name + ".png")))
    }

    fn is_behind_link(&self, path: &Path) -> bool {
        self.folder.is_symlink() || self.folders_of(path).any(Path::is_symlink)
    }

    /// From a candidate's own folder up to its suite's.
    fn folders_of<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a Path> {
        path.ancestors().skip(1).take_while(|folder| *folder != self.folder)
    }
}
