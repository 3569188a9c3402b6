//! A file that is fit to become a golden.

use std::fmt::Write;

use anyhow::{Result, ensure};
use framegate_core::gate::comparison::are_identical;
use framegate_core::picture::{Picture, ReadOptions, encode_png};
use sha2::{Digest, Sha256};

use super::Note;

/// PNG bytes that have been read back, every frame of them.
pub(crate) struct Candidate {
    bytes: Vec<u8>,
}

impl Candidate {
    pub(crate) fn encode(picture: &Picture, note: &Note) -> Result<Self> {
        picture.refuse_fault()?;
        let candidate = Self { bytes: encode_png(picture, note.text().as_deref())? };
        ensure!(
            are_identical(&candidate.picture()?, picture)?,
            "the picture does not survive being stored as PNG"
        );
        Ok(candidate)
    }

    /// A file that `check` left.
    pub(crate) fn verified(bytes: Vec<u8>) -> Result<Self> {
        let candidate = Self { bytes };
        candidate.picture()?.read_to_end()?;
        Ok(candidate)
    }

    pub(crate) fn picture(&self) -> Result<Picture> {
        Ok(Picture::decode(self.bytes.clone(), &ReadOptions::default())?)
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// SHA-256, in hex.
pub(crate) fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().fold(String::new(), |mut hex, byte| {
        write!(hex, "{byte:02x}").ok();
        hex
    })
}
