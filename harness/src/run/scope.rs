//! What a check is asked to cover.

use super::outcome::Outcome;
use super::{Filter, Shard, base};
use crate::project::Project;

pub(crate) struct Scope {
    pub filter: Filter,
    pub shard: Option<Shard>,
    /// The branch or commit whose goldens and suites the project's are compared with.
    pub base: Option<String>,
}

impl Scope {
    pub(crate) fn with_base(&self, project: &Project, outcome: Outcome) -> Outcome {
        match &self.base {
            Some(name) => base::added_to(outcome, project, name, &self.filter, self.shard),
            None => outcome,
        }
    }
}
