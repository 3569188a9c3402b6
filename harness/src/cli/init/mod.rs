//! `framegate init`.

mod workflow;

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use self::workflow::Workflow;
use crate::project::{CASES, Project, REPORTS};
use crate::report::output;
use crate::run::outcome::Status;

const SUITE: &str = include_str!("../templates/suite.toml");
const GITHUB_STEP: &str =
    "On GitHub, set the repository variable FRAMEGATE_GIT to the git URL of framegate.\n";
const NEXT_STEPS: &str = "
Next:
  framegate update    accept the frames as goldens
  framegate check     gate them
Then put your own renderer in the suite.
";

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Also write a GitHub workflow that gates pull requests, at the top of the repository
    #[arg(long)]
    github: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let here = std::env::current_dir().context("the working folder cannot be read")?;
    let existing = enclosing_project(&here);
    let root = existing.as_deref().unwrap_or(&here);
    let workflow = arguments.github.then(|| Workflow::of(root)).transpose()?;
    let step = |path: PathBuf, write: &dyn Fn(&Path) -> io::Result<&'static str>| {
        let done = write(&path).with_context(|| format!("{} could not be written", path.display()))?;
        output::print(&format!("{done} {}\n", output::shown(&path)))
    };
    if existing.is_some() {
        // One more suite would turn a green project red.
        output::print(&format!("kept the suites in {}\n", output::shown(&root.join(CASES))))?;
    } else {
        step(root.join(Project::suite_label("example")), &|path| create(path, SUITE))?;
    }
    step(root.join(".gitignore"), &ignore_reports)?;
    if let Some(Workflow { path, text, misplaced }) = workflow {
        step(path, &|path| create(path, &text))?;
        output::print(GITHUB_STEP)?;
        output::warnings(misplaced.map(|path| {
            format!("GitHub never runs {}, which is not at the top of the repository", output::shown(&path))
        }));
    }
    if existing.is_none() {
        output::print(NEXT_STEPS)?;
    }
    Ok(Status::Passed)
}

/// The root of the project with suites that `here` is in, unless a git repository starts in between.
fn enclosing_project(here: &Path) -> Option<PathBuf> {
    let project = super::project().ok().filter(Project::has_suites)?;
    let mut between = here.ancestors().take_while(|folder| *folder != project.root());
    between.all(|folder| !folder.join(".git").exists()).then(|| project.root().to_owned())
}

fn create(path: &Path, text: &str) -> io::Result<&'static str> {
    path.parent().map(fs::create_dir_all).transpose()?;
    match fs::File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok("kept"),
        file => file?.write_all(text.as_bytes()).map(|()| "created"),
    }
}

fn ignore_reports(path: &Path) -> io::Result<&'static str> {
    let rule = format!("/{REPORTS}/\n");
    let old = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return create(path, &rule),
        bytes => String::from_utf8_lossy(&bytes?).into_owned(),
    };
    if old.lines().any(|line| line.trim().trim_matches(['/', '*']) == REPORTS) {
        return Ok("kept");
    }
    let gap = if old.is_empty() || old.ends_with('\n') { "" } else { "\n" };
    write!(OpenOptions::new().append(true).open(path)?, "{gap}{rule}").map(|()| "added a rule to")
}
