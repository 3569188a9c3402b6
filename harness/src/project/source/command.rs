//! A renderer that writes its frames into a fresh folder.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::{folder, process, scratch};
use crate::project::origin::Cases;
use crate::project::suite::Source;
use crate::project::{Project, lock};

const OUT: &str = "{out}";

/// A renderer that failed or ran out of time.
#[derive(thiserror::Error)]
#[error("{message}")]
pub(crate) struct Crash {
    message: String,
    /// What it had written by then. These are worth a look, and never fit to be goldens.
    pub frames: Cases,
}

impl fmt::Debug for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

pub(super) fn cases(
    project: &Project,
    words: &[String],
    timeout: Duration,
    source: &Source,
) -> Result<Cases> {
    let out = scratch::folder()?;
    let out_path = std::path::absolute(out.path())?;
    let program = Path::new(&words[0]);
    // Whether a relative program is found from the old working folder or the new depends on the system.
    let is_path = program.components().count() > 1;
    let mut command = Command::new(if is_path { project.path(program) } else { program.to_owned() });
    command
        .args(words[1..].iter().map(|word| with_out(word, out_path.as_os_str())))
        .current_dir(project.root())
        .env(lock::HELD_VARIABLE, project.root());

    let shown = &words[0];
    let ended = process::run(command, timeout).with_context(|| {
        let advice =
            if shown.contains(' ') { " (no shell splits it: give each word its own item)" } else { "" };
        format!("`{shown}` could not be started{advice}")
    })?;
    let trouble = |what: String, frames| {
        let tails = [("stdout", &ended.stdout_tail), ("stderr", &ended.stderr_tail)];
        let tails = tails.iter().filter(|(_, tail)| !tail.is_empty());
        let tails: Vec<_> = tails.map(|(stream, tail)| format!("its {stream} ends:\n{tail}")).collect();
        let ending = if tails.is_empty() { String::new() } else { format!("; {}", tails.join("\n")) };
        let message = format!("`{shown}` {what}{}", ending.replace(&*out_path.to_string_lossy(), OUT));
        anyhow!(Crash { message, frames })
    };
    let cases = folder::cases(&out_path, OUT, source, Some(&out));
    let cases = match ended.status {
        Some(status) if status.success() => cases?,
        status => {
            let timed_out = || format!("timed out after {} s (timeout_s)", timeout.as_secs_f64());
            let what = status.map_or_else(timed_out, |status| format!("failed with {status}"));
            return Err(trouble(what, cases.unwrap_or_default()));
        }
    };
    if cases.is_empty() {
        let is_told = words.iter().any(|word| word.contains(OUT));
        let advice = if is_told { "" } else { ", which is not among its arguments" };
        return Err(trouble(format!("wrote no frames into {OUT}{advice}"), cases));
    }
    Ok(cases)
}

fn with_out(word: &str, out: &OsStr) -> OsString {
    word.split(OUT).map(OsStr::new).collect::<Vec<_>>().join(out)
}
