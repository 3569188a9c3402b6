//! How the goldens and suites differ from those at a merge base. Nothing found here fails a run.

mod changes;
mod files;
mod git;
mod loosened;
mod old_suites;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use self::git::Git;
pub(crate) use self::loosened::Loosening;
use super::Scope;
use super::groups::{self, Group};
use super::outcome::{CaseResult, Outcome, Trouble};
use crate::project::Project;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Base {
    /// As it was given.
    #[serde(rename = "ref")]
    pub name: String,
    /// The merge base.
    pub commit: String,
    pub head: String,
    /// By suite, then case.
    pub changes: Vec<Change>,
    pub loosened: Vec<Loosening>,
    /// What could not be compared.
    pub warnings: Vec<String>,
}

/// A golden that is not as it was.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Change {
    pub kind: Kind,
    /// The `suite/case` that a renamed golden was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// The file in the merge base, from the top of the repository.
    pub before: Option<String>,
    /// The file in `head`, if it is committed there as it is now.
    pub after: Option<String>,
    /// The new golden against the old one, under the default gate and with nothing ignored.
    #[serde(flatten)]
    pub result: CaseResult,
}

/// From the least to look at to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Renamed,
    Added,
    Removed,
    Changed,
}

impl Kind {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Renamed => "renamed",
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Changed => "changed",
        }
    }
}

/// `outcome`, with the comparison against `name`, or with the trouble that kept it from being made.
pub(super) fn added_to(mut outcome: Outcome, project: &Project, name: &str, scope: &Scope) -> Outcome {
    match Base::compare(project, name, scope).with_context(|| format!("--base {name}")) {
        Ok(base) => Outcome { base: Some(base), ..outcome }.grouped(),
        Err(error) => {
            outcome.troubles.push(Trouble::of_run(&error));
            outcome.summary.errors += 1;
            outcome
        }
    }
}

impl Base {
    fn compare(project: &Project, name: &str, Scope { filter, shard, .. }: &Scope) -> Result<Self> {
        let git = Git::at(project.root())?;
        let head = git.commit("HEAD").context("the repository has no commit yet")?;
        let commit = git.merge_base(name, &head)?;
        let mut warnings = Vec::new();
        let goldens = files::Goldens::read(project, &git, [&commit, &head], filter, &mut warnings)?;
        let suites = old_suites::read(project, &git, &commit, filter, &mut warnings)?;
        let (differing, kept) = changes::with_renames(goldens);
        let loosened = loosened::find(&suites, &kept);
        let own = differing.into_iter().enumerate().filter(|(at, _)| shard.is_none_or(|it| it.holds(*at)));
        let changes = changes::measure(&own.map(|(_, it)| it).collect::<Vec<_>>(), &suites);
        Ok(Self { name: name.to_owned(), commit, head, changes, loosened, warnings })
    }

    /// One from those of all the shards, which must be of one commit.
    pub(crate) fn joined(shards: Vec<Option<Self>>) -> Result<Option<Self>> {
        let mut commits: Vec<_> =
            shards.iter().flatten().map(|base| format!("{:.12}", base.commit)).collect();
        commits.dedup();
        anyhow::ensure!(commits.len() <= 1, "the shards have different bases: {}", commits.join(", "));
        let is_partial = shards.iter().any(Option::is_none);
        let mut joined = shards.into_iter().flatten().reduce(|mut all, next| {
            all.changes.extend(next.changes);
            all
        });
        if let Some(Self { changes, warnings, .. }) = &mut joined {
            warnings.extend(
                is_partial.then(|| "a shard has no base, so its share of the changes is missing".into()),
            );
            changes.sort_by_cached_key(|change| (change.result.suite.clone(), change.result.case.clone()));
        }
        Ok(joined)
    }

    /// What most needs a look comes first.
    pub(crate) fn groups(&self) -> Vec<Group<'_>> {
        groups::in_order(self.changes.iter().map(|change| (change.kind, &change.result)))
    }

    /// The position of the change that holds `result`, which is a member of one of [`Self::groups`].
    pub(crate) fn position(&self, result: &CaseResult) -> usize {
        let name = (&result.suite, &result.case);
        self.changes.partition_point(|change| (&change.result.suite, &change.result.case) < name)
    }

    pub(crate) fn change(&self, result: &CaseResult) -> &Change {
        &self.changes[self.position(result)]
    }
}
