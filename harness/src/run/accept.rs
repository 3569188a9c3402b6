//! Making a golden of a reference frame that an earlier `check` offered.

use anyhow::{Context, Result, bail};
use framegate_core::files::name;
use framegate_core::gate::comparison;
use framegate_core::picture::Picture;

use super::{Candidates, SuitePlan};
use crate::project::Project;
use crate::project::golden::{Baseline, Candidate, Note, Store};
use crate::project::suite::REFERENCE;
use crate::run::outcome::{CandidateDigests, CaseResult};

/// How each port that can be read stands against a golden-to-be.
pub(super) fn note(plan: &SuitePlan, case: &str, golden: &Picture) -> Note {
    let mut note = Note::default();
    for (port, frame) in plan.frames(case).filter(|(source, _)| source.name != REFERENCE) {
        let baseline = || {
            let settings = plan.suite.as_ref()?.settings(port, case);
            let (picture, mut checksum) = (frame?.load().ok()?, crc32fast::Hasher::new());
            let compared = comparison::compare_and_sum(golden, &picture, &settings, Some(&mut checksum));
            Baseline::of(&compared.ok()?, checksum.finalize())
        };
        note.ports.extend(baseline().map(|baseline| (port.name.clone(), baseline)));
    }
    note
}

/// An offer whose file is whole, and whose place among the goldens is safe to write.
pub(crate) struct Acceptance<'a> {
    pub candidate: Candidate,
    pub golden: GoldenNow,
    result: &'a CaseResult,
    store: Store,
}

/// The golden as it is, beside the one that the offer was judged against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GoldenNow {
    AsJudged,
    AlreadyAccepted,
    Changed,
}

impl<'a> Acceptance<'a> {
    /// The report may have been downloaded, so its names are checked like any others.
    pub(crate) fn prepare(
        project: &Project,
        candidates: &Candidates,
        result: &'a CaseResult,
        offer: &CandidateDigests,
    ) -> Result<Self> {
        let CaseResult { suite, case, .. } = result;
        name::check(suite)?;
        name::check(case)?;
        if !project.suite_names()?.contains(suite) {
            bail!("{}: this project has no {}", result.name(), Project::suite_label(suite));
        }
        let store = Store::of(project);
        store.refuse_case_collision(suite, case)?;
        let candidate =
            Candidate::verified(candidates.read(result, offer)?).with_context(|| result.name())?;
        let golden = match store.digest(suite, case)? {
            now if now.as_ref() == Some(&offer.sha256) => GoldenNow::AlreadyAccepted,
            now if now == offer.golden_sha256 => GoldenNow::AsJudged,
            _ => GoldenNow::Changed,
        };
        Ok(Self { candidate, golden, result, store })
    }

    pub(crate) fn write(&self) -> Result<()> {
        self.store.write(&self.result.suite, &self.result.case, &self.candidate)
    }
}
