//! Writing the goldens that a page showed.

use anyhow::{Context, Result, ensure};

use crate::project::Project;
use crate::run::Candidates;
use crate::run::accept::{Acceptance, Acceptor, GoldenNow};
use crate::run::outcome::CaseResult;

/// Writes the very files that the pictures were read from. One that is refused keeps all from being written.
/// Returns how many were written, and why the next could not be.
pub(super) fn write(
    project: &Project,
    candidates: &Candidates,
    results: &[&CaseResult],
) -> (usize, Result<()>) {
    let mut written = 0;
    let mut write_all = || {
        let mut acceptor = Acceptor::new(project, candidates)?;
        // Prepared twice, so that one file is in memory at a time.
        results.iter().try_for_each(|result| prepare(&mut acceptor, result).map(drop))?;
        for result in results {
            let acceptance = prepare(&mut acceptor, result)?;
            if acceptance.golden == GoldenNow::AsJudged {
                acceptance.write()?;
            }
            written += 1;
            if let Some(digests) = &result.candidate {
                candidates.remove(&result.suite, &result.case, digests)?;
            }
        }
        Ok(())
    };
    let ended = write_all();
    (written, ended)
}

fn prepare<'r>(acceptor: &mut Acceptor<'_>, result: &'r CaseResult) -> Result<Acceptance<'r>> {
    let digests = result.candidate.as_ref().context("it is not on offer")?;
    let acceptance = acceptor.prepare(result, digests)?;
    ensure!(
        acceptance.golden != GoldenNow::Changed,
        "{} has changed since it was checked; check again to see the new one",
        result.golden_label()
    );
    Ok(acceptance)
}
