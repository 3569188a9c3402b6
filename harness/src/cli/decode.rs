//! `framegate decode`.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use framegate_core::files::owned::{Occupant, occupant};
use framegate_core::files::{atomic, name};
use framegate_core::gate::explain::counted;
use framegate_core::picture::{Picture, ReadOptions, encode_png, encode_png_quickly};
use framegate_core::wire::{self, Reel, Take, Wiring};

use super::capture::Bus;
use crate::project::source::capture::seekable;
use crate::report::words::plain;
use crate::report::{output, terminal};
use crate::run::outcome::Status;

const TRANSCRIPT: &str = "transcript.txt";
const LAST: &str = "last.png";
const FRAMES: &str = "frames";
const MARKS: &str = "marks";
/// The transcript's first line, which tells an earlier run's files from a user's own.
const HEADING: &str = "# framegate decode\n";

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A sigrok session, a VCD, Saleae's digital CSV, a trace, or a serial log with a trace in it
    capture: PathBuf,
    /// Write transcript.txt, last.png, frames/ and marks/ here [default: print the transcript]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    bus: Bus,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let label = arguments.capture.display().to_string();
    if let Some(out) = &arguments.out {
        refuse_others_files(out)?;
    }
    let wiring = Wiring { animate: arguments.out.is_some(), ..arguments.bus.wiring() };
    let mut transcript = BufWriter::new(tempfile::tempfile()?);
    let reel =
        wire::play(seekable(&arguments.capture).context(label.clone())?, &wiring, Some(&mut transcript))
            .context(label.clone())?;
    let mut transcript = transcript.into_inner()?;
    transcript.rewind()?;
    let last = reel.take(&Wiring::default());
    match &arguments.out {
        Some(out) => write_all(&reel, &wiring, transcript, out)?,
        None => {
            for line in io::BufRead::lines(BufReader::new(transcript)) {
                output::print(&(plain(&line?) + "\n"))?;
            }
        }
    }
    let remarks = match &last {
        Ok(last) => {
            let snapshot = last.snapshot(0)?;
            [snapshot.plain_mistake(), snapshot.fault()]
                .into_iter()
                .flatten()
                .map(|it| format!("at its end: {it}"))
                .collect()
        }
        Err(error) => vec![error.to_string()],
    };
    for warning in reel.warnings().iter().chain(&remarks) {
        output::print_to_stderr(&terminal::warning(&format!("{label}: {warning}")));
    }
    let (frames, marks) = (counted(reel.frame_count(), "frame"), counted(reel.marks().count(), "mark"));
    let total =
        last.ok().and_then(|last| last.costs().next()).map(|cost| format!("; {cost}")).unwrap_or_default();
    let place = arguments.out.as_deref().map(|out| format!("\n  {}", output::shown(out))).unwrap_or_default();
    output::print(&format!("{}: {frames}, {marks}{total}{place}\n", plain(&label)))?;
    Ok(Status::Passed)
}

fn refuse_others_files(out: &Path) -> Result<()> {
    if let Ok(project) = super::project() {
        project.refuse_golden_folder(out)?;
    }
    let is_ours = occupant(&out.join(TRANSCRIPT), |head| head.starts_with(HEADING)) == Occupant::Ours;
    for path in [TRANSCRIPT, LAST, FRAMES, MARKS].map(|name| out.join(name)) {
        if path.is_symlink() || path.exists() && !is_ours {
            bail!("{} is not from an earlier `decode`; give --out another folder", path.display());
        }
    }
    Ok(())
}

fn write_all(reel: &Reel, wiring: &Wiring, mut transcript: File, out: &Path) -> Result<()> {
    let write = |name: &str, bytes: &[u8]| {
        let path = out.join(name);
        atomic::write(&path, bytes).with_context(|| path.display().to_string())
    };
    let picture = |take: Take| Picture::of_take(take, &ReadOptions::default());
    for (mark, _) in reel.marks() {
        name::check(mark)?;
    }
    write(TRANSCRIPT, HEADING.as_bytes())?;
    let mut file = File::options().append(true).open(out.join(TRANSCRIPT))?;
    io::copy(&mut transcript, &mut file).and_then(|_| file.flush()).context(TRANSCRIPT)?;
    for (mark, take) in reel.marks() {
        write(&format!("{MARKS}/{mark}.png"), &encode_png(&picture(take)?, None)?)?;
    }
    let frame_name = |index: usize| format!("{FRAMES}/{index:05}.png");
    let mut written = 0;
    if let Ok(frames) = reel.take(wiring) {
        write(LAST, &encode_png(&picture(reel.take(&Wiring::default())?)?, None)?)?;
        for timed in picture(frames)?.frames().take(reel.frame_count()) {
            write(&frame_name(written), &encode_png_quickly(&timed?.frame)?)?;
            written += 1;
        }
    }
    // An earlier run may have had more.
    while fs::remove_file(out.join(frame_name(written))).is_ok() {
        written += 1;
    }
    Ok(())
}
