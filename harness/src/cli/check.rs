//! `framegate check`.

use anyhow::Result;

use super::flags::{Base, Filters, Reports};
use super::watch;
use crate::project::Project;
use crate::report::{Folder, output};
use crate::run::outcome::{Outcome, Status};
use crate::run::{Filter, Scope, Shard, conflicts};

#[derive(clap::Args, Default)]
pub(super) struct Arguments {
    #[command(flatten)]
    filters: Filters,
    /// Gate only what did not pass last time, or everything if there is no such case
    #[arg(long, conflicts_with_all = ["words", "shard"])]
    failed: bool,
    #[command(flatten)]
    base: Base,
    /// Gate only part I of N of the cases; `framegate merge` joins the reports
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Run again whenever a suite, a golden or a watched path changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    reports: Reports,
    /// List every case and explain every failure, however many there are
    #[arg(long, short)]
    verbose: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let project = super::project()?;
    let reports = arguments.reports.folder(&project)?;
    let check = || {
        let _lock = output::lock(&project);
        let outcome = gate(arguments, &project, &reports)?;
        // What was found is shown even if it could not be stored.
        let written = reports.write(&outcome);
        let status = output::announce(&outcome, &reports, project.root(), arguments.verbose)?;
        if status != Status::Passed {
            output::warnings(conflicts::advice(&project));
        }
        written.map(|()| status)
    };
    if arguments.watch { watch::run(&project, &reports, check) } else { check() }
}

fn gate(arguments: &Arguments, project: &Project, reports: &Folder) -> Result<Outcome> {
    let check = |filter| {
        let scope = Scope { filter, shard: arguments.shard, base: arguments.base.name.clone() };
        reports.check(project, &scope).map(|(outcome, _)| outcome)
    };
    if arguments.failed {
        if let Some(named) = reports.read().ok().and_then(|last| last.unpassed()) {
            let outcome = check(Filter::exactly("--failed", named))?;
            // Those cases may be gone, as after `update --prune`.
            if !outcome.results.is_empty() || outcome.troubles.iter().any(|trouble| trouble.suite.is_some()) {
                output::print("Only what did not pass last time was checked.\n")?;
                return Ok(outcome);
            }
        }
        output::print("No case is known to have failed last time, so all are checked.\n")?;
    }
    check(arguments.filters.filter())
}
