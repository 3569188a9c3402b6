//! `framegate completions`.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::report::output;
use crate::run::outcome::Status;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The shell that is to read the script
    shell: Shell,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    // Not straight to standard output, where a closed pipe would be a panic.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut super::Arguments::command(), "framegate", &mut script);
    output::print_verbatim(&String::from_utf8(script)?).map(|()| Status::Passed)
}
