//! Prints a display's frames to a serial log, for `framegate` to gate.
//!
//! It needs no allocator and no framebuffer: pixels can be written a strip at a time. Each line goes to a
//! closure in one piece and without its ending, so any `println!` or logger will do.
//! `include/framegate.h` prints the same lines from C. To gate the display's driver too, record its bus
//! with [`trace`].
//!
//! ```
//! use framegate_emitter::Label;
//!
//! let mut log = Vec::new();
//! let label = Label::new("flag", 2, 1, "rgb565be")?;
//! label.print_frame(&[0xf8, 0x00, 0x00, 0x1f], |line| log.push(line.to_owned()));
//! assert_eq!(log[1], "<fg1 data 0 +AAAHw==>");
//! # Ok::<(), framegate_emitter::LabelError>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

pub mod trace;

use core::fmt::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use crc::{CRC_32_ISO_HDLC, Crc, Digest};
use heapless::{String, Vec};

const MARKER: &str = "<fg1 ";
const MAX_NAME_BYTES: usize = 100;
const MAX_FORMAT_BYTES: usize = 16;
const MAX_LABEL_BYTES: usize = MAX_NAME_BYTES + " 65535x65535 ".len() + MAX_FORMAT_BYTES;
const MAX_LINE_BYTES: usize = "<fg1 end ".len() + MAX_LABEL_BYTES + " 01234567 01234567>".len();
const BYTES_PER_LINE: usize = 72;

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// A frame's name, size and pixel format.
#[derive(Clone, Debug)]
pub struct Label(String<MAX_LABEL_BYTES>);

/// Why a [`Label`] could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LabelError {
    /// The name is empty or over 100 bytes, or has `<`, `>` or a control character.
    Name,
    /// The format is not 1 to 16 letters, digits and hyphens.
    Format,
}

impl fmt::Display for LabelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Name => "a frame's name must be 1 to 100 bytes, without <, > or control characters",
            Self::Format => "a pixel format must be one of framegate's names, such as rgb565be",
        })
    }
}

impl core::error::Error for LabelError {}

impl Label {
    /// Labels a frame of the case `name`, which may come from `format_args!`.
    ///
    /// `format` is a name that `framegate compare --pixels` takes, such as `rgb565be` or `mono-pages`.
    ///
    /// # Errors
    ///
    /// If the name or the format cannot stand in a line of the log.
    pub fn new(name: impl fmt::Display, width: u16, height: u16, format: &str) -> Result<Self, LabelError> {
        let mut text = String::new();
        write!(text, "{name}").map_err(|_| LabelError::Name)?;
        if !(1..=MAX_NAME_BYTES).contains(&text.len()) || text.bytes().any(is_reserved) {
            return Err(LabelError::Name);
        }
        let is_word = format.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        if !(1..=MAX_FORMAT_BYTES).contains(&format.len()) || !is_word {
            return Err(LabelError::Format);
        }
        write!(text, " {width}x{height} {format}").map_err(|_| LabelError::Format)?;
        Ok(Self(text))
    }

    /// Prints a whole frame. Its rows must not be padded.
    pub fn print_frame(&self, pixels: &[u8], print_line: impl FnMut(&str)) {
        let mut frame = self.begin(print_line);
        frame.write(pixels);
        frame.end();
    }

    /// Starts a frame whose pixels come in parts. Only one frame can be under way in a log.
    pub fn begin<P: FnMut(&str)>(&self, mut print_line: P) -> FramePrinter<'_, P> {
        print_checked(format_args!("begin {}", self.0), &mut print_line);
        FramePrinter { label: self, print_line, checksum: Checksum::new(), offset: 0, pending: Vec::new() }
    }

    /// Prints one line that stands for the frame: enough to tell whether it is exactly right.
    pub fn print_checksum(&self, checksum: &Checksum, print_line: impl FnMut(&str)) {
        print_checked(format_args!("sum {} {:08x}", self.0, checksum.value()), print_line);
    }
}

fn is_reserved(byte: u8) -> bool {
    byte.is_ascii_control() || byte == b'<' || byte == b'>'
}

fn line(text: fmt::Arguments<'_>) -> String<MAX_LINE_BYTES> {
    let mut line = String::new();
    // The capacity is that of the longest record.
    let _ = line.write_fmt(text);
    line
}

/// Prints a record that ends in the CRC of its own text.
fn print_checked(record: fmt::Arguments<'_>, mut print_line: impl FnMut(&str)) {
    let mut line = line(format_args!("{MARKER}{record}"));
    let check = CRC.checksum(&line.as_bytes()[MARKER.len()..]);
    let _ = write!(line, " {check:08x}>");
    print_line(&line);
}

/// A frame under way, from [`Label::begin`].
#[must_use = "a frame that is not ended is reported as truncated"]
pub struct FramePrinter<'a, P> {
    label: &'a Label,
    print_line: P,
    checksum: Checksum,
    offset: usize,
    pending: Vec<u8, BYTES_PER_LINE>,
}

impl<P: FnMut(&str)> FramePrinter<'_, P> {
    /// Adds the next bytes of the frame. The parts can have any length.
    pub fn write(&mut self, pixels: &[u8]) {
        self.checksum.update(pixels);
        for &byte in pixels {
            if self.pending.push(byte).is_ok() && self.pending.is_full() {
                self.print_pending();
            }
        }
    }

    /// Prints what is left of the frame, and its checksum.
    pub fn end(mut self) {
        if !self.pending.is_empty() {
            self.print_pending();
        }
        print_checked(format_args!("end {} {:08x}", self.label.0, self.checksum.value()), self.print_line);
    }

    fn print_pending(&mut self) {
        let mut encoded = [0; BYTES_PER_LINE / 3 * 4];
        let length = STANDARD.encode_slice(&self.pending, &mut encoded).unwrap_or_default();
        let encoded = str::from_utf8(&encoded[..length]).unwrap_or_default();
        (self.print_line)(&line(format_args!("{MARKER}data {} {encoded}>", self.offset)));
        self.offset += self.pending.len();
        self.pending.clear();
    }
}

/// The CRC-32 of a frame's bytes, as zlib computes it.
///
/// ```
/// use framegate_emitter::Checksum;
///
/// let mut checksum = Checksum::new();
/// checksum.update(b"1234");
/// checksum.update(b"56789");
/// assert_eq!(checksum.value(), 0xcbf4_3926);
/// ```
#[derive(Clone)]
pub struct Checksum(Digest<'static, u32>);

impl Checksum {
    /// The checksum of no bytes.
    pub fn new() -> Self {
        Self(CRC.digest())
    }

    /// Adds the next bytes of the frame.
    pub fn update(&mut self, pixels: &[u8]) {
        self.0.update(pixels);
    }

    /// The checksum of the bytes so far.
    pub fn value(&self) -> u32 {
        self.0.clone().finalize()
    }
}

impl Default for Checksum {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Checksum({:08x})", self.value())
    }
}
