//! Loading the suites, running their sources and choosing the cases.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use framegate_core::files::name;

use super::{Filter, pitfalls};
use crate::project::golden::Store;
use crate::project::origin::{Cases, Origin};
use crate::project::source::{self, Crash};
use crate::project::suite::{Source, Suite, SuiteError};
use crate::project::{GOLDEN, Project};
use crate::run::outcome::Trouble;

/// Which of a suite's sources to run.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sources {
    All,
    Reference,
    None,
}

pub(crate) struct Plan {
    pub suites: Vec<SuitePlan>,
    pub troubles: Vec<Trouble>,
    pub warnings: Vec<String>,
}

pub(crate) struct SuitePlan {
    pub name: String,
    /// `None` for a folder of goldens whose suite is gone.
    pub suite: Option<Suite>,
    pub store: Store,
    pub goldens: Cases,
    /// What each source gave, in the suite's order; `None` where it was not run or was in trouble.
    pub drawn: Vec<Option<Cases>>,
    /// What each source wrote before it crashed, by its place in the suite.
    pub salvaged: BTreeMap<usize, Cases>,
    /// The selected cases, among those that are drawn or have a golden.
    pub cases: Vec<String>,
}

impl Plan {
    /// A suite or source in trouble is recorded and left out, and the others go ahead.
    pub(crate) fn make(project: &Project, filter: &Filter, sources: Sources) -> Result<Self> {
        let store = Store::of(project);
        let (defined, with_folders) = (project.suite_names()?, store.suites()?);
        let names: Vec<String> =
            defined.iter().chain(&with_folders).cloned().collect::<BTreeSet<_>>().into_iter().collect();
        if let Some(collision) = name::case_collision(names.iter().map(String::as_str)) {
            anyhow::bail!("the suites and folders of goldens {collision}");
        }
        let mut plan = Self { suites: Vec::new(), troubles: Vec::new(), warnings: Vec::new() };
        for name in names.iter().filter(|name| filter.may_select_in(name, &names)) {
            let suite =
                defined.contains(name).then(|| Suite::load_among(project, store.homes(), name)).transpose();
            let selects = |source: &Source| filter.may_select_under(name, &source.prefix, &names);
            let planned = suite.map_err(Into::into).and_then(|suite| SuitePlan::undrawn(&store, name, suite));
            match planned.and_then(|suite| plan.draw(project, suite, sources, selects)) {
                Ok(suite) => plan.suites.push(suite),
                Err(error) => plan.troubles.push(Trouble {
                    suite: Some(name.clone()),
                    line: error.downcast_ref::<SuiteError>().and_then(|mistake| mistake.line),
                    ..Trouble::of_run(&error)
                }),
            }
        }
        for name in with_folders.iter().filter(|name| filter.may_select_in(name, &names)) {
            let home = store.homes().home(name);
            plan.warnings.extend(home.is_adopted.then(|| {
                format!("{GOLDEN}/{name} is not read, since the suite's goldens are in {}", home.folder)
            }));
        }
        plan.keep_selected(filter)?;
        Ok(plan)
    }

    /// Whether each word of `filter` names a suite or selects a golden, and so is no slip. It runs nothing.
    pub(crate) fn is_sure_of(project: &Project, filter: &Filter) -> bool {
        if filter.is_empty() {
            return true;
        }
        let (store, suites) = (Store::of(project), project.suite_names().unwrap_or_default());
        let goldens: Vec<Cases> = suites.iter().map(|suite| store.cases(suite).unwrap_or_default()).collect();
        let names = suites.iter().zip(&goldens).flat_map(|(suite, cases)| {
            cases.keys().map(String::as_str).chain([""]).map(move |case| (suite.as_str(), case))
        });
        filter.select(&names.collect::<Vec<_>>()).1.is_ok()
    }

    /// Every selected case, in order.
    pub(crate) fn cases(&self) -> Vec<(&SuitePlan, &str)> {
        self.suites
            .iter()
            .flat_map(|suite| suite.cases.iter().map(move |case| (suite, case.as_str())))
            .collect()
    }

    /// `selects` says whether any selected case may be under a source's values of the matrix.
    fn draw(
        &mut self,
        project: &Project,
        mut plan: SuitePlan,
        wanted: Sources,
        selects: impl Fn(&Source) -> bool,
    ) -> Result<SuitePlan> {
        for (place, source) in plan.suite.iter().flat_map(|suite| &suite.sources).enumerate() {
            let is_wanted = wanted == Sources::All || (wanted == Sources::Reference && source.is_reference());
            let cases =
                (is_wanted && selects(source)).then(|| plan.produce(project, source, &mut self.warnings));
            plan.drawn.push(cases.transpose().unwrap_or_else(|error| {
                if let Some(crash) = error.downcast_ref::<Crash>().filter(|_| wanted == Sources::All) {
                    plan.salvaged.insert(place, crash.frames.clone());
                }
                let (suite, source) = (Some(plan.name.clone()), Some(source.name.clone()));
                self.troubles.push(Trouble { suite, source, ..Trouble::of_run(&error) });
                None
            }));
        }
        plan.check_names()?;
        let all = plan.drawn.iter().flatten().chain(plan.salvaged.values()).chain([&plan.goldens]);
        let cases: BTreeSet<&String> = all.flat_map(Cases::keys).collect();
        plan.cases = cases.into_iter().cloned().collect();
        if let Some(suite) = &plan.suite {
            let ran = plan.sources().filter_map(|(source, cases)| Some((source, cases?)));
            self.warnings.extend(pitfalls::stale_sources(project, plan.store.homes(), suite, ran));
            // Or a golden would be selected whose sources have not run.
            let skipped: Vec<_> = suite.sources.iter().filter(|source| !selects(source)).collect();
            plan.cases.retain(|case| !skipped.iter().any(|source| case.starts_with(&source.prefix)));
        }
        self.warnings.extend(pitfalls::unportable_names(&plan.name, &plan.cases));
        Ok(plan)
    }

