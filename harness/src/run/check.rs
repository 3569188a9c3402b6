//! Gating every source of every selected case. Nothing here writes a golden.

use anyhow::{Result, anyhow, bail};
use framegate_core::gate::Failure;
use framegate_core::gate::traffic::is_of_traffic;
use framegate_core::picture::Picture;
use framegate_core::serial_log::Checksum;
use framegate_core::settings::{Gate, Settings};

use super::{Candidates, Filter, Pair, Plan, Shard, Sources, SuitePlan, accept, map_with_progress};
use crate::project::Project;
use crate::project::golden::{self, Candidate, Golden, Store};
use crate::project::origin::Origin;
use crate::project::suite::REFERENCE;
use crate::run::outcome::{CandidateDigests, CaseResult, Outcome, ShardOfPlan, Trouble, Verdict};

/// Runs the gate, and leaves each reference frame that could be accepted in `candidates`.
pub(crate) fn run(
    project: &Project,
    filter: &Filter,
    shard: Option<Shard>,
    candidates: &Candidates,
) -> Outcome {
    let outcome = gate_all(project, filter, shard, candidates)
        .unwrap_or_else(|error| Outcome::new(Vec::new(), vec![Trouble::of_run(&error)]));
    Outcome { filters: filter.words().to_vec(), ..outcome }
}

fn gate_all(
    project: &Project,
    filter: &Filter,
    shard: Option<Shard>,
    candidates: &Candidates,
) -> Result<Outcome> {
    let plan = Plan::make(project, filter, Sources::All)?;
    let mut cases = plan.cases();
    if cases.is_empty() && plan.troubles.is_empty() {
        bail!("there is nothing to compare");
    }
    let shard = shard.map(|shard| {
        let names: Vec<String> = cases.iter().map(|(suite, case)| format!("{}/{case}", suite.name)).collect();
        let mut positions = 0..;
        cases.retain(|_| positions.next().is_some_and(|position| shard.holds(position)));
        ShardOfPlan { shard, plan: golden::digest(names.join("\n").as_bytes()) }
    });
    let store = Store::of(project);
    let results = map_with_progress("checking", &cases, |&(suite, case)| {
        CaseCheck { suite, case, store: &store, candidates }.results()
    });
    Ok(Outcome { shard, ..Outcome::new(results.into_iter().flatten().collect(), plan.troubles.clone()) })
}

struct CaseCheck<'a> {
    suite: &'a SuitePlan,
    case: &'a str,
    store: &'a Store,
    candidates: &'a Candidates,
}

impl CaseCheck<'_> {
    fn results(&self) -> Vec<CaseResult> {
        let stored = self.suite.goldens.get(self.case);
        let named = |source: &str, pair: Pair, result| CaseResult {
            suite: self.suite.name.clone(),
            case: self.case.to_owned(),
            source: source.to_owned(),
            pair: Some(pair),
            ..result
        };
        let Some(suite) = &self.suite.suite else {
            let pair = Pair { golden: stored.cloned(), frame: None, settings: Settings::default() };
            let message = format!("there is no {}", Project::suite_label(&self.suite.name));
            let result = CaseResult::uncompared(Verdict::Missing, &pair.settings, message);
            return vec![named(REFERENCE, pair, result)];
        };
        let golden = stored.map(Golden::load);
        let is_expected =
            |source: &str| stored.is_some() && (source == REFERENCE || !self.suite.is_orphan(self.case));
        let frames = self
            .suite
            .frames(self.case)
            .filter(|(source, frame)| frame.is_some() || is_expected(&source.name));
        frames
            .map(|(source, frame)| {
                let settings = suite.settings(source, self.case);
                let pair = Pair { golden: stored.cloned(), frame: frame.cloned(), settings };
                let result = self.gate(&source.name, &pair, golden.as_ref());
                let result = result.unwrap_or_else(|error| CaseResult::error(&pair.settings, &error));
                named(&source.name, pair, result)
            })
            .collect()
    }

    fn gate(&self, source: &str, pair: &Pair, golden: Option<&Result<Golden>>) -> Result<CaseResult> {
        let golden = golden.map(Result::as_ref).transpose().map_err(|error| anyhow!("{error:#}"))?;
        let Some(frame) = &pair.frame else {
            let message = "there is a golden, but this source does not draw the case";
            return Ok(CaseResult::uncompared(Verdict::Missing, &pair.settings, message));
        };
        if let (Some(golden), Origin::Checksum { checksum, .. }) = (golden, frame) {
            return Ok(by_checksum(&golden.picture, *checksum, &pair.settings));
        }
        let picture = frame.load()?;
        let mut result = match golden {
            Some(golden) => Self::against(golden, &picture, source, pair)?,
            None if self.suite.reference(self.case).is_some() => {
                CaseResult::uncompared(Verdict::New, &pair.settings, "there is no golden yet")
            }
            None => {
                let message = "there is no golden, and the reference gave no frame to make one from";
                CaseResult::uncompared(Verdict::New, &pair.settings, message)
            }
        };
        let is_picture_wrong =
            result.verdict == Verdict::New || !result.comparison.failures.iter().all(is_of_traffic);
        if let Err(fault) = picture.refuse_fault() {
            result.message = result.message.map(|message| format!("{message}, and {fault}"));
        } else if source == REFERENCE && is_picture_wrong {
            result.candidate =
                Some(self.offer(&picture).map_err(|error| error.context(frame.label().to_owned()))?);
        }
        Ok(result)
    }

    fn against(golden: &Golden, picture: &Picture, source: &str, pair: &Pair) -> Result<CaseResult> {
        let (baseline, mut checksum) = (golden.note.ports.get(source).copied(), crc32fast::Hasher::new());
        let compared = pair.compare_and_sum(&golden.picture, picture, baseline.and(Some(&mut checksum)))?;
        let differs =
            baseline.map_or(!compared.is_identical, |baseline| baseline.checksum != checksum.finalize());
        let result = CaseResult::for_reports(pair, compared, [&golden.picture, picture]);
        Ok(CaseResult { changed: differs && result.verdict == Verdict::Pass, baseline, ..result })
    }

    fn offer(&self, picture: &Picture) -> Result<CandidateDigests> {
        let candidate = Candidate::encode(picture, &accept::note(self.suite, self.case, picture))?;
        self.candidates.keep(&self.suite.name, self.case, candidate.bytes())?;
        let golden_sha256 = self.store.digest(&self.suite.name, self.case)?;
        Ok(CandidateDigests { sha256: golden::digest(candidate.bytes()), golden_sha256 })
    }
}

/// A checksum can only say that every pixel is the golden's, whatever the gate.
fn by_checksum(golden: &Picture, checksum: Checksum, settings: &Settings) -> CaseResult {
    let settings = Settings { gate: Gate::Exact, ..settings.clone() };
    if golden.frame_count() == 1 && checksum.matches(golden.first()) {
        return CaseResult::new(Verdict::Pass, &settings);
    }
    let mut result = CaseResult::new(Verdict::Fail, &settings);
    let message = format!("the checksum ({checksum}) is not the golden's; log the whole frame to see why");
    result.comparison.failures.push(Failure::new("checksum", message));
    result
}
