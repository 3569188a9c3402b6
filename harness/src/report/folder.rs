//! The folder that a run leaves its reports in.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use walkdir::WalkDir;

use super::page::{self, Gallery, Model, side_file};
use super::{junit, markdown};
use crate::atomic;
use crate::outcome::{self, Outcome};
use crate::project::{Project, resolved};

const JSON: &str = "report.json";
const PAGE: &str = "index.html";
const PICTURES: &str = "pictures.json";
const SUMMARY: &str = "summary.md";
const JUNIT: &str = "junit.xml";
const CANDIDATES: &str = "candidates";
/// Marks a `candidates` folder as one that may be emptied.
const MARKER: &str = "framegate.txt";
const MARKER_TEXT: &str = "Frames for `framegate update --from`. The next run empties this folder.\n";

pub(crate) struct Folder {
    path: PathBuf,
}

impl Folder {
    pub(crate) fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    /// A folder that the user named, unless reports there would land among goldens or on the user's own pages.
    pub(crate) fn chosen(path: &Path) -> Result<Self> {
        if let Ok(project) = Project::find() {
            project.refuse_golden_folder(path)?;
        }
        for file in [PAGE, SUMMARY].map(|file| path.join(file)) {
            if fs::read(&file).is_ok_and(|bytes| !String::from_utf8_lossy(&bytes).contains("framegate")) {
                bail!("{} is not a framegate report; give --reports another folder", file.display());
            }
        }
        Ok(Self::at(path))
    }

    /// Whether a run that writes here would empty `path`, or put its reports among the files in it.
    pub(crate) fn overlaps(&self, path: &Path) -> bool {
        let (own, path) = (resolved(&self.path), resolved(path));
        own.starts_with(&path) || path.starts_with(own.join(CANDIDATES))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn page(&self) -> PathBuf {
        self.path.join(PAGE)
    }

    /// Removes what the last run wrote, so that a run that dies leaves no report that is not its own.
    pub(crate) fn clear(&self) -> Result<()> {
        for path in [JSON, PAGE, PICTURES, SUMMARY, JUNIT].map(|file| self.path.join(file)) {
            match fs::remove_file(&path) {
                Err(error) if error.kind() != ErrorKind::NotFound => {
                    bail!("{} could not be removed: {error}", path.display())
                }
                _ => {}
            }
        }
        let candidates = self.path.join(CANDIDATES);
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

    /// `report.json` comes last: where it is, the others are whole.
    pub(crate) fn write(&self, outcome: &Outcome) -> Result<()> {
        self.write_file(SUMMARY, &markdown::summary(outcome))?;
        self.write_file(JUNIT, &junit::document(outcome))?;
        let gallery = Gallery::of(outcome, self);
        self.write_file(PAGE, &page::document(&Model::new(outcome, &gallery, None))?)?;
        if outcome.shard.is_some() {
            self.write_file(PICTURES, &side_file::text(&gallery)?)?;
        }
        self.write_file(JSON, &(serde_json::to_string_pretty(outcome)? + "\n"))
    }

    pub(crate) fn read(&self) -> Result<Outcome> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let path = self.path.join(JSON);
        let parse = || {
            let bytes = fs::read(&path)?;
            let Versioned { format } = serde_json::from_slice(&bytes).context("not a framegate report")?;
            if format != outcome::FORMAT {
                bail!("this framegate reads report format {}, not {format}", outcome::FORMAT);
            }
            serde_json::from_slice(&bytes).context("the report is damaged")
        };
        parse().with_context(|| path.display().to_string())
    }

    /// A shard's outcome, with the pictures that its page had.
    pub(crate) fn read_with_pictures(&self) -> Result<Outcome> {
        let mut outcome = self.read()?;
        side_file::restore(&mut outcome, &self.path.join(PICTURES));
        Ok(outcome)
    }

    /// The names must have been checked.
    pub(crate) fn candidate_path(&self, suite: &str, case: &str) -> PathBuf {
        self.path.join(CANDIDATES).join(suite).join(format!("{case}.png"))
    }

    pub(crate) fn keep_candidate(&self, suite: &str, case: &str, bytes: &[u8]) -> Result<()> {
        let path = self.candidate_path(suite, case);
        // No need to be atomic: a candidate is checked against its digest before it is used.
        let folder = self.path.join(CANDIDATES);
        let written = fs::create_dir_all(&folder)
            .and_then(|()| fs::write(folder.join(MARKER), MARKER_TEXT))
            .and_then(|()| path.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| fs::write(&path, bytes));
        written.with_context(|| format!("{} could not be written", path.display()))
    }

    fn write_file(&self, name: &str, text: &str) -> Result<()> {
        let path = self.path.join(name);
        atomic::write(&path, text.as_bytes())
            .with_context(|| format!("{} could not be written", path.display()))
    }
}
