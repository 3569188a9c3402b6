//! Comparing the goldens and suites with those that git has at a merge base.

mod files;
mod loosened;
mod old_suites;
mod pictures;

use anyhow::{Context, Result};

use super::changes::Base;
use super::git::Git;
use super::outcome::{Outcome, Trouble};
use super::{Filter, Shard};
use crate::project::Project;

/// `outcome`, with the comparison against `name`, or with the trouble that kept it from being made.
pub(super) fn added_to(
    mut outcome: Outcome,
    project: &Project,
    name: &str,
    filter: &Filter,
    shard: Option<Shard>,
) -> Outcome {
    match compare(project, name, filter, shard).with_context(|| format!("--base {name}")) {
        Ok(base) => Outcome { base: Some(base), ..outcome }.grouped(),
        Err(error) => {
            outcome.troubles.push(Trouble::of_run(&error));
            outcome.summary.errors += 1;
            outcome
        }
    }
}

fn compare(project: &Project, name: &str, filter: &Filter, shard: Option<Shard>) -> Result<Base> {
    let git = Git::at(project.root())?;
    let head = git.commit("HEAD").context("the repository has no commit yet")?;
    let commit = git.merge_base(name, &head)?;
    let mut warnings = Vec::new();
    let goldens = files::Goldens::read(project, &git, [&commit, &head], filter, &mut warnings)?;
    let suites = old_suites::read(project, &git, &commit, filter, &mut warnings)?;
    let (differing, kept) = pictures::with_renames(goldens);
    let loosened = loosened::find(&suites, &kept);
    let own = differing.into_iter().enumerate().filter(|(at, _)| shard.is_none_or(|it| it.holds(*at)));
    let changes = pictures::measure(&own.map(|(_, it)| it).collect::<Vec<_>>(), &suites);
    Ok(Base { name: name.to_owned(), commit, head, changes, loosened, warnings })
}
