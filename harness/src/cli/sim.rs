//! `framegate sim`.

use anyhow::Result;

use super::output;
use crate::outcome::Status;
use crate::report::words::plain;
use crate::scene::desk_toy;
use crate::server::Server;
use crate::sim::{self, Sim};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Save cases to cases/NAME.toml, which is made if it is not there
    #[arg(long, value_name = "NAME", default_value = desk_toy::NAME)]
    suite: String,
    /// Listen on this port of 127.0.0.1 [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    sim::check_suite(&arguments.suite)?;
    let server = Server::bind(arguments.port.unwrap_or(0))?;
    output::print(&format!("The desk toy is at {}\nCtrl-C stops.\n", server.url()))?;
    let mut sim = Sim::new(&arguments.suite, |line: &str| drop(output::print(&(plain(line) + "\n"))));
    Err(server.serve(|request| sim.answer(request)))
}
