//! A suite file: where frames come from, and how they are gated.

mod case_rules;
mod firmware;
mod parse;
mod scenes;
pub(crate) mod table;
mod tuning;
mod wiring;

use std::path::PathBuf;
use std::time::Duration;

use framegate_core::files::name;
use framegate_core::picture::ReadOptions;
use framegate_core::settings::Settings;

use self::case_rules::CaseRules;
pub(crate) use self::firmware::Firmware;
pub(crate) use self::scenes::{CaseTable, Look, SceneTable, Scenes};
use self::table::Document;
pub(crate) use self::table::SuiteError;
use self::tuning::Tuning;
use crate::project::Project;
use crate::project::origin::Cases;

/// The name of the source that goldens come from.
pub(crate) const REFERENCE: &str = "reference";

pub(crate) struct Suite {
    pub name: String,
    /// The reference, then the ports in the file's order.
    pub sources: Vec<Source>,
    /// What `check --watch` looks at besides suites, goldens and the sources' own paths.
    pub watch: Vec<PathBuf>,
    /// The path of each mask, once.
    pub masks: Vec<String>,
    /// The program that `flash` runs, and its arguments.
    pub flash: Option<Vec<String>>,
    pub firmware: Option<Firmware>,
    tuning: Tuning,
    cases: CaseRules,
    text: String,
}

pub(crate) struct Source {
    pub name: String,
    pub kind: SourceKind,
    pub read: ReadOptions,
    /// Patterns of the files in a folder that are no frames.
    pub skip: Vec<String>,
    tuning: Tuning,
}

/// Paths are as the suite gives them: relative to the project's root.
pub(crate) enum SourceKind {
    Command {
        words: Vec<String>,
        timeout: Duration,
    },
    Dir(PathBuf),
    Log(PathBuf),
    StandardInput,
    Scene {
        name: String,
        #[cfg_attr(not(feature = "bundled"), expect(dead_code, reason = "only a scene reads it"))]
        look: Look,
        cases: Cases,
    },
}

impl Suite {
    pub(crate) fn load(project: &Project, name: &str) -> Result<Self, SuiteError> {
        parse::suite(project, name)
    }

    /// The suite that `name` would be if its file held `text`.
    pub(crate) fn parse(project: &Project, name: &str, text: &str) -> Result<Self, SuiteError> {
        parse::from_text(project, name, text)
    }

    pub(crate) fn reference(&self) -> &Source {
        &self.sources[0]
    }

    /// The suite's settings, overridden by the source's and then by the case's.
    pub(crate) fn settings(&self, source: &Source, case: &str) -> Settings {
        let mut settings = Settings::default();
        for tuning in [&self.tuning, &source.tuning].into_iter().chain(self.cases.tunings(case)) {
            tuning.apply_to(&mut settings);
        }
        settings
    }

    /// Refuses a `[cases.NAME]` table that applies to nothing: its limit would silently be off.
    pub(crate) fn check_case_rules(&self, cases: &[&str]) -> Result<(), SuiteError> {
        let Some(idle) = self.cases.idle(cases) else {
            return Ok(());
        };
        let suggestion = name::did_you_mean(&idle.pattern, cases.iter().copied());
        let message = format!("`cases.{}`: no source draws such a case{suggestion}", idle.pattern);
        let file = Project::suite_label(&self.name);
        let line = Document { file: &file, text: &self.text }.line_at(idle.offset);
        Err(SuiteError::new(&file, Some(line), message))
    }
}
