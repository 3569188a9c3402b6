//! Where one picture is to be had, as often as it is wanted.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use framegate_core::frame::Depth;
use framegate_core::picture::{Picture, ReadOptions, read_file};
use framegate_core::serial_log::{Checksum, LogError};
use framegate_core::wire::Take;
use tempfile::TempDir;

/// By name. No pixels are held: each is read or drawn when it is wanted.
pub(crate) type Cases = BTreeMap<String, Origin>;

#[derive(Clone)]
pub(crate) enum Origin {
    File(StoredFile),
    Drawn(Arc<dyn Fn() -> Picture + Send + Sync>),
    /// A picture of a capture that has been played.
    Captured {
        take: Take,
        label: String,
        options: Box<ReadOptions>,
    },
    /// A device sent this in place of the pixels.
    Checksum {
        checksum: Checksum,
        label: String,
    },
    /// The case has a name but no picture, for this reason.
    Broken(String),
}

#[derive(Clone)]
pub(crate) struct StoredFile {
    pub path: PathBuf,
    /// What messages call it. It is the same from run to run, unlike a temporary path.
    pub label: String,
    pub options: ReadOptions,
    /// Keeps the temporary folder that the file is in.
    pub _folder: Option<Arc<TempDir>>,
}

impl Origin {
    pub(crate) fn drawn(draw: impl Fn() -> Picture + Send + Sync + 'static) -> Self {
        Self::Drawn(Arc::new(draw))
    }

    pub(crate) fn load(&self) -> Result<Picture> {
        match self {
            Self::File(file) => Picture::open(&file.path, &file.options).map_err(|error| self.blame(error)),
            Self::Drawn(draw) => Ok(draw()),
            Self::Captured { take, options, .. } => {
                Picture::of_take(take.clone(), options).map_err(|error| self.blame(error))
            }
            Self::Checksum { checksum, .. } => Err(self.blame(LogError::ChecksumOnly(*checksum))),
            Self::Broken(why) => Err(anyhow!("{why}")),
        }
    }

    /// This, or for a checksum the frame that it stands for: `golden` in the device's format. `None` where a
    /// checksum is not the golden's.
    pub(crate) fn whole(&self, golden: &Picture, read: &ReadOptions) -> Option<Self> {
        let Self::Checksum { checksum, .. } = self else { return Some(self.clone()) };
        let frame = checksum.frame_from(golden.first()).filter(|_| golden.frame_count() == 1)?;
        let picture = Picture::still(read.apply(frame));
        Some(Self::drawn(move || picture.clone()))
    }

    /// The same file, whose pixels came from a screen of `depth`.
    pub(crate) fn at_depth(&self, depth: Depth) -> Self {
        let mut origin = self.clone();
        if let Self::File(file) = &mut origin {
            file.options.depth = Some(depth);
        }
        origin
    }

    pub(crate) fn file(&self) -> Option<&StoredFile> {
        if let Self::File(file) = self { Some(file) } else { None }
    }

    pub(crate) fn label(&self) -> &str {
        match self {
            Self::File(StoredFile { label, .. })
            | Self::Captured { label, .. }
            | Self::Checksum { label, .. } => label,
            Self::Drawn(_) | Self::Broken(_) => "the frame",
        }
    }

    /// Puts the file's name on an error in it.
    pub(crate) fn blame(&self, error: impl Display) -> anyhow::Error {
        anyhow!("{}: {error}", self.label())
    }
}

impl StoredFile {
    pub(crate) fn new(path: PathBuf, label: String, options: ReadOptions) -> Self {
        Self { path, label, options, _folder: None }
    }

    pub(crate) fn decode(&self, bytes: Vec<u8>) -> Result<Picture> {
        Picture::decode(bytes, &self.options).map_err(|error| anyhow!("{}: {error}", self.label))
    }

    pub(crate) fn bytes(&self) -> Result<Vec<u8>> {
        read_file(&self.path).with_context(|| self.label.clone())
    }
}
