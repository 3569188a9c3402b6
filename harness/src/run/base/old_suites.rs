//! The suites of a commit, beside those of the project.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use framegate_core::settings::Settings;

use crate::project::source::scratch;
use crate::project::suite::{Homes, Suite};
use crate::project::{CASES, Project};
use crate::run::Filter;
use crate::run::git::{Entry, Git};

/// By name: the old suite, and the new one unless it was removed.
pub(super) struct Suites(pub BTreeMap<String, (Suite, Option<Suite>)>);

impl Suites {
    /// The settings of every source that was or is held to a case's golden. None where they are not known.
    pub(super) fn viewers(&self, suite: &str, case: &str) -> Vec<Settings> {
        let both = self.0.get(suite).into_iter().flat_map(|(old, new)| [Some(old), new.as_ref()]).flatten();
        both.flat_map(|suite| {
            let sources = suite.sources.iter().filter(|source| case.starts_with(&source.prefix));
            sources.map(|source| suite.settings(source, case))
        })
        .collect()
    }
}

/// Where the suites of `commit` kept their goldens.
pub(super) fn homes(project: &Project, git: &Git, commit: &str) -> Result<Homes> {
    let folder = format!("{}{CASES}", git.prefix);
    let tree = git.tree(commit, std::slice::from_ref(&folder))?;
    let suites = tree.iter().filter_map(|(path, entry)| {
        let Entry::File(id) = entry else { return None };
        Some((suite_name(path.strip_prefix(&folder)?.trim_start_matches('/'))?.to_owned(), id.as_str()))
    });
    let (names, ids): (Vec<_>, Vec<_>) = suites.unzip();
    Ok(Homes::of_files(project, names.into_iter().zip(git.contents(&ids)?)))
}

/// Of a file in `cases/`.
fn suite_name(file: &str) -> Option<&str> {
    file.strip_suffix(".toml").filter(|name| !name.contains('/') && !name.starts_with('.'))
}

pub(super) fn read(
    project: &Project,
    git: &Git,
    commit: &str,
    filter: &Filter,
    warnings: &mut Vec<String>,
) -> Result<Suites> {
    let (folder, names) = (format!("{}{CASES}", git.prefix), project.suite_names()?);
    let (top, mut suites) = (scratch::folder()?, BTreeMap::new());
    let homes = Homes::of(project);
    let old_project = project.moved_to(top.path().join(&git.prefix));
    fs::create_dir_all(old_project.root())?;
    for (path, entry) in git.tree(commit, std::slice::from_ref(&folder))? {
        let file = path.strip_prefix(&folder).unwrap_or_default().trim_start_matches('/');
        let name = suite_name(file);
        let id = match entry {
            Entry::File(id) => id,
            Entry::Elsewhere if file.is_empty() || name.is_some() => {
                warnings.push(format!("{path} is a link or a submodule, so its limits are not compared"));
                continue;
            }
            Entry::Elsewhere => continue,
        };
        let Some(name) = name.filter(|name| filter.may_select_in(name, &names)) else { continue };
        // The run itself reports a mistake in the new suite.
        let Ok(new) =
            names.iter().any(|it| it == name).then(|| Suite::load_among(project, &homes, name)).transpose()
        else {
            continue;
        };
        let old = || {
            let text = String::from_utf8(git.contents(&[&id])?.concat())?;
            write_masks(project, git, commit, Suite::mask_paths(&text), top.path())?;
            anyhow::Ok(Suite::parse(&old_project, name, &text)?)
        };
        match old().with_context(|| format!("the limits of {name} at {commit:.7} are not compared")) {
            Ok(old) => drop(suites.insert(name.to_owned(), (old, new))),
            Err(error) => warnings.push(format!("{error:#}")),
        }
    }
    Ok(Suites(suites))
}

/// Puts `masks` under `top`, as `commit` has them. One that is not in git, as a build may
/// make it, is taken to have been as it is now.
fn write_masks(
    project: &Project,
    git: &Git,
    commit: &str,
    masks: BTreeSet<String>,
    top: &Path,
) -> Result<()> {
    for mask in masks {
        let Some(path) = git.path_from_top(&mask) else { continue };
        let bytes = match git.tree(commit, std::slice::from_ref(&path))?.get(&path) {
            Some(Entry::File(id)) => git.through_lfs(git.contents(&[id])?.concat(), commit),
            _ => fs::read(project.path(&mask)).map_err(Into::into),
        };
        let copy = top.join(path);
        copy.parent().map(fs::create_dir_all).transpose()?;
        fs::write(copy, bytes.context(mask)?)?;
    }
    Ok(())
}
