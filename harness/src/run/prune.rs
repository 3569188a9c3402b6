//! Removing the goldens that no case produces.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Result, bail};
use framegate_core::frame::Size;

use super::update::{Change, Changes, Options};
use super::{Plan, SuitePlan, map_with_progress};
use crate::project::golden::{Golden, Note, Store};
use crate::project::origin::{Cases, Origin};
use crate::project::{Project, resolved};

/// Records each selected golden that has no case, and removes it if `options` say so and nothing has gone wrong.
pub(super) fn orphans(project: &Project, plan: &Plan, options: Options, changes: &mut Changes) {
    let may_prune = options.prune && changes.errors.is_empty();
    if options.prune && !may_prune {
        changes.errors.push("nothing was pruned, because the run had trouble".to_owned());
    }
    let in_use = LazyCell::new(|| files_in_use(project, plan));
    for suite in &plan.suites {
        let sizes = LazyCell::new(|| drawn_sizes(suite));
        for case in suite.cases.iter().filter(|case| suite.is_orphan(case)) {
            let remove = || {
                let golden = &suite.goldens[case];
                refuse_linked(golden, &in_use)?;
                if suite.store.homes().is_adopted(&suite.name) {
                    refuse_stranger(golden, |size| sizes.contains(&size))?;
                }
                if !options.dry_run {
                    suite.store.remove(&suite.name, case)?;
                }
                Ok(Change::Removed)
            };
            changes.record(suite.label(case), if may_prune { remove() } else { Ok(Change::Orphaned) });
        }
    }
}

/// A reference that stopped early without saying so looks like one that dropped its cases. A port tells them apart.
pub(super) fn still_drawn(plan: &SuitePlan) -> impl Iterator<Item = String> {
    plan.cases.iter().filter(|case| plan.is_orphan(case)).filter_map(|case| {
        let (port, _) = plan.frames(case).find(|(_, frame)| frame.is_some())?;
        let golden = plan.label(case);
        Some(format!("{golden} is kept: the reference no longer draws it, but the port `{}` does", port.name))
    })
}

/// The label of each golden that stays, by the file that it leads to.
fn files_in_use(project: &Project, plan: &Plan) -> BTreeMap<PathBuf, String> {
    let orphans: BTreeSet<_> = plan
        .cases()
        .into_iter()
        .filter(|(suite, case)| suite.is_orphan(case))
        .map(|(suite, case)| suite.label(case))
        .collect();
    let (store, suites) = (Store::of(project), project.suite_names().unwrap_or_default());
    let goldens = suites.iter().flat_map(|suite| store.cases(suite).unwrap_or_default().into_values());
    let staying = goldens.filter(|golden| !orphans.contains(golden.label()));
    staying
        .filter_map(|golden| Some((golden.file()?.path.canonicalize().ok()?, golden.label().to_owned())))
        .collect()
}

fn refuse_linked(golden: &Origin, in_use: &BTreeMap<PathBuf, String>) -> Result<()> {
    // A link itself can go: what it leads to stays.
    let place = golden.file().and_then(|it| Some(resolved(it.path.parent()?).join(it.path.file_name()?)));
    match place.and_then(|place| in_use.get(&place)) {
        Some(other) => bail!("{} is kept: through a link it is also {other}", golden.label()),
        None => Ok(()),
    }
}

/// An adopted folder may hold the user's other pictures, and its goldens have no note until they are replaced.
fn refuse_stranger(golden: &Origin, is_drawn: impl Fn(Size) -> bool) -> Result<()> {
    match Golden::load(golden) {
        Ok(Golden { picture, note }) if note != Note::default() || is_drawn(picture.first().size()) => Ok(()),
        _ => bail!(
            "{} is kept: framegate did not write it, and it is no picture of a size that the reference draws; remove \
             it yourself, or leave it out with the reference's `cases`",
            golden.label()
        ),
    }
}

fn drawn_sizes(plan: &SuitePlan) -> Vec<Size> {
    let references = plan.sources().filter(|(source, _)| source.is_reference());
    let frames: Vec<&Origin> = references.filter_map(|(_, cases)| cases).flat_map(Cases::values).collect();
    let sizes = map_with_progress("measuring", &frames, |frame| Some(frame.load().ok()?.first().size()));
    let mut sizes: Vec<Size> = sizes.into_iter().flatten().collect();
    sizes.dedup();
    sizes
}
