//! A shard's gallery, stored beside its report so that `merge` can build a whole page without the project.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::gallery::label;
use super::{Display, Evidence, Exhibit, Gallery};
use crate::outcome::Outcome;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored<G> {
    format: u32,
    gallery: G,
}

pub(crate) fn text(gallery: &Gallery) -> Result<String> {
    Ok(serde_json::to_string(&Stored { format: FORMAT, gallery })?)
}

/// Gives each of a shard's results its pictures. No verdict rests on them, so a fault is told on the page.
pub(crate) fn restore(shard: &mut Outcome, path: &Path) {
    let gallery = read(path).with_context(|| path.display().to_string());
    for result in &mut shard.results {
        result.evidence = Some(match &gallery {
            Ok(gallery) => stored(gallery, &label(result)),
            Err(error) => {
                Evidence::Stored { display: Some(Display::absent(&format!("{error:#}"))), crop: None }
            }
        });
    }
}

fn read(path: &Path) -> Result<Gallery> {
    let bytes = std::fs::read(path)?;
    let Stored { format, .. } =
        serde_json::from_slice::<Stored<serde::de::IgnoredAny>>(&bytes).context("it is damaged")?;
    ensure!(format == FORMAT, "this framegate reads pictures in format {FORMAT}, not {format}");
    Ok(serde_json::from_slice::<Stored<Gallery>>(&bytes).context("it is damaged")?.gallery)
}

fn stored(gallery: &Gallery, label: &str) -> Evidence {
    let display = |exhibit: &Exhibit| match gallery.prints.only(exhibit.keys()) {
        Some(prints) => Display { exhibit: exhibit.clone(), prints },
        None => Display::absent("the shard's copy of them is damaged"),
    };
    Evidence::Stored {
        display: gallery.exhibits.get(label).map(display),
        crop: gallery.crops.get(label).and_then(|key| Some((key.clone(), gallery.prints.only([key])?))),
    }
}
