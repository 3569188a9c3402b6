//! Stills and animations, and the files that hold them.

mod encode;

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use self::encode::{encode_png, png_note};
use crate::depth::Depth;
use crate::frame::Frame;
use crate::geometry::{Size, SizeError};

/// What a file cannot say of itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ReadOptions {
    /// The layout of a raw dump. Files with a header of their own do not use these three.
    pub pixels: Option<String>,
    pub size: Option<Size>,
    pub stride_bytes: Option<usize>,
    /// The file is a negative.
    pub invert: bool,
    /// The depth that the pixels had before they were saved in a deeper file.
    pub depth: Option<Depth>,
}

/// Why a picture could not be read. The caller names the file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PictureError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("{0}")]
    Malformed(String),
}

/// One frame of a picture.
#[derive(Clone, Debug)]
pub(crate) struct Shot {
    pub frame: Arc<Frame>,
    /// How long it is shown. A still has none.
    pub delay: Option<Duration>,
}

/// A still, or an animation that is decoded a frame at a time.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    first: Arc<Frame>,
    warnings: Vec<String>,
}

impl Picture {
    pub(crate) fn still(frame: Frame) -> Self {
        Self { first: Arc::new(frame), warnings: Vec::new() }
    }

    pub(crate) fn open(path: &Path, options: &ReadOptions) -> Result<Self, PictureError> {
        Self::decode(std::fs::read(path)?, options)
    }

    pub(crate) fn decode(bytes: Vec<u8>, _options: &ReadOptions) -> Result<Self, PictureError> {
        let malformed =
            |error: png::DecodingError| PictureError::Malformed(format!("not a valid PNG: {error}"));
        let mut decoder = png::Decoder::new(io::Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(malformed)?;
        let size = Size::new(reader.info().width, reader.info().height)?;
        let samples = reader.output_color_type().0.samples();
        let mut data = vec![0; size.pixels() * samples];
        reader.next_frame(&mut data).map_err(malformed)?;
        let pixels =
            data.chunks_exact(samples).map(|p| if samples < 3 { [p[0]; 3] } else { [p[0], p[1], p[2]] });
        let alpha =
            data.chunks_exact(samples).map(|p| if samples % 2 == 0 { p[samples - 1] } else { u8::MAX });
        Ok(Self::still(Frame::new(size, pixels.collect()).with_alpha(alpha.collect())))
    }

    /// The still, or the animation's first frame.
    pub(crate) fn first(&self) -> &Frame {
        &self.first
    }

    /// At least 1.
    pub(crate) fn frame_count(&self) -> usize {
        1
    }

    /// Every frame, composed, from the start. It ends after an error.
    pub(crate) fn shots(&self) -> Box<dyn Iterator<Item = Result<Shot, PictureError>> + '_> {
        Box::new(std::iter::once(Ok(Shot { frame: Arc::clone(&self.first), delay: None })))
    }

    /// What was doubtful in the file, such as a colour profile other than sRGB.
    pub(crate) fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
