//! `framegate preview`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use framegate_core::files::name;
use framegate_core::gate::explain::counted;

use super::bundled;
use super::flags::Raw;
use crate::project::origin::{Cases, Origin, StoredFile};
use crate::project::resolved;
use crate::project::source::{self, folder};
use crate::project::suite::Suite;
use crate::report::output;
use crate::report::preview::{self, Clip, Length, Timing};
use crate::report::words::plain;
use crate::run::outcome::Status;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A bundled scene, a suite/case, an animated file, or a folder of frames
    scene: PathBuf,
    /// Write index.html, contact-sheet.png and preview.gif here
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The time from one frame to the next [default: the animation's own, or 40]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..=600_000))]
    interval: Option<u32>,
    /// Play it in this time: milliseconds, or a share of its own such as 78%
    #[arg(long, value_name = "MS|PERCENT")]
    duration: Option<Length>,
    /// The name or number that a scene makes its character from
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    #[command(flatten)]
    raw: Raw,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    if let Ok(project) = super::project() {
        project.refuse_golden_folder(&arguments.out)?;
    }
    let clip = clip(arguments)?;
    preview::write(&clip, &arguments.out)?;
    output::warnings(&clip.warnings);
    let (frames, seconds) = (counted(clip.frame_count(), "frame"), clip.duration().as_secs_f64());
    output::print(&format!("{}: {frames} of {}, {seconds:.2} s\n", plain(&clip.title), clip.size))?;
    for file in preview::FILES {
        output::print(&format!("  {}\n", output::shown(&arguments.out.join(file))))?;
    }
    Ok(Status::Passed)
}

fn clip(arguments: &Arguments) -> Result<Clip> {
    let timing = Timing { interval_ms: arguments.interval, length: arguments.duration };
    let (path, title) = (&arguments.scene, arguments.scene.display().to_string());
    if let Some(clip) = bundled::clip(&title, arguments.seed.as_deref(), timing) {
        return clip;
    }
    if arguments.seed.is_some() {
        bail!(
            "--seed is for a bundled scene, and `{title}` is none{}",
            name::did_you_mean(&title, scene_names())
        );
    }
    if overwrites(path, &arguments.out) {
        bail!(
            "{title}: the preview would be written over or among its own frames; give --out another folder"
        );
    }
    if path.is_dir() {
        let mut stills: Vec<_> =
            folder::files(path, &title, &arguments.raw.options(), None)?.into_iter().collect();
        stills.sort_by_cached_key(|(name, _)| natural_order(name));
        Clip::of_stills(&title, stills.into_iter().map(|(_, still)| still).collect(), timing)
    } else if path.exists() {
        let mut options = arguments.raw.options();
        // A preview of a capture is of its frames, unless a mark is asked for.
        options.wiring.animate = true;
        let file = StoredFile::new(path.clone(), title.clone(), options);
        Clip::of_picture(&title, Origin::File(file), timing)
    } else {
        Clip::of_picture(&title, case(&title)?, timing)
    }
}

fn scene_names() -> Vec<&'static str> {
    bundled::list().into_iter().map(|(name, _)| name).collect()
}

/// What the reference of a suite in this project draws for `suite/case`.
fn case(title: &str) -> Result<Origin> {
    let in_project = title.split_once('/').and_then(|(suite, case)| {
        let project = super::project().ok()?;
        project.suite_names().ok()?.iter().any(|known| known == suite).then_some((project, suite, case))
    });
    let Some((project, suite, case)) = in_project else {
        let (scenes, suggestion) = (scene_names().join(", "), name::did_you_mean(title, scene_names()));
        bail!("`{title}` is not a file, a folder, a suite/case or one of the scenes {scenes}{suggestion}");
    };
    let _lock = output::lock(&project);
    let mut cases: Cases =
        source::produce(&project, Suite::load(&project, suite)?.reference(), &mut Vec::new())?;
    let suggestion = name::did_you_mean(case, cases.keys().map(String::as_str));
    cases.remove(case).with_context(|| format!("{suite} has no case `{case}`{suggestion}"))
}

fn overwrites(input: &Path, out: &Path) -> bool {
    let (input, out) = (resolved(input), resolved(out));
    (input.is_dir() && out.starts_with(&input)) || preview::FILES.iter().any(|file| out.join(file) == input)
}

/// A key that puts `frame2` before `frame10`.
fn natural_order(name: &str) -> Vec<u8> {
    const DIGITS: usize = 20;
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padding = |run: &[u8]| if run[0].is_ascii_digit() { DIGITS.saturating_sub(run.len()) } else { 0 };
    runs.flat_map(|run| std::iter::repeat_n(b'0', padding(run)).chain(run.iter().copied())).collect()
}