    fn keep_selected(&mut self, filter: &Filter) -> Result<()> {
        let names: Vec<_> =
            self.cases().into_iter().map(|(suite, case)| (suite.name.as_str(), case)).collect();
        let (selected, idle_words) = filter.select(&names);
        // The cases of a suite in trouble are unknown, so a word may well have meant one of them.
        if self.troubles.is_empty() {
            idle_words?;
        }
        let mut selected = selected.into_iter();
        for suite in &mut self.suites {
            suite.cases.retain(|_| selected.next().unwrap_or_default());
        }
        Ok(())
    }
}

impl SuitePlan {
    fn undrawn(store: &Store, name: &str, suite: Option<Suite>) -> Result<Self> {
        Ok(Self {
            name: name.to_owned(),
            suite,
            store: store.clone(),
            goldens: store.cases(name)?,
            drawn: Vec::new(),
            salvaged: BTreeMap::new(),
            cases: Vec::new(),
        })
    }

    /// [`source::produce`], unless the frames are the goldens themselves.
    pub(super) fn produce(
        &self,
        project: &Project,
        source: &Source,
        warnings: &mut Vec<String>,
    ) -> Result<Cases> {
        let Some(suite) = &self.suite else { return Ok(Cases::new()) };
        let cases = source::produce(project, suite, source, warnings)?;
        pitfalls::refuse_goldens_as_frames(self.store.homes(), &cases, &self.goldens)?;
        Ok(cases)
    }

    fn check_names(&self) -> Result<()> {
        let references =
            || self.sources().filter(|(source, _)| source.is_reference()).map(|(_, cases)| cases);
        let cases: Vec<&str> = references().flatten().flat_map(Cases::keys).map(String::as_str).collect();
        let Some(suite) = self.suite.as_ref().filter(|_| !cases.is_empty()) else { return Ok(()) };
        if references().all(|cases| cases.is_some()) {
            suite.check_case_rules(&cases)?;
        }
        if let Some(collision) = name::case_collision(self.goldens.keys().map(String::as_str).chain(cases)) {
            let folder = self.store.homes().home(&self.name).folder;
            anyhow::bail!("{folder}: the goldens and cases {collision}; rename or remove the old golden");
        }
        Ok(())
    }

    /// A golden's path from the project's root.
    pub(crate) fn label(&self, case: &str) -> String {
        self.store.label(&self.name, case)
    }

    /// Each source, with what it gave.
    pub(super) fn sources(&self) -> impl Iterator<Item = (&Source, Option<&Cases>)> {
        self.suite.iter().flat_map(|suite| &suite.sources).zip(self.drawn.iter().map(Option::as_ref))
    }

    /// As [`Self::frames`], and with what crashed sources had drawn of `case`. Those are not missed where absent.
    pub(crate) fn frames_to_judge(&self, case: &str) -> impl Iterator<Item = (&Source, Option<&Origin>)> {
        let frames = self.sources().enumerate().filter_map(move |(place, (source, cases))| match cases {
            Some(cases) => frame_of(source, cases, case),
            None => Some((source, Some(self.salvaged.get(&place)?.get(case)?))),
        });
        // The golden of a value that the matrix no longer has.
        let stray = self.suite.as_ref().filter(|_| self.reference_run(case).is_none());
        frames.chain(stray.map(|suite| (suite.reference(), None)))
    }

    /// Each source that ran and that draws `case` or should, with its frame if it drew one.
    pub(crate) fn frames(&self, case: &str) -> impl Iterator<Item = (&Source, Option<&Origin>)> {
        self.sources().filter_map(move |(source, cases)| frame_of(source, cases?, case))
    }

    pub(crate) fn reference(&self, case: &str) -> Option<&Origin> {
        self.reference_run(case)?.1?.get(case)
    }

    /// Whether `case` has a golden that the reference is known not to draw.
    pub(crate) fn is_orphan(&self, case: &str) -> bool {
        let reference_ran = self.reference_run(case).is_none_or(|(_, cases)| cases.is_some());
        reference_ran && self.goldens.contains_key(case) && self.reference(case).is_none()
    }

    /// The reference with the matrix's values that `case` is named by.
    fn reference_run(&self, case: &str) -> Option<(&Source, Option<&Cases>)> {
        self.sources().find(|(source, _)| source.is_reference() && case.starts_with(&source.prefix))
    }
}

/// A frame that a port draws is judged even if its `cases` do not ask for it.
fn frame_of<'a>(
    source: &'a Source,
    cases: &'a Cases,
    case: &str,
) -> Option<(&'a Source, Option<&'a Origin>)> {
    let frame = cases.get(case);
    let is_owed = if source.is_reference() { case.starts_with(&source.prefix) } else { source.covers(case) };
    (frame.is_some() || is_owed).then_some((source, frame))
}
