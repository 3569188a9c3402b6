//! The goldens whose files differ from those of a commit.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::sync::Arc;

use anyhow::Result;
use framegate_core::files::name;
use framegate_core::picture::ReadOptions;
use tempfile::TempDir;

use super::git::{Entry, Git, lfs_digest};
use crate::project::golden::{Store, digest};
use crate::project::origin::{Origin, StoredFile};
use crate::project::source::scratch;
use crate::project::{GOLDEN, Project};
use crate::run::Filter;

/// How many files are in memory at once.
const BATCH: usize = 256;

/// A suite's name and a case's.
pub(super) type Name = (String, String);

/// A golden in a commit or in the project.
pub(super) struct Side {
    pub name: Name,
    pub origin: Origin,
    /// From the top of the repository, where its commit holds it.
    pub path: Option<String>,
}

pub(super) struct Goldens {
    /// The old file and the new one. Their pixels may be the same.
    pub differing: Vec<[Option<Side>; 2]>,
    /// Those that are in both.
    pub kept: Vec<Name>,
}

/// A golden in the project, and the id that git would give its file.
type Present = BTreeMap<Name, (Origin, Option<String>)>;

impl Goldens {
    pub(super) fn read(
        project: &Project,
        git: &Git,
        [base, head]: [&str; 2],
        filter: &Filter,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let ((mut old, unheld), (committed, _)) = (listed(git, base)?, listed(git, head)?);
        let mut now = present(project, git)?;
        warnings.extend(
            unheld.iter().map(|path| format!("{path} is a link or a submodule, so it is not compared")),
        );
        let names: BTreeSet<Name> = old.keys().chain(now.keys()).cloned().collect();
        let (selected, _) = filter.select(&names.iter().map(|it| (&*it.0, &*it.1)).collect::<Vec<_>>());
        for (name, is_selected) in names.iter().zip(selected) {
            let label = Store::label(&name.0, &name.1);
            let is_under = |path: &String| label == *path || label.starts_with(&format!("{path}/"));
            if !is_selected || unheld.iter().any(is_under) {
                old.remove(name);
                now.remove(name);
            }
        }

        let path = |name: &Name| format!("{}{}", git.prefix, Store::label(&name.0, &name.1));
        let (mut sides, folder) = (BTreeMap::<Name, [Option<Side>; 2]>::new(), scratch::folder()?);
        for_each_other(git, &old, &now, |name, bytes| {
            let label = format!("{} at {base:.7}", Store::label(&name.0, &name.1));
            let origin = match git.through_lfs(bytes, base) {
                Ok(bytes) => stored(&folder, sides.len(), &bytes, label)?,
                Err(error) => Origin::Broken(format!("{label}: {error}")),
            };
            sides.insert(
                name.clone(),
                [Some(Side { name: name.clone(), origin, path: Some(path(name)) }), None],
            );
            Ok(())
        })?;
        let kept = now.keys().filter(|name| old.contains_key(name)).cloned().collect();
        now.retain(|name, _| sides.contains_key(name) || !old.contains_key(name));

        let mut committed: BTreeMap<_, _> =
            committed.into_iter().filter(|it| now.contains_key(&it.0)).collect();
        for_each_other(git, &committed.clone(), &now, |name, _| {
            committed.remove(name);
            Ok(())
        })?;
        for (name, (origin, _)) in now {
            let path = committed.contains_key(&name).then(|| path(&name));
            let both = sides.entry(name.clone()).or_default();
            both[1] = Some(Side { name, origin, path });
        }
        Ok(Self { differing: sides.into_values().collect(), kept })
    }
}

/// The id of each golden in `commit`, and the paths whose content it does not hold.
fn listed(git: &Git, commit: &str) -> Result<(BTreeMap<Name, String>, Vec<String>)> {
    let (mut goldens, mut unheld) = (BTreeMap::new(), Vec::new());
    for (path, entry) in git.tree(commit, &[format!("{}{GOLDEN}", git.prefix)])? {
        let path = path.strip_prefix(&git.prefix).unwrap_or(&path);
        let Entry::File(id) = entry else {
            unheld.push(path.to_owned());
            continue;
        };
        let name = path.strip_prefix(GOLDEN).and_then(|it| it.strip_prefix('/')?.strip_suffix(".png"));
        if let Some((suite, case)) =
            name.filter(|it| name::check(it).is_ok()).and_then(|it| it.split_once('/'))
        {
            goldens.insert((suite.to_owned(), case.to_owned()), id);
        }
    }
    Ok((goldens, unheld))
}

fn present(project: &Project, git: &Git) -> Result<Present> {
    let (store, mut goldens) = (Store::of(project), Vec::new());
    for suite in store.suites()? {
        let cases = store.cases(&suite)?.into_iter().filter(|(case, _)| name::check(case).is_ok());
        goldens.extend(cases.map(|(case, origin)| ((suite.clone(), case), origin)));
    }
    let files: Vec<_> = goldens.iter().filter_map(|(_, origin)| Some(&*origin.file()?.path)).collect();
    let mut ids = git.ids(&files)?.into_iter();
    let with_id = |(name, origin): (Name, Origin)| {
        let id = origin.file().and_then(|_| ids.next());
        (name, (origin, id))
    };
    Ok(goldens.into_iter().map(with_id).collect())
}

/// Gives `each` the bytes of every file of `committed` that the project does not have as it is.
fn for_each_other(
    git: &Git,
    committed: &BTreeMap<Name, String>,
    now: &Present,
    mut each: impl FnMut(&Name, Vec<u8>) -> Result<()>,
) -> Result<()> {
    let has_other_id = |(name, id): &(&Name, &String)| now.get(name).and_then(|it| it.1.as_ref()) != Some(id);
    let others: Vec<_> = committed.iter().filter(has_other_id).collect();
    for batch in others.chunks(BATCH) {
        let contents = git.contents(&batch.iter().map(|(_, id)| id.as_str()).collect::<Vec<_>>())?;
        for ((name, _), bytes) in batch.iter().zip(contents) {
            let own_digest = || Some(digest(&now.get(name)?.0.file()?.bytes().ok()?));
            if lfs_digest(&bytes).is_none_or(|pointed| own_digest().as_deref() != Some(pointed)) {
                each(name, bytes)?;
            }
        }
    }
    Ok(())
}

fn stored(folder: &Arc<TempDir>, number: usize, bytes: &[u8], label: String) -> Result<Origin> {
    let path = folder.path().join(format!("{number}.png"));
    fs::write(&path, bytes)?;
    let file = StoredFile::new(path, label, ReadOptions::default());
    Ok(Origin::File(StoredFile { _folder: Some(Arc::clone(folder)), ..file }))
}
