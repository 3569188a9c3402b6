//! Loading the suites, running their sources and choosing the cases.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use framegate_core::files::name;

use super::{Filter, pitfalls};
use crate::project::Project;
use crate::project::golden::Store;
use crate::project::origin::{Cases, Origin};
use crate::project::source::{self, Crash};
use crate::project::suite::{Source, Suite, SuiteError};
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
    pub goldens: Cases,
    /// What each source gave, in the suite's order; `None` where it was not run or was in trouble.
    pub drawn: Vec<Option<Cases>>,
    /// What each source wrote before it crashed, by its name.
    pub salvaged: BTreeMap<String, Cases>,
    /// The selected cases, among those that are drawn or have a golden.
    pub cases: Vec<String>,
}

impl Plan {
    /// A suite or source in trouble is recorded and left out, and the others go ahead.
    pub(crate) fn make(project: &Project, filter: &Filter, sources: Sources) -> Result<Self> {
        let store = Store::of(project);
        let defined = project.suite_names()?;
        let names: Vec<String> =
            defined.iter().cloned().chain(store.suites()?).collect::<BTreeSet<_>>().into_iter().collect();
        if let Some(collision) = name::case_collision(names.iter().map(String::as_str)) {
            anyhow::bail!("the suites and folders of goldens {collision}");
        }
        let mut plan = Self { suites: Vec::new(), troubles: Vec::new(), warnings: Vec::new() };
        for name in names.iter().filter(|name| filter.may_select_in(name, &names)) {
            let suite = defined.contains(name).then(|| Suite::load(project, name)).transpose();
            match suite.map_err(Into::into).and_then(|suite| plan.draw(project, name, suite, sources)) {
                Ok(suite) => plan.suites.push(suite),
                Err(error) => plan.troubles.push(Trouble {
                    suite: Some(name.clone()),
                    line: error.downcast_ref::<SuiteError>().and_then(|mistake| mistake.line),
                    ..Trouble::of_run(&error)
                }),
            }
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

    fn draw(
        &mut self,
        project: &Project,
        name: &str,
        suite: Option<Suite>,
        wanted: Sources,
    ) -> Result<SuitePlan> {
        let goldens = Store::of(project).cases(name)?;
        let (mut drawn, mut salvaged) = (Vec::new(), BTreeMap::new());
        for source in suite.iter().flat_map(|suite| &suite.sources) {
            let is_wanted = wanted == Sources::All || (wanted == Sources::Reference && drawn.is_empty());
            let cases = is_wanted.then(|| produce(project, source, &goldens, &mut self.warnings)).transpose();
            drawn.push(cases.unwrap_or_else(|error| {
                if let Some(crash) = error.downcast_ref::<Crash>().filter(|_| wanted == Sources::All) {
                    salvaged.insert(source.name.clone(), crash.frames.clone());
                }
                let (suite, source) = (Some(name.to_owned()), Some(source.name.clone()));
                self.troubles.push(Trouble { suite, source, ..Trouble::of_run(&error) });
                None
            }));
        }
        if let (Some(suite), Some(Some(reference))) = (&suite, drawn.first()) {
            let cases: Vec<&str> = reference.keys().map(String::as_str).collect();
            suite.check_case_rules(&cases)?;
            if let Some(collision) = name::case_collision(goldens.keys().map(String::as_str).chain(cases)) {
                anyhow::bail!(
                    "golden/{name}: the goldens and cases {collision}; rename or remove the old golden"
                );
            }
        }
        let cases: BTreeSet<&String> =
            drawn.iter().flatten().chain(salvaged.values()).chain([&goldens]).flat_map(Cases::keys).collect();
        let cases: Vec<String> = cases.into_iter().cloned().collect();
        if let Some(suite) = &suite {
            let ran = suite
                .sources
                .iter()
                .zip(&drawn)
                .filter_map(|(source, cases)| Some((source, cases.as_ref()?)));
            self.warnings.extend(pitfalls::stale_sources(project, suite, ran));
        }
        self.warnings.extend(pitfalls::unportable_names(name, &cases));
        Ok(SuitePlan { name: name.to_owned(), suite, goldens, drawn, salvaged, cases })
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

/// [`source::produce`], unless the frames are the goldens themselves.
pub(super) fn produce(
    project: &Project,
    source: &Source,
    goldens: &Cases,
    warnings: &mut Vec<String>,
) -> Result<Cases> {
    let cases = source::produce(project, source, warnings)?;
    pitfalls::refuse_goldens_as_frames(project, &cases, goldens)?;
    Ok(cases)
}

impl SuitePlan {
    /// As [`Self::frames`], and with what crashed sources had drawn of `case`. Those are not missed where absent.
    pub(crate) fn frames_to_judge(&self, case: &str) -> impl Iterator<Item = (&Source, Option<&Origin>)> {
        let sources = self.suite.iter().flat_map(|suite| &suite.sources);
        sources.zip(&self.drawn).filter_map(move |(source, cases)| match cases {
            Some(cases) => Some((source, cases.get(case))),
            None => Some((source, Some(self.salvaged.get(&source.name)?.get(case)?))),
        })
    }

    /// Each source that ran, with its frame of `case` if it drew one.
    pub(crate) fn frames(&self, case: &str) -> impl Iterator<Item = (&Source, Option<&Origin>)> {
        let sources = self.suite.iter().flat_map(|suite| &suite.sources);
        sources.zip(&self.drawn).filter_map(move |(source, cases)| Some((source, cases.as_ref()?.get(case))))
    }

    pub(crate) fn reference(&self, case: &str) -> Option<&Origin> {
        self.drawn.first()?.as_ref()?.get(case)
    }

    /// Whether `case` has a golden that the reference is known not to draw.
    pub(crate) fn is_orphan(&self, case: &str) -> bool {
        let reference_ran = self.drawn.first().is_none_or(Option::is_some);
        reference_ran && self.goldens.contains_key(case) && self.reference(case).is_none()
    }
}
