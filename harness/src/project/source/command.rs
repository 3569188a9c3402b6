//! A renderer that writes its frames into a fresh folder.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use framegate_core::picture::ReadOptions;

use super::{folder, process, scratch};
use crate::project::Project;
use crate::project::origin::Cases;

const OUT: &str = "{out}";

pub(super) fn cases(
    project: &Project,
    words: &[String],
    timeout: Duration,
    read: &ReadOptions,
) -> Result<Cases> {
    let out = scratch::folder()?;
    let out_path = std::path::absolute(out.path())?;
    let program = Path::new(&words[0]);
    // Whether a relative program is found from the old working folder or the new depends on the system.
    let is_path = program.components().count() > 1;
    let mut command = Command::new(if is_path { project.path(program) } else { program.to_owned() });
    command
        .args(words[1..].iter().map(|word| with_out(word, out_path.as_os_str())))
        .current_dir(project.root());

    let shown = &words[0];
    let ended = process::run(command, timeout).with_context(|| {
        let advice =
            if shown.contains(' ') { " (no shell splits it: give each word its own item)" } else { "" };
        format!("`{shown}` could not be started{advice}")
    })?;
    let trouble = |what: String| {
        let stderr = ended.stderr_tail.replace(&*out_path.to_string_lossy(), OUT);
        let ending = if stderr.is_empty() { "" } else { "; its stderr ends:\n" };
        anyhow!("`{shown}` {what}{ending}{stderr}")
    };
    match ended.status {
        None => return Err(trouble(format!("timed out after {} s (timeout_s)", timeout.as_secs_f64()))),
        Some(status) if !status.success() => return Err(trouble(format!("failed with {status}"))),
        Some(_) => {}
    }
    let cases = folder::cases(&out_path, OUT, read, Some(&out))?;
    if cases.is_empty() {
        let is_told = words.iter().any(|word| word.contains(OUT));
        let advice = if is_told { "" } else { ", which is not among its arguments" };
        return Err(trouble(format!("wrote no frames into {OUT}{advice}")));
    }
    Ok(cases)
}

fn with_out(word: &str, out: &OsStr) -> OsString {
    word.split(OUT).map(OsStr::new).collect::<Vec<_>>().join(out)
}
