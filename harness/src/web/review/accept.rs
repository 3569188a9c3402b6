//! Writing the golden that a page showed, or nothing.

use anyhow::{Context, Result, bail, ensure};
use framegate_core::gate::comparison::are_identical;
use framegate_core::picture::Picture;

use crate::project::Project;
use crate::project::golden::Store;
use crate::report::Folder;
use crate::run::accept::{Acceptor, GoldenNow};
use crate::run::outcome::{CandidateDigests, CaseResult};
use crate::run::{Filter, Plan, Sources};

/// `only_this` selects the result's case.
pub(super) fn write_if_unchanged(
    project: &Project,
    only_this: &Filter,
    reports: &Folder,
    result: &CaseResult,
    offer: &CandidateDigests,
) -> Result<()> {
    let name = result.name();
    // This may take a whole build, so the golden is looked at after it.
    let now = reference_now(project, only_this, result)
        .with_context(|| format!("the frame of {name} could not be fetched again"))?;
    let acceptance = Acceptor::new(project, &reports.candidates())?.prepare(result, offer)?;
    ensure!(
        are_identical(&acceptance.candidate.picture()?, &now)?,
        "the frame of {name} has changed since it was checked; check again to see the new one"
    );
    match acceptance.golden {
        GoldenNow::AsJudged => acceptance.write(),
        GoldenNow::AlreadyAccepted => Ok(()),
        GoldenNow::Changed => bail!(
            "{} has changed since it was checked; check again to see the new one",
            Store::label(&result.suite, &result.case)
        ),
    }
}

fn reference_now(project: &Project, only_this: &Filter, result: &CaseResult) -> Result<Picture> {
    let plan = Plan::make(project, only_this, Sources::Reference)?;
    if let Some(trouble) = plan.troubles.first() {
        bail!("{}", trouble.describe());
    }
    let suite = plan.suites.iter().find(|suite| suite.name == result.suite);
    suite.and_then(|suite| suite.reference(&result.case)).context("the reference no longer draws it")?.load()
}
