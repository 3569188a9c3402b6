//! The frames that were rejected, kept beside the reports so that they outlast the review.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use framegate_core::files::atomic;
use serde::{Deserialize, Serialize};

use crate::run::outcome::CaseResult;

const FILE: &str = "rejected.json";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: u32,
    /// By `suite/case`, what [`mark`] gave.
    rejected: BTreeMap<String, String>,
}

pub(super) struct Rejections {
    path: PathBuf,
    marks: BTreeMap<String, String>,
}

/// A rejection lapses when this changes. It is the difference where there is one, so an ignored clock may tick.
fn mark(result: &CaseResult) -> Option<&String> {
    let candidate = result.candidate.as_ref()?;
    Some(result.difference.as_ref().map_or(&candidate.sha256, |difference| &difference.sha256))
}

impl Rejections {
    pub(super) fn beside(reports: &Path) -> Self {
        let path = reports.join(FILE);
        Self { marks: read(&path).unwrap_or_default(), path }
    }

    pub(super) fn holds(&self, result: &CaseResult) -> bool {
        mark(result).is_some_and(|mark| self.marks.get(&result.name()) == Some(mark))
    }

    pub(super) fn add(&mut self, results: &[&CaseResult]) -> Result<()> {
        self.edit(|marks| marks.extend(results.iter().filter_map(|it| Some((it.name(), mark(it)?.clone())))))
    }

    pub(super) fn forget(&mut self, results: &[&CaseResult]) -> Result<()> {
        if !results.iter().any(|result| self.marks.contains_key(&result.name())) {
            return Ok(());
        }
        self.edit(|marks| results.iter().for_each(|result| drop(marks.remove(&result.name()))))
    }

    /// It reads the file again, as another review may have written it.
    fn edit(&mut self, change: impl FnOnce(&mut BTreeMap<String, String>)) -> Result<()> {
        let shown = self.path.display();
        let mut rejected = read(&self.path).with_context(|| {
            format!("{shown} is not a list of rejections that this framegate wrote; move it")
        })?;
        change(&mut rejected);
        let stored = Stored { format: FORMAT, rejected };
        atomic::write(&self.path, (serde_json::to_string_pretty(&stored)? + "\n").as_bytes())
            .with_context(|| format!("{shown} could not be written"))?;
        self.marks = stored.rejected;
        Ok(())
    }
}

fn read(path: &Path) -> Result<BTreeMap<String, String>> {
    let Ok(metadata) = path.symlink_metadata() else { return Ok(BTreeMap::new()) };
    ensure!(metadata.is_file(), "it is not a plain file");
    let Stored { format, rejected } = serde_json::from_slice(&fs::read(path)?)?;
    ensure!(format == FORMAT, "it has format {format}");
    Ok(rejected)
}
