//! `framegate check`.

use anyhow::Result;

use super::flags::{Base, Filters, Reports};
use super::watch;
use crate::report::output;
use crate::run::outcome::Status;
use crate::run::{Scope, Shard};

#[derive(clap::Args, Default)]
pub(super) struct Arguments {
    #[command(flatten)]
    filters: Filters,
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
    let scope = Scope {
        filter: arguments.filters.filter(),
        shard: arguments.shard,
        base: arguments.base.name.clone(),
    };
    let check = || {
        let _lock = output::lock(&project);
        let (outcome, _) = reports.check(&project, &scope)?;
        // What was found is shown even if it could not be stored.
        let written = reports.write(&outcome);
        let status = output::announce(&outcome, &reports, project.root(), arguments.verbose)?;
        written.map(|()| status)
    };
    if arguments.watch { watch::run(&project, &reports, check) } else { check() }
}
