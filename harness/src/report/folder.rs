//! The folder that a run leaves its reports in.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use framegate_core::files::atomic;
use serde::Deserialize;

use super::page::{self, Gallery, Model, Supply, side_file};
use super::{junit, markdown};
use crate::project::{Project, resolved};
use crate::run::Candidates;
use crate::run::outcome::{self, Outcome};

const JSON: &str = "report.json";
const PAGE: &str = "index.html";
const PICTURES: &str = "pictures.json";
const SUMMARY: &str = "summary.md";
const JUNIT: &str = "junit.xml";
const CANDIDATES: &str = "candidates";

pub(crate) struct Folder {
    path: PathBuf,
}

impl Folder {
    pub(crate) fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    /// A folder that the user named, unless reports there would land among goldens or on the user's own pages.
    pub(crate) fn chosen(path: &Path, project: Option<&Project>) -> Result<Self> {
        if let Some(project) = project {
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
        self.candidates().clear()
    }

    /// Writes the reports of a run that has just been made.
    pub(crate) fn write(&self, outcome: &Outcome) -> Result<()> {
        self.write_with(outcome, &Supply::Run(&self.candidates()))
    }

    /// `report.json` comes last: where it is, the others are whole.
    pub(super) fn write_with(&self, outcome: &Outcome, pictures: &Supply<'_>) -> Result<()> {
        self.write_file(SUMMARY, &markdown::summary(outcome))?;
        self.write_file(JUNIT, &junit::document(outcome))?;
        let gallery = Gallery::of(outcome, pictures);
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

    /// The pictures that a shard's page had.
    pub(super) fn read_gallery(&self) -> Result<Gallery> {
        let path = self.path.join(PICTURES);
        side_file::read(&path).with_context(|| path.display().to_string())
    }

    pub(crate) fn candidates(&self) -> Candidates {
        Candidates::at(self.path.join(CANDIDATES))
    }

    fn write_file(&self, name: &str, text: &str) -> Result<()> {
        let path = self.path.join(name);
        atomic::write(&path, text.as_bytes())
            .with_context(|| format!("{} could not be written", path.display()))
    }
}
