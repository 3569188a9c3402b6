//! The cases in a capture of a bus: one for each mark, or else the capture itself.

use std::io::{Read, Seek};

use anyhow::{Result, bail};
use framegate_core::picture::ReadOptions;
use framegate_core::wire::{self, Take, WireError};

use super::folder::stem;
use crate::project::origin::{Cases, Origin};

/// Adds a capture to the files of a folder. A mark stands there as a file of its own.
pub(super) fn add_file(
    files: &mut Cases,
    capture: impl Read + Seek,
    path: &str,
    label: &str,
    read: &ReadOptions,
) {
    let broken = |error| vec![(None, Origin::Broken(format!("{label}: {error}")))];
    for (mark, origin) in pictures(capture, label, read).unwrap_or_else(broken) {
        let path = mark.map_or_else(|| path.to_owned(), |mark| format!("{mark}.mark"));
        let origin = match files.get(&path) {
            Some(Origin::Broken(_)) => continue,
            Some(other) => {
                Origin::Broken(format!("{} and {label} both have the mark `{}`", other.label(), stem(&path)))
            }
            None => origin,
        };
        files.insert(path, origin);
    }
}

/// The cases of the trace in a log. `None` if the source has no panel, or the log no trace.
pub(super) fn cases_in_log(log: impl Read + Seek, label: &str, read: &ReadOptions) -> Result<Option<Cases>> {
    if read.wiring.panel.is_none() {
        return Ok(None);
    }
    let name = || stem(label.rsplit(['/', '\\']).next().unwrap_or(label)).to_owned();
    match pictures(log, label, read) {
        Ok(pictures) => {
            Ok(Some(pictures.into_iter().map(|(mark, it)| (mark.unwrap_or_else(name), it)).collect()))
        }
        Err(WireError::NoCapture) => Ok(None),
        Err(error) => bail!("{label}: {error}"),
    }
}

/// Each picture, with its mark. One without a mark is named after its file.
fn pictures(
    capture: impl Read + Seek,
    label: &str,
    read: &ReadOptions,
) -> Result<Vec<(Option<String>, Origin)>, WireError> {
    let wiring = &read.wiring;
    let reel = wire::play(capture, wiring, None)?;
    let origin =
        |take: Take| Origin::Captured { take, label: label.to_owned(), options: Box::new(read.clone()) };
    let marks = reel.marks().filter(|_| !wiring.animate && wiring.mark.is_none());
    let marked: Vec<_> = marks.map(|(mark, take)| (Some(mark.to_owned()), origin(take))).collect();
    Ok(if marked.is_empty() { vec![(None, origin(reel.take(wiring)?))] } else { marked })
}
