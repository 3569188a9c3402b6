//! Accepting reference frames as goldens.

use anyhow::{Context, Result, anyhow, bail};
use framegate_core::gate::traffic::is_of_traffic;

use super::accept::{self, Acceptor, GoldenNow};
use super::{Candidates, Filter, Pair, Plan, Sources, SuitePlan, depths, map_with_progress, plan};
use crate::project::Project;
use crate::project::golden::{Candidate, Golden, Note, Store};
use crate::project::suite::SourceKind;
use crate::run::outcome::{Outcome, Trouble, Verdict};

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub force: bool,
    pub dry_run: bool,
    pub prune: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Change {
    Added,
    Replaced,
    Removed,
    /// A golden that no case produces, and that was left.
    Orphaned,
    Unchanged,
}

/// What was done, or in a dry run would be.
#[derive(Default)]
pub(crate) struct Changes {
    /// By the golden's path from the project's root.
    pub goldens: Vec<(String, Change)>,
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
}

impl Changes {
    fn record(&mut self, suite: &str, case: &str, change: Result<Change>) {
        match change {
            Ok(change) => self.goldens.push((Store::label(suite, case), change)),
            Err(error) => self.errors.push(format!("{error:#}")),
        }
    }
}

pub(crate) fn from_sources(project: &Project, filter: &Filter, options: Options) -> Result<Changes> {
    if options.prune && !filter.is_empty() {
        bail!("--prune needs a run of every case, so it cannot go with a filter; nothing was changed");
    }
    let mut plan = Plan::make(project, filter, Sources::Reference)?;
    let store = Store::of(project);
    let mut changes = Changes {
        errors: plan.troubles.iter().map(Trouble::describe).collect(),
        warnings: plan.warnings.clone(),
        ..Changes::default()
    };
    for suite in &mut plan.suites {
        let cases: Vec<String> =
            suite.cases.iter().filter(|case| suite.reference(case).is_some()).cloned().collect();
        let needs = map_with_progress("comparing", &cases, |case| {
            let mut warnings = Vec::new();
            (need(suite, case, options, &mut warnings), warnings)
        });
        let (needs, warnings): (Vec<_>, Vec<Vec<String>>) = needs.into_iter().unzip();
        changes.warnings.extend(warnings.into_iter().flatten());
        let writes_any = needs.iter().any(|need| matches!(need, Ok(Change::Added | Change::Replaced)));
        if options.prune || options.force || (writes_any && !options.dry_run) {
            let problems = run_ports(project, suite, options);
            if options.prune { &mut changes.errors } else { &mut changes.warnings }.extend(problems);
        }
        if options.prune {
            changes.errors.extend(still_drawn(suite));
        }
        if !options.dry_run {
            store.sweep(&suite.name);
        }
        let work: Vec<_> = cases.iter().zip(needs).collect();
        let done = map_with_progress("writing", &work, |(case, need)| match need {
            Ok(change) => apply(&store, suite, case, *change, options),
            Err(error) => Err(anyhow!("{error:#}")),
        });
        for (case, change) in cases.iter().zip(done) {
            changes.record(&suite.name, case, change);
        }
    }
    let may_prune = options.prune && changes.errors.is_empty();
    if options.prune && !may_prune {
        changes.errors.push("nothing was pruned, because the run had trouble".to_owned());
    }
    for (suite, case) in plan.cases().into_iter().filter(|(suite, case)| suite.is_orphan(case)) {
        let change = match (may_prune, options.dry_run) {
            (false, _) => Ok(Change::Orphaned),
            (true, true) => Ok(Change::Removed),
            (true, false) => store.remove(&suite.name, case).map(|()| Change::Removed),
        };
        changes.record(&suite.name, case, change);
    }
    Ok(changes)
}

/// Takes off offer what is in none of `groups`, if any are given.
pub(crate) fn keep_groups(outcome: &mut Outcome, groups: &[u32]) -> Result<()> {
    for result in outcome.results.iter_mut().filter(|_| !groups.is_empty()) {
        result.candidate.take_if(|_| result.group.is_none_or(|group| !groups.contains(&group)));
    }
    let is_offered =
        |group| outcome.results.iter().any(|it| it.group == Some(group) && it.candidate.is_some());
    match groups.iter().find(|group| !is_offered(**group)) {
        Some(group) => bail!("the report has no reference frame in a group {group}; nothing was changed"),
        None => Ok(()),
    }
}

