//! `framegate check --watch`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result};
use notify::event::{EventKind, ModifyKind};
use notify::{Event, RecursiveMode, Watcher};

use crate::project::suite::{Homes, Program, SourceKind, Suite};
use crate::project::{CASES, Project, is_product, resolved};
use crate::report::{Folder, output};
use crate::run::outcome::Status;

/// Editors and builds write several files at once; a run starts when they have been still this long.
const SETTLE: Duration = Duration::from_millis(150);

pub(super) fn run(project: &Project, reports: &Folder, check: impl Fn() -> Result<Status>) -> Result<Status> {
    let (sender, events) = mpsc::channel();
    loop {
        let watched = watched_paths(project);
        // Before the run, so that a change during it is not lost.
        let mut watcher = notify::recommended_watcher(sender.clone()).context("files cannot be watched")?;
        for (path, mode) in anchors(&watched) {
            watcher.watch(path, mode).with_context(|| format!("{} cannot be watched", path.display()))?;
        }
        if let Err(error) = check() {
            output::error(&format!("{error:#}"));
        }
        output::print("\nWatching for changes. Ctrl-C stops.\n")?;
        let reports = resolved(reports.path());
        let changed = events.iter().flatten().find_map(|event| changed_path(event, &watched, &reports));
        while events.recv_timeout(SETTLE).is_ok_and(|event| event.is_ok_and(|event| is_change(&event))) {}
        events.try_iter().for_each(drop);
        output::print(&format!("\n{} changed.\n\n", output::shown(&changed.unwrap_or_default())))?;
    }
}

/// Suites, goldens, what the sources read, the files that commands name, and each suite's `watch`.
fn watched_paths(project: &Project) -> BTreeSet<PathBuf> {
    let homes = Homes::of(project);
    let mut paths: Vec<_> = homes.folders().chain([CASES]).map(PathBuf::from).collect();
    let names = project.suite_names().unwrap_or_default();
    for suite in names.iter().filter_map(|name| Suite::load_among(project, &homes, name).ok()) {
        paths.extend(suite.watch);
        for source in suite.sources {
            match source.kind {
                SourceKind::Dir(path) | SourceKind::Log(path) => paths.push(path),
                SourceKind::Command(Program { words, .. }) => {
                    paths.extend(words.iter().map(PathBuf::from).filter(|word| project.path(word).is_file()));
                }
                SourceKind::StandardInput | SourceKind::Scene { .. } => {}
            }
        }
    }
    paths.iter().map(|path| resolved(&project.path(path))).collect()
}

/// The folders to listen to. A path's nearest existing parent is one, since editors replace files whole.
fn anchors(watched: &BTreeSet<PathBuf>) -> Vec<(&Path, RecursiveMode)> {
    let trees: Vec<&Path> = watched.iter().map(PathBuf::as_path).filter(|path| path.is_dir()).collect();
    let parents = watched.iter().filter_map(|path| path.ancestors().skip(1).find(|parent| parent.is_dir()));
    let parents: BTreeSet<&Path> =
        parents.filter(|parent| !trees.iter().any(|tree| parent.starts_with(tree))).collect();
    let parents = parents.into_iter().map(|parent| (parent, RecursiveMode::NonRecursive));
    parents.chain(trees.into_iter().map(|tree| (tree, RecursiveMode::Recursive))).collect()
}

fn is_change(event: &Event) -> bool {
    !matches!(
        event.kind,
        EventKind::Access(_)
            | EventKind::Modify(ModifyKind::Metadata(notify::event::MetadataKind::AccessTime))
    )
}

fn changed_path(event: Event, watched: &BTreeSet<PathBuf>, reports: &Path) -> Option<PathBuf> {
    let is_source = |inner: &Path| !inner.iter().any(is_product);
    let concerns =
        |path: &Path, root: &PathBuf| root.starts_with(path) || path.strip_prefix(root).is_ok_and(is_source);
    let paths = if is_change(&event) { event.paths } else { Vec::new() };
    paths
        .into_iter()
        .find(|path| !path.starts_with(reports) && watched.iter().any(|root| concerns(path, root)))
}
