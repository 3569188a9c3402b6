//! The PNG files in a page.

use std::collections::BTreeMap;

use anyhow::Result;
use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use framegate_core::frame::Frame;
use framegate_core::picture::encode_png_quickly;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Names a file by its content, so that equal frames are stored once.
pub(crate) type Key = String;

/// Base64 of 8-bit RGB or RGBA PNG files, the only kinds that `png.js` reads.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct PngStore(BTreeMap<Key, String>);

impl PngStore {
    pub(super) fn add(&mut self, frame: &Frame) -> Result<Key> {
        let png = encode_png_quickly(frame)?;
        let key = BASE64_URL_SAFE_NO_PAD.encode(&Sha256::digest(&png)[..15]);
        self.0.entry(key.clone()).or_insert_with(|| BASE64_STANDARD.encode(png));
        Ok(key)
    }

    pub(super) fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// How many bytes these would add to `held`.
    pub(super) fn bytes_beyond(&self, held: &Self) -> usize {
        self.0.iter().filter(|(key, _)| !held.0.contains_key(*key)).map(|(_, file)| file.len()).sum()
    }

    /// `None` if one of `keys` is not here.
    pub(super) fn only<'a>(&self, keys: impl IntoIterator<Item = &'a Key>) -> Option<Self> {
        let entry = |key: &Key| Some((key.clone(), self.0.get(key)?.clone()));
        keys.into_iter().map(entry).collect::<Option<_>>().map(Self)
    }
}