/// Accepts the very files that an earlier `check` offered. No source is run.
pub(crate) fn from_reports(
    project: &Project,
    outcome: &Outcome,
    candidates: &Candidates,
    filter: &Filter,
    options: Options,
) -> Result<Changes> {
    let names: Vec<_> =
        outcome.results.iter().map(|result| (result.suite.as_str(), result.case.as_str())).collect();
    let (selected, idle_words) = filter.select(&names);
    idle_words?;
    let (mut changes, mut acceptor) = (Changes::default(), Acceptor::new(project, candidates)?);
    if outcome.summary.errors > 0 {
        changes.errors.push("the run in this report had trouble, so it may not offer every frame".to_owned());
    }
    for (result, _) in outcome.results.iter().zip(selected).filter(|(_, selected)| *selected) {
        let Some(offer) = &result.candidate else { continue };
        let change = acceptor.prepare(result, offer).and_then(|acceptance| {
            match acceptance.golden {
                GoldenNow::AlreadyAccepted => return Ok(Change::Unchanged),
                GoldenNow::Changed if !options.force => {
                    let label = Store::label(&result.suite, &result.case);
                    bail!("{label} is not the golden that the report was made against; --force replaces it")
                }
                _ if options.dry_run => {}
                _ => acceptance.write()?,
            }
            Ok(if result.verdict == Verdict::New { Change::Added } else { Change::Replaced })
        });
        changes.record(&result.suite, &result.case, change);
    }
    Ok(changes)
}

/// What the pixels of a case call for.
fn need(plan: &SuitePlan, case: &str, options: Options, warnings: &mut Vec<String>) -> Result<Change> {
    let (Some(suite), Some(frame)) = (&plan.suite, plan.reference(case)) else {
        return Ok(Change::Unchanged);
    };
    let picture = frame.load()?;
    warnings.extend(picture.warnings().iter().map(|warning| format!("{}: {warning}", frame.label())));
    picture.refuse_fault().map_err(|fault| frame.blame(fault))?;
    let Some(stored) = plan.goldens.get(case) else { return Ok(Change::Added) };
    let readable = Golden::load(stored).and_then(|golden| {
        golden.picture.read_to_end().map_err(|error| stored.blame(error))?;
        Ok(golden)
    });
    let golden = match readable {
        Ok(golden) => golden,
        Err(_) if options.force => return Ok(Change::Replaced),
        // It may be a good golden that was not fetched, as with Git LFS.
        Err(error) => bail!("{error:#} (it was left alone; --force replaces it)"),
    };
    let settings = suite.settings(suite.reference(), case);
    let pair = Pair { golden: Some(stored.clone()), frame: Some(frame.clone()), settings };
    let compared = pair.compare(&golden.picture, &picture)?;
    let has_lost_bits = depths::loss(&golden, suite.reference(), &picture).is_some();
    let is_due = has_lost_bits
        || !compared.comparison.failures.iter().all(is_of_traffic)
        || (options.force && !compared.is_identical);
    Ok(if is_due { Change::Replaced } else { Change::Unchanged })
}

/// Ports give no golden its pixels, only the figures that are kept with it. Returns what went wrong.
fn run_ports(project: &Project, plan: &mut SuitePlan, options: Options) -> Vec<String> {
    let would_prune = options.prune && plan.cases.iter().any(|case| plan.is_orphan(case));
    let (sources, mut problems) = (plan.suite.iter().flat_map(|suite| &suite.sources), Vec::new());
    for (port, drawn) in sources.zip(&mut plan.drawn).skip(1) {
        if matches!(port.kind, SourceKind::StandardInput) && !would_prune {
            continue;
        }
        match plan::produce(project, port, &plan.goldens, &mut Vec::new()) {
            Ok(cases) => *drawn = Some(cases),
            Err(error) => problems.push(format!("{} ({}): {error:#}", plan.name, port.name)),
        }
    }
    problems
}

/// A reference that stopped early without saying so looks like one that dropped its cases. A port tells them apart.
fn still_drawn(plan: &SuitePlan) -> impl Iterator<Item = String> {
    plan.cases.iter().filter(|case| plan.is_orphan(case)).filter_map(|case| {
        let (port, _) = plan.frames(case).find(|(_, frame)| frame.is_some())?;
        let golden = Store::label(&plan.name, case);
        Some(format!("{golden} is kept: the reference no longer draws it, but the port `{}` does", port.name))
    })
}

fn apply(store: &Store, plan: &SuitePlan, case: &str, need: Change, options: Options) -> Result<Change> {
    let may_be_due = if need == Change::Unchanged { options.force } else { !options.dry_run };
    let Some(frame) = plan.reference(case).filter(|_| may_be_due) else { return Ok(need) };
    let picture = frame.load()?;
    let earlier = plan.goldens.get(case).map(Note::of).unwrap_or_default();
    let note = accept::note(plan, case, &picture, &earlier, options.force);
    if need == Change::Unchanged && !note.has_news_for(&earlier) {
        return Ok(need);
    }
    if !options.dry_run {
        let candidate = Candidate::encode(&picture, &note).with_context(|| frame.label().to_owned())?;
        store.write(&plan.name, case, &candidate)?;
    }
    Ok(if need == Change::Unchanged { Change::Replaced } else { need })
}
