//! Settling a merge conflict among the goldens. Neither side's picture is right: the merged code draws a third.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use framegate_core::gate::explain::counted;

use super::git::Git;
use super::update::{self, Change, Changes, Options, Reach};
use super::{Filter, Named, Plan, Sources};
use crate::project::Project;
use crate::project::suite::SourceKind;
use crate::project::suite::homes::{EXTENSION, Homes};

/// What git has not merged. Paths are from the top of the repository.
struct Unmerged {
    git: Git,
    /// The path of each, by its suite and case.
    goldens: BTreeMap<(String, String), String>,
    others: Vec<String>,
}

impl Unmerged {
    fn find(project: &Project) -> Result<Self> {
        let (git, homes) = (Git::at(project.root())?, Homes::of(project));
        let (mut goldens, mut others) = (BTreeMap::new(), Vec::new());
        for path in git.unmerged()? {
            match git.golden_at(&homes, &path) {
                Some(name) => drop(goldens.insert(name, path)),
                // Two projects in one repository must not wait for each other's goldens.
                None if !path.starts_with(&git.prefix) && path.ends_with(EXTENSION) => {}
                None => others.push(path),
            }
        }
        Ok(Self { git, goldens, others })
    }
}

/// What to tell a user who has goldens in conflict.
pub(crate) fn advice(project: &Project) -> Option<String> {
    let count = Unmerged::find(project).ok()?.goldens.len();
    (count > 0).then(|| {
        format!(
            "git has a merge conflict in {}; `framegate update --conflicts` settles it",
            counted(count, "golden")
        )
    })
}

/// Draws each golden that is in conflict anew, or removes it if its case is gone, and stages that. No other golden
/// is touched. Also gives how many were settled.
pub(crate) fn settle(project: &Project, options: Options) -> Result<(Changes, usize)> {
    let Unmerged { git, goldens, others } = Unmerged::find(project).context("--conflicts")?;
    if goldens.is_empty() {
        return Ok((Changes::default(), 0));
    }
    if let Some(other) = others.first() {
        let more = if others.len() > 1 { format!(" and {} more", others.len() - 1) } else { String::new() };
        bail!(
            "goldens are drawn from the merged files, so first settle and `git add` {other}{more}; nothing was changed"
        );
    }
    let mut named = Named::new();
    for (suite, case) in goldens.keys().cloned() {
        named.entry(suite).or_default().get_or_insert_default().insert(case);
    }
    let mut plan = Plan::make(project, &Filter::exactly("--conflicts", named), Sources::Reference)?;
    let prune = plan.cases().iter().any(|(suite, case)| suite.is_orphan(case));
    let mut changes =
        update::of_plan(project, &mut plan, Options { reach: Reach::Differing, prune, ..options });
    changes.warnings.extend(saved_references(&plan));

    let done: BTreeMap<&str, Change> =
        changes.goldens.iter().map(|(label, change)| (&**label, *change)).collect();
    let is_settled = |(suite, case): &(String, String)| {
        let Some(suite) = plan.suites.iter().find(|it| it.name == *suite) else {
            // Its folder went with its last file.
            return changes.errors.is_empty();
        };
        match done.get(&*suite.label(case)) {
            Some(change) => *change != Change::Orphaned,
            // There is neither a file nor a case, as under the old name of one that both sides renamed.
            None => changes.errors.is_empty(),
        }
    };
    let settled: Vec<&str> =
        goldens.iter().filter(|(name, _)| is_settled(name)).map(|(_, path)| &**path).collect();
    if !options.dry_run
        && let Err(error) = git.stage(&settled)
    {
        changes.errors.push(format!("the goldens were written, but not staged: {error:#}"));
        return Ok((changes, 0));
    }
    let count = settled.len();
    Ok((changes, count))
}

/// A warning for each reference that nothing has drawn anew.
fn saved_references(plan: &Plan) -> impl Iterator<Item = String> {
    plan.suites.iter().filter_map(|plan| match &plan.suite.as_ref()?.reference().kind {
        SourceKind::Dir(path) | SourceKind::Log(path) => Some(format!(
            "{}: the frames are those in {}; if that was made before the merge, make it again and run `framegate update`",
            plan.name,
            path.display()
        )),
        _ => None,
    })
}
