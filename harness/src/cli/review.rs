//! `framegate review`.

use anyhow::Result;

use super::flags::{Filters, Reports};
use crate::report::{output, terminal, words};
use crate::run::outcome::Status;
use crate::web::review::{self, Review};
use crate::web::server::Server;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    filters: Filters,
    /// Listen on this port of 127.0.0.1 [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    #[command(flatten)]
    reports: Reports,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let project = super::project()?;
    let (filter, reports) = (arguments.filters.filter(), arguments.reports.folder(&project)?);
    let server = Server::bind(arguments.port.unwrap_or(0))?;
    let outcome = review::check(&project, &filter, &reports)?;
    output::print_to_stderr(&terminal::problems(&outcome));
    if outcome.results.is_empty() {
        return Ok(Status::Trouble);
    }
    output::print(&format!("{}\nReview at {}\nCtrl-C stops.\n", words::tally(&outcome), server.url()))?;
    let tell = |line: &str| drop(output::print(&(words::plain(line) + "\n")));
    let mut review = Review::new(&project, &filter, &reports, outcome, tell);
    Err(server.serve(|request| review.answer(request)))
}
