//! One part of a run that a CI matrix shares out.

use std::path::Path;
use std::process::Command;
use std::str::FromStr;
use std::{fmt, fs};

use serde::{Deserialize, Serialize};

use super::plan::Plan;
use crate::project::Project;
use crate::project::golden::digest;

/// Part `index` of `count`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub index: usize,
    pub count: usize,
}

/// A shard, and what it was a part of. Shards of one run agree in all but their index.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ShardOfPlan {
    #[serde(flatten)]
    pub shard: Shard,
    /// A digest of the names of the cases in all the shards.
    pub plan: String,
    /// `None` outside a git repository.
    #[serde(default)]
    pub commit: Option<String>,
    /// A digest of the suites, their masks and their goldens. Older shards have none.
    #[serde(default)]
    pub inputs: Option<String>,
}

impl ShardOfPlan {
    pub(super) fn new(shard: Shard, project: &Project, plan: &Plan) -> Self {
        let names: Vec<_> =
            plan.cases().iter().map(|(suite, case)| format!("{}/{case}", suite.name)).collect();
        Self {
            shard,
            plan: digest(names.join("\n").as_bytes()),
            commit: commit(project),
            inputs: Some(inputs(project, plan)),
        }
    }
}

fn commit(project: &Project) -> Option<String> {
    let git = Command::new("git").args(["rev-parse", "HEAD"]).current_dir(project.root()).output().ok();
    let of_git = git.filter(|git| git.status.success()).and_then(|git| String::from_utf8(git.stdout).ok());
    // A job's container may have no git.
    let of_ci = || ["GITHUB_SHA", "CI_COMMIT_SHA"].iter().find_map(|variable| std::env::var(variable).ok());
    of_git.or_else(of_ci).map(|commit| commit.trim().to_owned())
}

fn inputs(project: &Project, plan: &Plan) -> String {
    // A file that cannot be read is reported by the shard that needs it.
    let line = |name: &str, path: &Path| format!("{name} {}\n", digest(&fs::read(path).unwrap_or_default()));
    let mut lines = String::new();
    for suite in &plan.suites {
        let text = fs::read_to_string(project.path(Project::suite_label(&suite.name))).unwrap_or_default();
        // Git may give each system its own line endings.
        lines.extend([&suite.name, "\n", &text.replace("\r\n", "\n")]);
        for mask in suite.suite.iter().flat_map(|suite| &suite.masks) {
            lines += &line(mask, &project.path(mask));
        }
        for (case, golden) in &suite.goldens {
            if let Some(file) = golden.file() {
                lines += &line(case, &file.path);
            }
        }
    }
    digest(lines.as_bytes())
}

impl Shard {
    /// Cases are dealt out in turn, so that each shard gets its share of every suite.
    pub(crate) fn holds(self, position: usize) -> bool {
        position % self.count + 1 == self.index
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(index, count): (&str, &str)| {
            Some(Self { index: index.parse().ok()?, count: count.parse().ok()? })
        };
        let shard = text.split_once('/').and_then(parse);
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("expected I/N with I from 1 to N")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
