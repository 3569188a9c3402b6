//! `framegate sim`.

use anyhow::Result;

use crate::bundled::desk_toy;
use crate::bundled::sim::Sim;
use crate::report::output;
use crate::report::words::plain;
use crate::run::outcome::Status;
use crate::web::server::Server;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Save cases to cases/NAME.toml, which is made if it is not there
    #[arg(long, value_name = "NAME", default_value = desk_toy::NAME)]
    suite: String,
    /// Listen on this port of 127.0.0.1 [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status> {
    let mut sim = Sim::new(&arguments.suite, |line: &str| drop(output::print(&(plain(line) + "\n"))))?;
    let server = Server::bind(arguments.port.unwrap_or(0))?;
    output::print(&format!("The desk toy is at {}\nCtrl-C stops.\n", server.url()))?;
    Err(server.serve(|request| sim.answer(request)))
}
