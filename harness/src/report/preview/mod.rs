//! A player, a contact sheet and a GIF of one animation.

mod clip;
mod gif;
mod motion;
mod player;
mod sheet;

use std::path::Path;

use anyhow::{Context, Result};
use framegate_core::files::atomic;

pub(crate) use self::clip::{Clip, Length, Timing};
pub(crate) use self::motion::Motion;

pub(crate) const FILES: [&str; 3] = ["index.html", "contact-sheet.png", "preview.gif"];

/// Writes [`FILES`] into `out`, once all three have been made.
pub(crate) fn write(clip: &Clip, out: &Path) -> Result<()> {
    let (page, (sheet, gif)) = rayon::join(|| player::page(clip), || (sheet::png(clip), gif::encode(clip)));
    for (name, bytes) in FILES.into_iter().zip([page?.into_bytes(), sheet?, gif?]) {
        let path = out.join(name);
        atomic::write(&path, &bytes).with_context(|| format!("{} could not be written", path.display()))?;
    }
    Ok(())
}
