//! The folder that a run leaves its reports in.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use framegate_core::files::atomic;
use framegate_core::files::owned::{Occupant, occupant};
use serde::Deserialize;

use super::page::{self, Gallery, Model, Supply, side_file};
use super::{junit, markdown, output};
use crate::project::{Project, REPORTS, resolved};
use crate::run::outcome::{self, Outcome};
use crate::run::{Candidates, IdleFilter, Plan, Scope, Sources, check};

const JSON: &str = "report.json";
const PAGE: &str = "index.html";
const PICTURES: &str = "pictures.json";
const SUMMARY: &str = "summary.md";
const JUNIT: &str = "junit.xml";
const CANDIDATES: &str = "candidates";

/// Where the reports go when the user's own files have their names in the usual folder.
const ASIDE: &str = "framegate";
/// `report.json` is removed first and written last: where it is, the others are whole.
const FILES: [&str; 5] = [JSON, PAGE, PICTURES, SUMMARY, JUNIT];

pub(crate) struct Folder {
    path: PathBuf,
    /// The user's file that keeps the reports out of the usual folder.
    obstacle: Option<PathBuf>,
}

/// Whether `head` is the start of the file `name` as any release of framegate writes it.
fn is_report(name: &str, head: &str) -> bool {
    let head: String = head.split_whitespace().collect();
    let after_format = || Some(head.strip_prefix(r#"{"format":"#)?.trim_start_matches(char::is_numeric));
    match name {
        JSON => after_format().is_some_and(|rest| rest.starts_with(r#","summary":{"passed":"#)),
        PICTURES => after_format().is_some_and(|rest| rest.starts_with(r#","gallery":{"crops":"#)),
        PAGE => head.contains("Content-Security-Policy") && head.contains("·framegate</title>"),
        JUNIT => head.starts_with(r#"<?xmlversion="1.0"encoding="UTF-8"?><testsuitesname="framegate"tests="#),
        _ => ["✅", "❌", "⚠️"].iter().any(|mark| head.starts_with(&format!("##{mark}framegate:"))),
    }
}

impl Folder {
    fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), obstacle: None }
    }

    /// The reports in `path`, or those that were put aside there.
    pub(crate) fn to_read(path: &Path) -> Self {
        let aside = Self::at(path.join(ASIDE));
        if !Self::at(path).has(JSON) && aside.has(JSON) { aside } else { Self::at(path) }
    }

    /// The folder that the user named, or else `reports/` under `root`. Nothing is touched yet.
    pub(crate) fn to_write(named: Option<&Path>, root: &Path, project: Option<&Project>) -> Result<Self> {
        let usual = root.join(REPORTS);
        let folder = match (named, Self::at(&usual).foreign_file()) {
            (Some(path), _) => Self::at(path),
            (None, None) => Self::at(usual),
            (None, obstacle) => Self { path: usual.join(ASIDE), obstacle },
        };
        project.map(|project| project.refuse_golden_folder(&folder.path)).transpose()?;
        folder.refuse_foreign_file()?;
        Ok(folder)
    }

    /// Why the reports are not in the usual folder, if they are not.
    pub(crate) fn warning(&self) -> Option<String> {
        let [file, path] = [self.obstacle.as_ref()?, &self.path].map(|path| output::shown(path));
        Some(format!(
            "{file} was not written by framegate, so it is left alone and the reports are in {path}"
        ))
    }

    fn occupant(&self, name: &str) -> Occupant {
        occupant(&self.path.join(name), |head| is_report(name, head))
    }

    fn has(&self, name: &str) -> bool {
        self.occupant(name) == Occupant::Ours
    }

    fn foreign_file(&self) -> Option<PathBuf> {
        let file = FILES.into_iter().find(|name| self.occupant(name) == Occupant::Foreign);
        file.or_else(|| self.candidates().is_foreign().then_some(CANDIDATES)).map(|name| self.path.join(name))
    }

    fn refuse_foreign_file(&self) -> Result<()> {
        self.foreign_file().map_or(Ok(()), |file| Err(foreign(&file)))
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
        self.refuse_foreign_file()?;
        if let Some(usual) = self.obstacle.as_deref().and_then(Path::parent) {
            Self::at(usual).remove_own_files()?;
        }
        self.remove_own_files()
    }

    fn remove_own_files(&self) -> Result<()> {
        let candidates = self.candidates();
        let last =
            self.path.join(CANDIDATES).exists().then(|| self.has(JSON).then(|| self.read().ok())?).flatten();
        for path in FILES.into_iter().filter(|name| self.has(name)).map(|name| self.path.join(name)) {
            fs::remove_file(&path).with_context(|| format!("{} could not be removed", path.display()))?;
        }
        for result in last.iter().flat_map(|outcome| &outcome.results) {
            if let Some(digests) = &result.candidate {
                candidates.remove(&result.suite, &result.case, digests)?;
            }
        }
        candidates.remove_if_empty();
        Ok(())
    }

    /// Runs the gate, with these reports cleared for it. A filter that selects nothing leaves them as they were.
    /// The plan holds what the sources drew.
    pub(crate) fn check(&self, project: &Project, scope: &Scope) -> Result<(Outcome, Option<Plan>)> {
        let Scope { filter, shard, .. } = scope;
        if Plan::is_sure_of(project, filter) {
            self.clear()?;
        }
        let plan = match Plan::make(project, filter, Sources::All) {
            Err(error) if error.is::<IdleFilter>() => return Err(error),
            plan => plan,
        };
        self.clear()?;
        let outcome = check::of_plan(project, filter, plan.as_ref(), *shard, &self.candidates());
        Ok((scope.with_base(project, outcome), plan.ok()))
    }

    /// Writes the reports of a run that has just been made.
    pub(crate) fn write(&self, outcome: &Outcome) -> Result<()> {
        self.write_with(outcome, &Supply::Run(&self.candidates(), &Gallery::default())).map(drop)
    }

    /// Gives back the pictures that went into the page.
    pub(crate) fn write_with(&self, outcome: &Outcome, pictures: &Supply<'_>) -> Result<Gallery> {
        self.write_file(SUMMARY, &markdown::summary(outcome))?;
        self.write_file(JUNIT, &junit::document(outcome))?;
        let gallery = Gallery::of(outcome, pictures);
        self.write_file(PAGE, &page::document(&Model::new(outcome, &gallery, None))?)?;
        if outcome.shard.is_some() {
            self.write_file(PICTURES, &side_file::text(&gallery)?)?;
        }
        self.write_file(JSON, &(serde_json::to_string_pretty(outcome)? + "\n"))?;
        Ok(gallery)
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
        // The renderer may have put a file there since the run began.
        if self.occupant(name) == Occupant::Foreign {
            return Err(foreign(&path));
        }
        atomic::write(&path, text.as_bytes())
            .with_context(|| format!("{} could not be written", path.display()))
    }
}

fn foreign(file: &Path) -> anyhow::Error {
    anyhow!("{} is not a framegate report; move it, or give --reports another folder", output::shown(file))
}
