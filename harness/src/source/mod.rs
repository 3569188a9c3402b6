//! Named frames from a bundled scene, a command, a folder or a serial log.

mod command;
pub(crate) mod folder;
mod log;
mod origin;
mod process;
mod scratch;

use std::collections::BTreeMap;

use anyhow::{Result, bail};

pub(crate) use self::origin::{Origin, StoredFile};
use crate::name;
use crate::project::Project;
use crate::suite::{Source, SourceKind};

/// By name. No pixels are held: each is read or drawn when it is wanted.
pub(crate) type Cases = BTreeMap<String, Origin>;

/// Runs or reads a source. It gives at least one case, and every name is fit for `golden/`.
pub(crate) fn produce(project: &Project, source: &Source) -> Result<Cases> {
    let mut cases = match &source.kind {
        SourceKind::Command { words, timeout } => command::cases(project, words, *timeout, &source.read)?,
        SourceKind::Dir(dir) => {
            let cases = folder::cases(&project.path(dir), &dir.display().to_string(), &source.read, None)?;
            if cases.is_empty() {
                bail!("{}: the folder has no frames", dir.display());
            }
            cases
        }
        SourceKind::Log(path) => log::cases_in_file(project, path, &source.read)?,
        SourceKind::StandardInput => log::cases_on_standard_input(&source.read)?,
        SourceKind::Scene(scene) => {
            let scripted = source.scripts.iter().cloned().map(|(name, script)| (name, script.into_case()));
            (scene.cases)().into_iter().chain(scripted).collect()
        }
    };
    for (case, origin) in &mut cases {
        if let Err(error) = name::check(case) {
            *origin = Origin::Broken(error.to_string());
        }
    }
    if let Some(collision) = name::case_collision(cases.keys().map(String::as_str)) {
        bail!("the cases {collision}");
    }
    Ok(cases)
}
