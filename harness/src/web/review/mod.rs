//! The report page, served, with the power to accept what it shows.

mod accept;
mod rejections;

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use self::rejections::Rejections;
use crate::project::Project;
use crate::project::suite::REFERENCE;
use crate::report::page::{
    self, FAILING_ANIMATION_PIXELS, Gallery, Model, PicturesAndFiles, Session, Supply,
};
use crate::report::{Folder, output};
use crate::run::outcome::{CaseResult, Outcome, Verdict};
use crate::run::{Plan, Scope, check};
use crate::web::server::{Reply, Request};

/// When every frame is asked for: 517 of a 360×360 panel.
const WHOLE_ANIMATION_PIXELS: usize = 1 << 26;

pub(crate) struct Review<'a> {
    project: &'a Project,
    scope: &'a Scope,
    reports: &'a Folder,
    outcome: Outcome,
    /// What the sources drew, so that an accept runs none of them.
    plan: Option<Plan>,
    /// The pictures in the reports, so that an accept encodes only its own again.
    gallery: Gallery,
    revisions: Revisions,
    /// By case name.
    accepted: HashSet<String>,
    rejections: Rejections,
    /// Is told of each decision, in a line.
    tell: fn(&str),
}

/// A page says which revision it shows, so that it cannot decide on what it has not seen.
#[derive(Default)]
struct Revisions {
    /// It counts the changes to the results.
    outcome: u64,
    /// It counts those, and the rejections too.
    turn: u64,
    /// The turn at which each case was rejected, by its name.
    rejections: HashMap<String, u64>,
}

/// Results, as one revision of the page knows them.
#[derive(Deserialize)]
struct Subject {
    revision: u64,
    /// A program that leaves it out overrules any rejection.
    turn: Option<u64>,
    id: Option<usize>,
    #[serde(default)]
    ids: BTreeSet<usize>,
}

impl<'a> Review<'a> {
    /// Checks the project as `framegate check` does, reports included.
    pub(crate) fn start(
        project: &'a Project,
        scope: &'a Scope,
        reports: &'a Folder,
        tell: fn(&str),
    ) -> Result<Self> {
        let mut review = Self {
            project,
            scope,
            reports,
            outcome: Outcome::new(Vec::new(), Vec::new()),
            plan: None,
            gallery: Gallery::default(),
            revisions: Revisions::default(),
            accepted: HashSet::new(),
            rejections: Rejections::beside(reports.path()),
            tell,
        };
        review.check()?;
        review.revisions = Revisions::default();
        Ok(review)
    }

    pub(crate) fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    pub(crate) fn answer(&mut self, request: Request<'_>) -> Reply {
        let reply = match request {
            Request::Get { path: "", .. } => self.with_model(page::document).map(Reply::html),
            Request::Post { path: "pictures", body } => self.pictures(body, FAILING_ANIMATION_PIXELS),
            Request::Post { path: "all-pictures", body } => self.pictures(body, WHOLE_ANIMATION_PIXELS),
            Request::Post { path: "state", body } => Subject::of(body).map(|it| self.state_after(it.turn)),
            Request::Post { path: "accept", body } => self.accept(body).map(|()| self.state()),
            Request::Post { path: "reject", body } => self.reject(body).map(|()| self.state()),
            Request::Post { path: "check", .. } => self.check().map(|()| self.state()),
            _ => Ok(Reply::not_found()),
        };
        reply.unwrap_or_else(|error| Reply::error(409, &format!("{error:#}")))
    }

    fn pictures(&self, body: &[u8], most_pixels: usize) -> Result<Reply> {
        let results = Subject::of(body)?.results(&self.outcome, &self.revisions)?;
        Ok(Reply::json(&PicturesAndFiles::of(results[0], &self.reports.candidates(), most_pixels)))
    }

