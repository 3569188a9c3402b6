//! The suites of a commit, beside those of the project.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use framegate_core::settings::Settings;
use toml::de::{DeTable, DeValue};

use super::git::{Entry, Git};
use crate::project::source::scratch;
use crate::project::suite::Suite;
use crate::project::{CASES, Project};
use crate::run::Filter;

/// By name: the old suite, and the new one unless it was removed.
pub(super) struct Suites(pub BTreeMap<String, (Suite, Option<Suite>)>);

impl Suites {
    /// The settings of every source that was or is held to a case's golden. None where they are not known.
    pub(super) fn viewers(&self, suite: &str, case: &str) -> Vec<Settings> {
        let both = self.0.get(suite).into_iter().flat_map(|(old, new)| [Some(old), new.as_ref()]).flatten();
        both.flat_map(|suite| suite.sources.iter().map(|source| suite.settings(source, case))).collect()
    }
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
    let old_project = project.moved_to(top.path().join(&git.prefix));
    fs::create_dir_all(old_project.root())?;
    for (path, entry) in git.tree(commit, std::slice::from_ref(&folder))? {
        let file = path.strip_prefix(&folder).unwrap_or_default().trim_start_matches('/');
        let name = file.strip_suffix(".toml").filter(|name| !name.contains('/') && !name.starts_with('.'));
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
        let Ok(new) = names.iter().any(|it| it == name).then(|| Suite::load(project, name)).transpose()
        else {
            continue;
        };
        let old = || {
            let text = String::from_utf8(git.contents(&[&id])?.concat())?;
            write_masks(project, git, commit, &text, top.path())?;
            anyhow::Ok(Suite::parse(&old_project, name, &text)?)
        };
        match old().with_context(|| format!("the limits of {name} at {commit:.7} are not compared")) {
            Ok(old) => drop(suites.insert(name.to_owned(), (old, new))),
            Err(error) => warnings.push(format!("{error:#}")),
        }
    }
    Ok(Suites(suites))
}

/// Puts the masks that a suite names under `top`, as `commit` has them. One that is not in git, as a build may
/// make it, is taken to have been as it is now.
fn write_masks(project: &Project, git: &Git, commit: &str, suite: &str, top: &Path) -> Result<()> {
    let mut masks = Vec::new();
    if let Ok(table) = DeTable::parse(suite.trim_start_matches('\u{feff}')) {
        find_masks(table.get_ref(), &mut masks);
    }
    masks.sort();
    masks.dedup();
    for mask in masks {
        let Some(path) = inside(&git.prefix, &mask) else { continue };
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

fn find_masks(table: &DeTable<'_>, masks: &mut Vec<String>) {
    for (key, value) in table {
        match value.get_ref() {
            DeValue::String(path) if key.get_ref() == "mask" => masks.push(path.to_string()),
            DeValue::Table(inner) => find_masks(inner, masks),
            _ => {}
        }
    }
}

/// `path` from the top of the repository, unless it leads out.
fn inside(prefix: &str, path: &str) -> Option<String> {
    use std::path::Component::{CurDir, Normal, ParentDir};
    let (whole, mut parts) = (Path::new(prefix).join(path), Vec::new());
    for step in whole.components() {
        match step {
            Normal(part) => parts.push(part.to_str()?),
            ParentDir => drop(parts.pop()?),
            CurDir => {}
            _ => return None,
        }
    }
    (!parts.is_empty()).then(|| parts.join("/"))
}

#[cfg(test)]
mod tests {
    use super::inside;

    #[test]
    fn a_mask_is_copied_only_to_a_place_inside_the_repository() {
        assert_eq!(inside("ui/", "./../art/m.png").as_deref(), Some("art/m.png"));
        for path in ["../../m.png", "/m.png", ".."] {
            assert_eq!(inside("ui/", path), None, "{path}");
        }
    }
}
