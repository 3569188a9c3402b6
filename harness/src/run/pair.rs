//! The two sides of a result.

use std::sync::Arc;

use anyhow::{Result, anyhow};

use crate::comparison::{self, Compared, Uncompared};
use crate::outcome::{CaseResult, Verdict};
use crate::picture::Picture;
use crate::report::page::{Evidence, Glimpse};
use crate::settings::Settings;
use crate::source::Origin;

/// Enough to read a result's pictures again, so that a run holds only those it is working on.
#[derive(Clone)]
pub(crate) struct Pair {
    pub golden: Option<Origin>,
    pub frame: Option<Origin>,
    pub settings: Settings,
}

impl Pair {
    /// Compares the pictures that were loaded from the two sides; an error names the file at fault.
    pub(crate) fn compare(&self, golden: &Picture, picture: &Picture) -> Result<Compared> {
        self.compare_and_sum(golden, picture, None)
    }

    /// [`Self::compare`], which also gives `checksum` all the pixels of `picture`.
    pub(crate) fn compare_and_sum(
        &self,
        golden: &Picture,
        picture: &Picture,
        checksum: Option<&mut crc32fast::Hasher>,
    ) -> Result<Compared> {
        comparison::compare_and_sum(golden, picture, &self.settings, checksum).map_err(|why| {
            match (why, &self.golden, &self.frame) {
                (Uncompared::Reference(error), Some(origin), _)
                | (Uncompared::Frame(error), _, Some(origin)) => origin.blame(error),
                (why, ..) => anyhow!(why),
            }
        })
    }

    /// A result with all that the reports show.
    pub(crate) fn full_result(&self, compared: Compared, pictures: [&Picture; 2]) -> CaseResult {
        let evidence = Some(Evidence::Fresh(Arc::new(Glimpse::of(&compared))));
        CaseResult { evidence, ..self.result(compared.with_rgb565(&self.settings), pictures) }
    }

    pub(crate) fn result(&self, compared: Compared, pictures: [&Picture; 2]) -> CaseResult {
        let comparison = compared.with_hints(pictures, &self.settings).comparison;
        let verdict = if comparison.failures.is_empty() { Verdict::Pass } else { Verdict::Fail };
        let warnings = [&self.golden, &self.frame].into_iter().zip(pictures).flat_map(|(origin, picture)| {
            let label = origin.as_ref().map_or("", Origin::label);
            picture.warnings().iter().map(move |warning| format!("{label}: {warning}"))
        });
        CaseResult { comparison, warnings: warnings.collect(), ..CaseResult::new(verdict, &self.settings) }
    }
}
