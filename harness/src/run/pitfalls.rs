//! Ways in which a suite's files can make a run mean less than it seems to.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Result, bail};
use framegate_core::files::portable;
use walkdir::WalkDir;

use crate::project::origin::{Cases, Origin};
use crate::project::suite::{Homes, Source, SourceKind, Suite};
use crate::project::{GOLDEN, Project, REPORTS, is_product, resolved};

/// A checkout writes its files one after another, in no telling order.
const SAME_MOMENT: Duration = Duration::from_secs(1);

/// Refuses frames that are goldens, through a link either way: they would pass whatever they held.
pub(super) fn refuse_goldens_as_frames(homes: &Homes, frames: &Cases, goldens: &Cases) -> Result<()> {
    let real = |origin: &Origin| origin.file()?.path.canonicalize().ok();
    for (case, origin) in frames {
        let golden = goldens.get(case).and_then(|golden| Some(&golden.file()?.path));
        let real_golden = goldens.get(case).and_then(real);
        for (frame, path) in origin.parts().iter().filter_map(|frame| Some((frame, real(frame)?))) {
            let is_linked_to = real_golden.as_ref() == Some(&path);
            let of_golden =
                || golden?.ancestors().find_map(|folder| homes.folder_around(folder)).or(Some(GOLDEN));
            if let Some(folder) = homes.folder_around_real(&path).or_else(|| is_linked_to.then(of_golden)?) {
                bail!("{} is itself a file of {folder}/, so it would always pass", frame.label());
            }
        }
    }
    Ok(())
}

/// A warning for each `dir` or `log` that is older than something in the suite's `watch`.
pub(super) fn stale_sources<'a>(
    project: &Project,
    homes: &Homes,
    suite: &Suite,
    drawn: impl Iterator<Item = (&'a Source, &'a Cases)>,
) -> Vec<String> {
    let Some((changed, newest)) = newest_watched(project, homes, suite) else { return Vec::new() };
    let stale = drawn.filter_map(|(source, cases)| {
        let (made, oldest) = match &source.kind {
            SourceKind::Log(path) => (modified(&project.path(path))?, path.display().to_string()),
            // A label is the file's path from the root, also where the file is a capture with many cases.
            SourceKind::Dir(_) => {
                let labels = cases.values().flat_map(Origin::parts).map(Origin::label);
                labels.filter_map(|label| Some((modified(&project.path(label))?, label.to_owned()))).min()?
            }
            _ => return None,
        };
        (made + SAME_MOMENT < changed).then(|| {
            let (suite, source, newest) = (&suite.name, &source.name, newest.display());
            format!(
                "{suite} ({source}): {oldest} is older than {newest}, so it may not show the latest change"
            )
        })
    });
    stale.collect()
}

/// What the sources and framegate write does not count, even inside a watched folder.
fn newest_watched(project: &Project, homes: &Homes, suite: &Suite) -> Option<(SystemTime, PathBuf)> {
    let sources = suite.sources.iter().filter_map(|source| match &source.kind {
        SourceKind::Dir(path) | SourceKind::Log(path) => Some(path.as_path()),
        _ => None,
    });
    let outputs: Vec<_> = sources
        .chain(homes.folders().chain([REPORTS]).map(Path::new))
        .map(|it| resolved(&project.path(it)))
        .collect();
    let files = suite.watch.iter().flat_map(|path| {
        let entries = WalkDir::new(resolved(&project.path(path))).into_iter();
        entries.filter_entry(|entry| {
            (entry.depth() == 0 || !is_product(entry.file_name()))
                && !outputs.iter().any(|it| entry.path().starts_with(it))
        })
    });
    let files = files.flatten().filter(|entry| !entry.file_type().is_dir());
    let (changed, newest) =
        files.filter_map(|file| Some((modified(file.path())?, file.into_path()))).max()?;
    Some((changed, newest.strip_prefix(resolved(project.root())).unwrap_or(&newest).to_owned()))
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}

/// Warnings of the names whose goldens some systems cannot check out.
pub(super) fn unportable_names(suite: &str, cases: &[String]) -> Vec<String> {
    let names = cases.iter().map(|case| format!("{suite}/{case}"));
    let mut flawed = names.filter_map(|name| Some((portable::flaw(&name)?, name)));
    let flaw = flawed.next().map(|(why, name)| {
        let others = match flawed.count() {
            0 => String::new(),
            count => format!("; nor can {count} more of this suite's"),
        };
        format!("the golden of {name:?} cannot be checked out everywhere: {why}{others}")
    });
    let spellings = portable::two_spellings(cases.iter().map(String::as_str)).map(|names| {
        let [first, second] = names.map(str::escape_default);
        format!("{suite}: \"{first}\" and \"{second}\" are two Unicode spellings of one name, which macOS stores as one file")
    });
    flaw.into_iter().chain(spellings).collect()
}
