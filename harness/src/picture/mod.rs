//! Stills and animations, and the files that hold them.

mod encode;
mod pixel_format;
mod raw;

use std::fmt;
use std::io;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub(crate) use self::encode::{encode_png, encode_png_quickly, png_note};
pub(crate) use self::pixel_format::PixelFormat;
use crate::depth::Depth;
use crate::frame::Frame;
use crate::geometry::{Size, SizeError};

/// What a file cannot say of itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ReadOptions {
    /// The layout of a raw dump. Files with a header of their own do not use these three.
    pub pixels: Option<PixelFormat>,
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

type Shots<'a> = Box<dyn Iterator<Item = Result<Shot, PictureError>> + Send + 'a>;

/// A still, or an animation that is decoded a frame at a time. Clones share their pixels.
#[derive(Clone)]
pub(crate) struct Picture {
    content: Arc<Content>,
    frame_count: usize,
    warnings: Vec<String>,
}

enum Content {
    Held(Vec<Shot>),
    Drawn { first: OnceLock<Shot>, draw: Box<dyn Fn(usize) -> Shot + Send + Sync> },
}

impl Picture {
    fn new(content: Content, frame_count: usize) -> Self {
        assert!(frame_count > 0, "a picture must have a frame");
        Self { content: Arc::new(content), frame_count, warnings: Vec::new() }
    }

    pub(crate) fn still(frame: Frame) -> Self {
        Self::from_shots(vec![Shot { frame: Arc::new(frame), delay: None }])
    }

    /// `shots` must not be empty.
    pub(crate) fn from_shots(shots: Vec<Shot>) -> Self {
        let frame_count = shots.len();
        Self::new(Content::Held(shots), frame_count)
    }

    /// An animation of at least one frame, each drawn when it is asked for. Only the first is kept.
    pub(crate) fn drawn(frame_count: usize, draw: impl Fn(usize) -> Shot + Send + Sync + 'static) -> Self {
        Self::new(Content::Drawn { first: OnceLock::new(), draw: Box::new(draw) }, frame_count)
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

    fn first_shot(&self) -> &Shot {
        match &*self.content {
            Content::Held(shots) => &shots[0],
            Content::Drawn { first, draw } => first.get_or_init(|| draw(0)),
        }
    }

    /// The still, or the animation's first frame.
    pub(crate) fn first(&self) -> &Frame {
        &self.first_shot().frame
    }

    /// At least 1.
    pub(crate) fn frame_count(&self) -> usize {
        self.frame_count
    }

    /// Every frame, composed, from the start. It ends after an error.
    pub(crate) fn shots(&self) -> Shots<'_> {
        match &*self.content {
            Content::Held(shots) => Box::new(shots.iter().cloned().map(Ok)),
            Content::Drawn { draw, .. } => {
                let shot = move |index| if index == 0 { self.first_shot().clone() } else { draw(index) };
                Box::new((0..self.frame_count).map(shot).map(Ok))
            }
        }
    }

    /// What was doubtful in the file, such as a colour profile other than sRGB.
    pub(crate) fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture").field("frame_count", &self.frame_count).finish_non_exhaustive()
    }
}
