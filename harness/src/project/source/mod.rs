//! Named frames from a bundled scene, a command, a folder or a serial log.

pub(crate) mod capture;
mod command;
pub(crate) mod folder;
mod log;
mod process;
pub(crate) mod scratch;

use anyhow::{Result, bail};
use framegate_core::files::name;

pub(crate) use self::command::Crash;
use crate::project::Project;
use crate::project::origin::{Cases, Origin};
use crate::project::suite::{Source, SourceKind};

/// Runs or reads a source. It gives at least one case, and every name is fit for `golden/`.
pub(crate) fn produce(project: &Project, source: &Source, warnings: &mut Vec<String>) -> Result<Cases> {
    let mut cases = match &source.kind {
        SourceKind::Command { words, timeout } => {
            command::cases(project, words, *timeout, source).map_err(with_checked_names)?
        }
        SourceKind::Dir(dir) => {
            let cases = folder::cases(&project.path(dir), &dir.display().to_string(), source, None)?;
            if cases.is_empty() {
                bail!("{}: the folder has no frames", dir.display());
            }
            cases
        }
        SourceKind::Log(path) => log::cases_in_file(project, path, &source.read, warnings)?,
        SourceKind::StandardInput => log::cases_on_standard_input(&source.read, warnings)?,
        SourceKind::Scene { cases, .. } => cases.clone(),
    };
    break_unfit_names(&mut cases);
    if let Some(collision) = name::case_collision(cases.keys().map(String::as_str)) {
        bail!("the cases {collision}");
    }
    Ok(cases)
}

fn break_unfit_names(cases: &mut Cases) {
    for (case, origin) in cases {
        if let Err(error) = name::check(case) {
            *origin = Origin::Broken(error.to_string());
        }
    }
}

fn with_checked_names(mut error: anyhow::Error) -> anyhow::Error {
    if let Some(crash) = error.downcast_mut::<Crash>() {
        break_unfit_names(&mut crash.frames);
    }
    error
}
