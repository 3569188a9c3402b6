//! The frames in a serial log.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, IsTerminal, Seek};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, bail};
use framegate_core::gate::comparison::are_identical;
use framegate_core::picture::{ReadOptions, encode_png_quickly};
use framegate_core::serial_log::{self, LeftBehind, LogError};

use super::{capture, scratch};
use crate::project::Project;
use crate::project::origin::{Cases, Origin, StoredFile};

pub(super) fn cases_in_file(
    project: &Project,
    path: &Path,
    read: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Result<Cases> {
    let label = path.display().to_string();
    let file = capture::seekable(&project.path(path)).with_context(|| label.clone())?;
    cases_in(&file, &label, read, warnings)
}

fn cases_in(mut log: &File, label: &str, read: &ReadOptions, warnings: &mut Vec<String>) -> Result<Cases> {
    if let Some(cases) = capture::cases_in_log(log, label, read)? {
        return Ok(cases);
    }
    log.rewind()?;
    cases(BufReader::new(log), label, read, warnings)
        .map_err(|error| capture::missing_panel(log, label, read).unwrap_or(error))
}

pub(super) fn cases_on_standard_input(read: &ReadOptions, warnings: &mut Vec<String>) -> Result<Cases> {
    const LABEL: &str = "standard input";
    // Kept, because several sources or runs may ask for it and it can be read only once.
    static SAVED: OnceLock<io::Result<File>> = OnceLock::new();
    if io::stdin().is_terminal() {
        bail!("`log = \"-\"` reads {LABEL}, which is a terminal; pipe a log in");
    }
    let saved = SAVED.get_or_init(|| {
        let mut file = tempfile::tempfile()?;
        io::copy(&mut io::stdin().lock(), &mut file)?;
        Ok(file)
    });
    let mut file = saved.as_ref().map_err(|error| anyhow!("{LABEL}: {error}"))?;
    file.rewind()?;
    cases_in(file, LABEL, read, warnings)
}

/// Frames go to temporary files, so that memory does not follow the length of the log.
fn cases(log: impl BufRead, label: &str, read: &ReadOptions, warnings: &mut Vec<String>) -> Result<Cases> {
    let folder = scratch::folder()?;
    let mut cases = Cases::new();
    let mut log = serial_log::read(log);
    for (index, entry) in log.by_ref().enumerate() {
        let entry = entry.with_context(|| label.to_owned())?;
        let label = format!("{label}:{}", entry.line);
        let origin = match entry.picture {
            Ok(picture) => {
                let path = folder.path().join(format!("{index}.png"));
                fs::write(&path, encode_png_quickly(picture.first())?)
                    .context("a frame could not be kept")?;
                let options =
                    ReadOptions { depth: read.depth.or(Some(picture.first().depth())), ..read.clone() };
                Origin::File(StoredFile { path, label, options, _folder: Some(Arc::clone(&folder)) })
            }
            Err(LogError::ChecksumOnly(_)) if read.invert => Origin::Broken(format!(
                "{label}: `invert` cannot be applied to a checksum; log the whole frame"
            )),
            Err(LogError::ChecksumOnly(checksum)) => Origin::Checksum { checksum, label },
            Err(error) => Origin::Broken(format!("{label}: {error}")),
        };
        let origin = match cases.remove(&entry.name) {
            Some(earlier) => repeated(&entry.name, earlier, origin)?,
            None => origin,
        };
        cases.insert(entry.name, origin);
    }
    if cases.is_empty() {
        bail!("{label}: the log has no frames");
    }
    match log.left_behind() {
        Some(left) if left.is_certain() => disown(&mut cases, &left),
        Some(left) => {
            let more =
                Some(left.names.len() - 1).filter(|&more| more > 0).map(|more| format!(" and {more} more"));
            warnings.push(format!(
                "{label}: `{}`{}: {}",
                left.names[0],
                more.unwrap_or_default(),
                left.explain()
            ));
        }
        None => {}
    }
    Ok(cases)
}

fn disown(cases: &mut Cases, left: &LeftBehind) {
    for name in &left.names {
        if let Some(origin) = cases.get_mut(name).filter(|origin| !matches!(origin, Origin::Broken(_))) {
            *origin = Origin::Broken(format!("{}: {}", origin.label(), left.explain()));
        }
    }
}

/// A device that restarts sends its frames again. They must agree, as neither has the better claim.
fn repeated(name: &str, earlier: Origin, later: Origin) -> Result<Origin> {
    let agree = match (&earlier, &later) {
        (Origin::Broken(_), _) => return Ok(earlier),
        (_, Origin::Broken(_)) => return Ok(later),
        (Origin::Checksum { checksum: first, .. }, Origin::Checksum { checksum: second, .. }) => {
            first == second
        }
        (Origin::Checksum { checksum, .. }, whole) | (whole, Origin::Checksum { checksum, .. }) => {
            checksum.matches(whole.load()?.first())
        }
        _ => are_identical(&earlier.load()?, &later.load()?)?,
    };
    Ok(match earlier {
        _ if !agree => Origin::Broken(format!(
            "{}: `{name}` differs from its copy at {}",
            later.label(),
            earlier.label()
        )),
        Origin::Checksum { .. } => later,
        whole => whole,
    })
}
