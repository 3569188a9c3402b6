//! Adding a script to a suite file. What the file holds is kept byte for byte.

use std::fs;
use std::io::ErrorKind;

use anyhow::{Context, Result, bail, ensure};
use framegate_core::files::{atomic, name, portable};
use framegate_renderer::characters::CATALOGUE;

use crate::bundled::Bundled;
use crate::bundled::desk_toy::{NAME, Script, script};
use crate::bundled::look::Look;
use crate::project::golden::Store;
use crate::project::suite::{SourceKind, Suite};
use crate::project::{CASES, Project, resolved};
use crate::report::output;

const NEW_SUITE: &str = "format = 1\ngate = \"exact\"\n\n[reference]\nscene = \"desk-toy\"\n";

/// With the project's own path before it, a golden's must stay under the 1,024 bytes of macOS.
const MAX_NAME_BYTES: usize = 500;

struct ToySuite {
    text: String,
    cases: Vec<String>,
    look: Look,
}

/// The toy as `suite` draws it. Says now, before anything is played, why nothing could be saved there.
pub(super) fn look_of(suite: &str) -> Result<Look> {
    name::check(suite)?;
    ensure!(!suite.contains('/'), "the suite {suite:?} is refused: give its name, not its path");
    Project::find(&Bundled).map_or(Ok(usual_look()), |project| Ok(open(&project, suite)?.look))
}

pub(super) fn usual_look() -> Look {
    Look::usual(CATALOGUE.iter().find(|scene| scene.name == NAME).expect("the toy is in the catalogue"))
}

/// Writes only a file that has been read back with the same script in it, and then all of it or none.
///
/// Gives the cases that `check` needs a golden for: this one, and any other of the suite that has none yet.
pub(super) fn append(suite: &str, case: &str, script: &Script) -> Result<Vec<String>> {
    name::check(case)?;
    ensure!(case.len() <= MAX_NAME_BYTES, "the name is refused: it is too long for a path");
    if let Some(why) = script::unfit_name(case) {
        bail!("the name {case:?} is refused: {why}");
    }
    let project = Project::find(&Bundled).or_else(|_| {
        fs::create_dir(CASES).with_context(|| format!("{CASES}/ could not be made"))?;
        Project::find(&Bundled)
    })?;
    let _lock = output::lock(&project);

    let label = Project::suite_label(suite);
    let ToySuite { text: old_text, cases, .. } = open(&project, suite)?;
    let goldens = Store::of(&project).cases(suite)?;
    let unaccepted = cases.iter().filter(|other| *other != case && !goldens.contains_key(*other));
    let to_accept = [case.to_owned()].into_iter().chain(unaccepted.cloned()).collect();
    if let Some((_, saved)) = script::read_all(&label, &old_text)?.iter().find(|(name, _)| name == case) {
        // The second half of a double click asks for what is already so.
        ensure!(saved == script, "{label} has a case {case:?} already; choose another name");
        return Ok(to_accept);
    }
    refuse_collision(case, cases.iter().chain(goldens.keys()))?;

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
    Ok(to_accept)
}

/// Refuses a name whose golden could not stand beside those of `others`, on any system that checks them out.
fn refuse_collision<'a>(case: &str, others: impl Iterator<Item = &'a String>) -> Result<()> {
    for other in others {
        let lower = [other.to_lowercase(), case.to_lowercase()];
        let collision = name::case_collision([other, case])
            .or_else(|| name::case_collision(lower.iter().map(String::as_str)))
            .or_else(|| {
                let [first, second] = portable::two_spellings([other, case])?;
                Some(format!("{first:?} and {second:?} are one name in two Unicode spellings"))
            });
        if let Some(collision) = collision {
            bail!("the name {case:?} is refused: {collision}");
        }
    }
    Ok(())
}

/// The suite as it is, or a new one.
fn open(project: &Project, suite: &str) -> Result<ToySuite> {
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
    match (&parsed.reference().kind, Look::of_suite(&parsed)) {
        (SourceKind::Scene { name, cases, .. }, Some(look)) if name == NAME => {
            Ok(ToySuite { text, cases: cases.keys().cloned().collect(), look: look.clone() })
        }
        _ => bail!("{label}: its reference is not the scene `{NAME}`; name another suite with --suite"),
    }
}