    fn accept(&mut self, body: &[u8]) -> Result<()> {
        let subject = Subject::of(body)?;
        let results = subject.offered(&self.outcome, &self.revisions)?;
        for name in results.iter().map(|result| result.name()) {
            let is_news = subject.turn.is_some_and(|seen| self.revisions.rejections.get(&name) > Some(&seen));
            ensure!(!is_news, "{name} has been rejected in another tab; accept it again to overrule that");
        }
        let plan = self.plan.as_mut().context("the check drew nothing")?;
        let (_lock, candidates) = (output::lock(self.project), self.reports.candidates());
        let (count, written) = accept::write(self.project, &candidates, &results);
        let results = &results[..count];
        if results.is_empty() {
            return written;
        }
        for name in results.iter().map(|result| result.name()) {
            (self.tell)(&format!("accepted {name}"));
            self.accepted.insert(name);
        }
        let forgotten = self.rejections.forget(results);
        self.gallery.forget(results);
        // The ports were judged against the goldens that have just gone.
        let outcome = check::again(plan, &self.outcome, results, &candidates);
        let shown = self.show(self.scope.with_base(self.project, outcome));
        written.and(forgotten.and(shown).context("the goldens were written, but the reports were not"))
    }

    fn reject(&mut self, body: &[u8]) -> Result<()> {
        let results = Subject::of(body)?.offered(&self.outcome, &self.revisions)?;
        self.rejections.add(&results)?;
        self.revisions.turn += 1;
        for name in results.iter().map(|result| result.name()) {
            (self.tell)(&format!("rejected {name}"));
            self.revisions.rejections.insert(name, self.revisions.turn);
        }
        Ok(())
    }

    fn check(&mut self) -> Result<()> {
        let _lock = output::lock(self.project);
        let (outcome, plan) = self.reports.check(self.project, self.scope)?;
        (self.plan, self.gallery) = (plan, Gallery::default());
        self.show(outcome)
    }

    /// On the page, and in the reports.
    fn show(&mut self, outcome: Outcome) -> Result<()> {
        self.outcome = outcome;
        self.revisions.turn += 1;
        self.revisions.outcome += 1;
        let pictures = Supply::Run(&self.reports.candidates(), &self.gallery);
        self.gallery = self.reports.write_with(&self.outcome, &pictures)?;
        Ok(())
    }

    fn state(&self) -> Reply {
        self.with_model(|model| Reply::json(model))
    }

    /// `null` if a page of that turn has nothing to learn.
    fn state_after(&self, turn: Option<u64>) -> Reply {
        if turn == Some(self.revisions.turn) { Reply::json(&()) } else { self.state() }
    }

    /// The served page holds crops alone, and asks for a result's pictures when it shows them.
    fn with_model<T>(&self, view: impl FnOnce(&Model<'_>) -> T) -> T {
        let mut session =
            Session { revision: self.revisions.outcome, turn: self.revisions.turn, ..Session::default() };
        for (id, result) in self.outcome.results.iter().enumerate().filter(|(_, it)| it.source == REFERENCE) {
            if result.verdict == Verdict::Pass && self.accepted.contains(&result.name()) {
                session.accepted.push(id);
            } else if self.rejections.holds(result) {
                session.rejected.push(id);
            }
        }
        let crops = Gallery::of_crops(&self.outcome, &Supply::Run(&self.reports.candidates(), &self.gallery));
        view(&Model::new(&self.outcome, &crops, Some(session)))
    }
}

impl Subject {
    fn of(body: &[u8]) -> Result<Self> {
        serde_json::from_slice(body).context("the request names no result")
    }

    /// At least one.
    fn results<'o>(&self, outcome: &'o Outcome, revisions: &Revisions) -> Result<Vec<&'o CaseResult>> {
        let is_current = self.revision == revisions.outcome;
        ensure!(
            is_current,
            "this page is out of date, as the review has moved on in another tab; look again"
        );
        let all: Vec<_> = outcome.results_and_changes().collect();
        let ids: BTreeSet<_> = self.ids.iter().chain(&self.id).collect();
        ensure!(!ids.is_empty(), "the request names no result");
        ids.into_iter()
            .map(|&id| all.get(id).copied().with_context(|| format!("there is no result {id}")))
            .collect()
    }

    fn offered<'o>(&self, outcome: &'o Outcome, revisions: &Revisions) -> Result<Vec<&'o CaseResult>> {
        let results = self.results(outcome, revisions)?;
        for result in &results {
            let why = "only a reference frame that is new or fails is";
            ensure!(result.candidate.is_some(), "{} is not on offer; {why}", result.title());
        }
        Ok(results)
    }
}
