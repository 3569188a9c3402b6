//! Adding a script to a suite file. What the file holds is kept byte for byte.

use std::fs;
use std::io::ErrorKind;

use anyhow::{Context, Result, bail, ensure};
use framegate_core::files::{atomic, name};

use crate::bundled::Bundled;
use crate::bundled::desk_toy::{DEMO_CASE, NAME, Script, script};
use crate::project::suite::{SourceKind, Suite};
use crate::project::{CASES, Project, resolved};
use crate::report::output;

const NEW_SUITE: &str = "format = 1\ngate = \"exact\"\n\n[reference]\nscene = \"desk-toy\"\n";

/// Says now, before anything is played, why nothing could be saved to `suite`.
pub(crate) fn check_suite(suite: &str) -> Result<()> {
    name::check(suite)?;
    ensure!(!suite.contains('/'), "the suite {suite:?} is refused: give its name, not its path");
    Project::find(&Bundled).map_or(Ok(()), |project| open(&project, suite).map(drop))
}

/// Writes only a file that has been read back with the same script in it, and then all of it or none.
pub(super) fn append(suite: &str, case: &str, script: &Script) -> Result<()> {
    name::check(case)?;
    if let Some(why) = script::unfit_name(case) {
        bail!("the name {case:?} is refused: {why}");
    }
    let project = Project::find(&Bundled).or_else(|_| {
        fs::create_dir(CASES).with_context(|| format!("{CASES}/ could not be made"))?;
        Project::find(&Bundled)
    })?;
    let _lock = output::lock(&project);

    let label = Project::suite_label(suite);
    let old_text = open(&project, suite)?;
    let old = script::read_all(&label, &old_text)?;
    let taken: Vec<&str> = old.iter().map(|(name, _)| name.as_str()).collect();
    ensure!(!taken.contains(&case), "{label} has a case {case:?} already; choose another name");
    if let Some(collision) = name::case_collision(taken.into_iter().chain([DEMO_CASE, case])) {
        bail!("the cases {collision}");
    }

    let gap = if old_text.ends_with('\n') { "\n" } else { "\n\n" };
    let table = gap.to_owned() + &script::write(case, script);
    let text =
        old_text.clone() + &if old_text.contains("\r\n") { table.replace('\n', "\r\n") } else { table };
    let unchanged = || format!("the case could not be added, and {label} is as it was");
    Suite::parse(&project, suite, &text).with_context(unchanged)?;
    ensure!(script::read_all(&label, &text)?.contains(&(case.to_owned(), script.clone())), unchanged());

    // Through a link, and with the permissions that the file had.
    let path = resolved(&project.path(&label));
    let permissions = fs::metadata(&path).map(|metadata| metadata.permissions()).ok();
    ensure!(!permissions.as_ref().is_some_and(fs::Permissions::readonly), "{label} is read-only");
    atomic::write(&path, text.as_bytes()).with_context(unchanged)?;
    permissions.map(|permissions| fs::set_permissions(&path, permissions));
    Ok(())
}

/// The text of the suite, or that of a new one.
fn open(project: &Project, suite: &str) -> Result<String> {
    let label = Project::suite_label(suite);
    let others = project.suite_names().unwrap_or_default();
    if let Some(collision) = name::case_collision(others.iter().map(String::as_str).chain([suite])) {
        bail!("the suites {collision}");
    }
    let text = match fs::read_to_string(project.path(&label)) {
        Err(error) if error.kind() == ErrorKind::NotFound => NEW_SUITE.to_owned(),
        text => text.with_context(|| label.clone())?,
    };
    let parsed = Suite::parse(project, suite, &text)?;
    ensure!(
        matches!(&parsed.reference().kind, SourceKind::Scene { name, .. } if name == NAME),
        "{label}: its reference is not the scene `{NAME}`; name another suite with --suite"
    );
    Ok(text)
}
