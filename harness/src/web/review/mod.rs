//! The report page, served, with the power to accept what it shows.

mod accept;

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::project::Project;
use crate::project::suite::REFERENCE;
use crate::report::page::{
    self, FAILING_ANIMATION_PIXELS, Gallery, Model, PicturesAndFiles, Session, Supply,
};
use crate::report::{Folder, output};
use crate::run::outcome::{CandidateDigests, CaseResult, Outcome, Verdict};
use crate::run::{self, Filter};
use crate::web::server::{Reply, Request};

/// When every frame is asked for: 517 of a 360×360 panel.
const WHOLE_ANIMATION_PIXELS: usize = 1 << 26;

pub(crate) struct Review<'a> {
    project: &'a Project,
    filter: &'a Filter,
    reports: &'a Folder,
    outcome: Outcome,
    revision: u64,
    /// By case name.
    decisions: HashMap<String, Decision>,
    /// Is told of each decision, in a line.
    tell: fn(&str),
}

enum Decision {
    Accepted,
    /// It lapses when another frame is on offer.
    Rejected(CandidateDigests),
}

/// A result, as one revision of the page knows it.
#[derive(Deserialize)]
struct Subject {
    revision: u64,
    id: usize,
}

/// Checks the project as `framegate check` does, reports included.
pub(crate) fn check(project: &Project, filter: &Filter, reports: &Folder) -> Result<Outcome> {
    let _lock = output::lock(project);
    let outcome = reports.check(project, filter, None)?;
    reports.write(&outcome)?;
    Ok(outcome)
}

impl<'a> Review<'a> {
    pub(crate) fn new(
        project: &'a Project,
        filter: &'a Filter,
        reports: &'a Folder,
        outcome: Outcome,
        tell: fn(&str),
    ) -> Self {
        Self { project, filter, reports, outcome, revision: 0, decisions: HashMap::new(), tell }
    }

    pub(crate) fn answer(&mut self, request: Request<'_>) -> Reply {
        let reply = match request {
            Request::Get { path: "", .. } => self.with_model(page::document).map(Reply::html),
            Request::Post { path: "pictures", body } => self.pictures(body, FAILING_ANIMATION_PIXELS),
            Request::Post { path: "all-pictures", body } => self.pictures(body, WHOLE_ANIMATION_PIXELS),
            Request::Post { path: "accept", body } => self.accept(body).map(|()| self.state()),
            Request::Post { path: "reject", body } => self.reject(body).map(|()| self.state()),
            Request::Post { path: "check", .. } => self.check_again().map(|()| self.state()),
            _ => Ok(Reply::not_found()),
        };
        reply.unwrap_or_else(|error| Reply::error(409, &format!("{error:#}")))
    }

    fn subject(&self, body: &[u8]) -> Result<&CaseResult> {
        let Subject { revision, id } = serde_json::from_slice(body).context("the request names no result")?;
        ensure!(revision == self.revision, "this page is out of date; reload it");
        self.outcome.results.get(id).with_context(|| format!("there is no result {id}"))
    }

    fn offered(&self, body: &[u8]) -> Result<(&CaseResult, &CandidateDigests)> {
        let result = self.subject(body)?;
        let offer = result.candidate.as_ref().with_context(|| {
            format!("{} is not on offer; only a reference frame that is new or fails is", result.title())
        })?;
        Ok((result, offer))
    }

    fn pictures(&self, body: &[u8], most_pixels: usize) -> Result<Reply> {
        Ok(Reply::json(&PicturesAndFiles::of(self.subject(body)?, &self.reports.candidates(), most_pixels)))
    }

    fn accept(&mut self, body: &[u8]) -> Result<()> {
        let (result, offer) = self.offered(body)?;
        let _lock = output::lock(self.project);
        let only_this = Filter::new(&[result.name()]);
        accept::write_if_unchanged(self.project, &only_this, self.reports, result, offer)?;
        let name = result.name();
        (self.tell)(&format!("accepted {name}"));
        // The ports were judged against the golden that has just gone.
        let again = run::check::run(self.project, &only_this, None, &self.reports.candidates());
        let outcome = with_case_replaced(&self.outcome, result, again);
        self.decisions.insert(name, Decision::Accepted);
        self.show(outcome);
        Ok(())
    }

    fn reject(&mut self, body: &[u8]) -> Result<()> {
        let (result, offer) = self.offered(body)?;
        (self.tell)(&format!("rejected {}; its golden is as it was", result.name()));
        self.decisions.insert(result.name(), Decision::Rejected(offer.clone()));
        Ok(())
    }

    fn check_again(&mut self) -> Result<()> {
        self.show(check(self.project, self.filter, self.reports)?);
        Ok(())
    }

    fn show(&mut self, outcome: Outcome) {
        self.outcome = outcome;
        self.revision += 1;
    }

    fn state(&self) -> Reply {
        self.with_model(|model| Reply::json(model))
    }

    /// The served page holds crops alone, and asks for a result's pictures when it shows them.
    fn with_model<T>(&self, view: impl FnOnce(&Model<'_>) -> T) -> T {
        let mut session = Session { revision: self.revision, ..Session::default() };
        for (id, result) in self.outcome.results.iter().enumerate().filter(|(_, it)| it.source == REFERENCE) {
            match self.decisions.get(&result.name()) {
                Some(Decision::Accepted) if result.verdict == Verdict::Pass => session.accepted.push(id),
                Some(Decision::Rejected(offer)) if result.candidate.as_ref() == Some(offer) => {
                    session.rejected.push(id);
                }
                _ => {}
            }
        }
        let crops = Gallery::of_crops(&self.outcome, &Supply::Run(&self.reports.candidates()));
        view(&Model::new(&self.outcome, &crops, Some(session)))
    }
}

/// `outcome`, with what `again` found of one case in place of what it knew of it.
fn with_case_replaced(outcome: &Outcome, case: &CaseResult, again: Outcome) -> Outcome {
    let is_case = |result: &CaseResult| result.suite == case.suite && result.case == case.case;
    let others = outcome.results.iter().filter(|result| !is_case(result)).cloned();
    let mut results: Vec<_> = others.chain(again.results.into_iter().filter(is_case)).collect();
    results.sort_by(|a, b| (&a.suite, &a.case).cmp(&(&b.suite, &b.case)));
    let unseen = again.troubles.into_iter().filter(|trouble| !outcome.troubles.contains(trouble));
    let troubles = outcome.troubles.iter().cloned().chain(unseen).collect();
    Outcome {
        filters: outcome.filters.clone(),
        warnings: outcome.warnings.clone(),
        ..Outcome::new(results, troubles)
    }
}
