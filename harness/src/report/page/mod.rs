//! `index.html`: one file that holds its own styles, script, figures and pictures.
//!
//! The [`Model`] has the figures. The [`Gallery`] has the pictures of the worst results, as far as its budgets
//! reach.

mod gallery;
mod model;
mod pictures;
mod png_store;
pub(crate) mod side_file;

use std::sync::LazyLock;

use anyhow::Result;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Serialize;
use sha2::{Digest, Sha256};

pub(crate) use self::gallery::{FAILING_ANIMATION_PIXELS, Gallery, Supply, label};
pub(crate) use self::model::{Model, Session};
pub(crate) use self::pictures::PicturesAndFiles;

const STYLE: &str = concat!(
    include_str!("styles/theme.css"),
    include_str!("styles/shell.css"),
    include_str!("styles/case.css"),
    include_str!("styles/viewer.css"),
    include_str!("styles/charts.css"),
    include_str!("styles/edges.css"),
);

/// Each comes after those that it imports.
const MODULES: &[&str] = &[
    include_str!("scripts/dom.js"),
    include_str!("scripts/report.js"),
    include_str!("scripts/png.js"),
    include_str!("scripts/scale.js"),
    include_str!("scripts/layers.js"),
    include_str!("scripts/charts.js"),
    include_str!("scripts/scroller.js"),
    include_str!("scripts/stage.js"),
    include_str!("scripts/probe.js"),
    include_str!("scripts/film.js"),
    include_str!("scripts/viewer.js"),
    include_str!("scripts/figures.js"),
    include_str!("scripts/review.js"),
    include_str!("scripts/case.js"),
    include_str!("scripts/edges.js"),
    include_str!("scripts/filters.js"),
    include_str!("scripts/keys.js"),
    include_str!("scripts/main.js"),
];

/// The modules share one scope here, which makes their imports needless.
static SCRIPT: LazyLock<String> = LazyLock::new(|| {
    let past_imports = |module: &&'static str| {
        let last_import = module.rsplit_once("\nimport ");
        last_import.and_then(|(_, rest)| rest.split_once(';')).map_or(*module, |(_, body)| body)
    };
    MODULES.iter().map(past_imports).collect()
});

pub(crate) fn document(model: &Model<'_>) -> Result<String> {
    let digest = |text: &str| BASE64_STANDARD.encode(Sha256::digest(text));
    Ok(format!(
        include_str!("page.html"),
        // Counts and fixed words only, so it needs no escaping.
        tally = model.tally,
        connect = if model.review.is_some() { "'self'" } else { "'none'" },
        style = STYLE,
        style_digest = digest(STYLE),
        script = *SCRIPT,
        script_digest = digest(&SCRIPT),
        data = script_data(model)?,
    ))
}

/// JSON for a `<script>` element. With no `<`, nothing in it can end the element.
pub(crate) fn script_data(data: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(data)?.replace('<', "\\u003c"))
}
