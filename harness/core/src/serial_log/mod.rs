//! Frames in a serial log. `docs/serial-log.md` defines the protocol.

mod assembly;
mod boots;
mod ending;
mod lines;
mod record;

use std::fmt;
use std::io::{self, BufRead};

use self::assembly::Assembly;
use self::boots::Boots;
pub use self::boots::{Evidence, LeftBehind};
pub use self::ending::{DONE, Ending};
use self::lines::Lines;
use self::record::{Fields, Record, VERSION, records};
use crate::choice::Choice;
use crate::frame::{Frame, Narrowing, SizeError};
use crate::picture::{Picture, PixelFormat};

/// A frame that the log speaks of. A name can come more than once, as it does after a reboot.
#[derive(Debug)]
pub struct Entry {
    /// Never empty and free of control characters, but not yet checked as a path.
    pub name: String,
    /// The line of its first record, from 1.
    pub line: usize,
    pub picture: Result<Picture, LogError>,
}

/// Why an entry has no picture.
#[derive(Debug, thiserror::Error)]
pub enum LogError {
    /// Not damage: the device sent a `sum` record, to be held against a frame from elsewhere.
    #[error("the log has only a checksum of this frame ({0})")]
    ChecksumOnly(Checksum),
    #[error("damaged: the record at line {line} is garbled or cut short")]
    Garbled { line: usize },
    #[error("damaged: its begin record is missing")]
    NoBegin,
    #[error("truncated: there is no end record, after {received} of {expected} bytes")]
    CutOff { received: usize, expected: usize },
    #[error("damaged: line {line} has the data for byte {offset}, where byte {received} was due")]
    Gap { line: usize, received: usize, offset: usize },
    #[error("truncated: it ends after {received} bytes, and its size and format take {expected}")]
    Short { received: usize, expected: usize },
    #[error("damaged: line {line} goes past the {expected} bytes that its size and format take")]
    Long { line: usize, expected: usize },
    #[error("damaged: its pixels have the checksum {found:08x}, and the device sent {stated:08x}")]
    Corrupt { stated: u32, found: u32 },
    #[error("damaged: its begin and end records disagree on size or format")]
    EndDisagrees,
    #[error("{0:?} is not a pixel format; the formats are {known}", known = format_names())]
    Format(String),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("the log uses version {0} of the protocol, and this framegate reads version {VERSION}")]
    Version(u32),
}

fn format_names() -> String {
    PixelFormat::ALL.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
}

/// What a `sum` record says of a frame that it does not carry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Checksum(Fields);

impl Checksum {
    /// Whether the device held exactly `frame`, rounded or truncated to the record's format.
    pub fn matches(self, frame: &Frame) -> bool {
        self.frame_from(frame).is_some()
    }

    /// What the device would have sent as a whole frame, if that is `expected` in the record's format.
    pub fn frame_from(self, expected: &Frame) -> Option<Frame> {
        let Fields { size, format, crc } = self.0;
        if expected.size() != size || (expected.alpha().is_some() && !format.has_alpha()) {
            return None;
        }
        let mut packings = Narrowing::BOTH.into_iter().map(|narrowing| format.pack(expected, narrowing));
        packings.find(|bytes| crc32fast::hash(bytes) == crc).map(|bytes| format.unpack(&bytes, size))
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}, {} {}", self.0.crc, self.0.size, self.0.format.name())
    }
}

/// Every frame of `log`, whole or not, holding one at a time. It ends after an error.
pub fn read<R: BufRead>(log: R) -> Log<R> {
    Log { lines: Some(Lines::new(log)), assembly: Assembly::default(), boots: Boots::default() }
}

/// The frames of a log, in order.
pub struct Log<R> {
    lines: Option<Lines<R>>,
    assembly: Assembly,
    boots: Boots,
}

impl<R> Log<R> {
    /// The frames that the last boot did not send, though an earlier one did. Ask after the last entry.
    pub fn left_behind(&self) -> Option<LeftBehind> {
        self.boots.left_behind()
    }

    /// The line at which the boot of the latest entry starts.
    pub fn boot_line(&self) -> usize {
        self.boots.boot_line()
    }

    fn take_line(&mut self, line: usize, text: &str) {
        self.boots.read_line(line, text);
        for record in records(text, line) {
            if let Record::Begin(label) | Record::Sum(label) = &record
                && label.is_intact()
            {
                self.boots.frame_starts(line, &label.name, text);
            }
            self.assembly.take(record, line);
        }
    }
}

impl<R: BufRead> Iterator for Log<R> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.assembly.done.is_empty() {
            let read = self.lines.as_mut()?.next_line();
            match &read {
                Ok(Some((line, text))) => self.take_line(*line, text),
                _ => self.assembly.cut_off(),
            }
            match read.and_then(|line| self.assembly.within_limit().map(|()| line)) {
                Ok(Some(_)) => {}
                Ok(None) => self.lines = None,
                Err(error) => {
                    self.lines = None;
                    self.assembly.done.clear();
                    return Some(Err(error));
                }
            }
        }
        self.assembly.done.pop_front().map(Ok)
    }
}

#[cfg(test)]
mod tests {
    use framegate_emitter::Label;

    use super::*;
    use crate::frame::Size;

    fn entries(log: &str) -> Vec<Entry> {
        read(log.as_bytes()).collect::<io::Result<_>>().unwrap()
    }

    fn sum_record(format: &str, pixels: &[u8]) -> String {
        let mut checksum = framegate_emitter::Checksum::new();
        checksum.update(pixels);
        let mut log = String::new();
        Label::new("a b", 2, 1, format).unwrap().print_checksum(&checksum, |line| log.push_str(line));
        log
    }

    #[test]
    fn a_checksum_matches_the_frame_rounded_or_truncated_and_nothing_else() {
        let frame =
            |width, height| Frame::new(Size::new(width, height).unwrap(), vec![[255, 0, 6], [0, 0, 7]]);
        let matches =
            |format, pixels: &[u8], frame: &Frame| match entries(&sum_record(format, pixels))[0].picture {
                Err(LogError::ChecksumOnly(checksum)) => checksum.matches(frame),
                ref other => panic!("{other:?}"),
            };
        assert!(matches("rgb565be", &[0xf8, 1, 0, 1], &frame(2, 1)));
        assert!(matches("rgb565be", &[0xf8, 0, 0, 0], &frame(2, 1)));
        assert!(matches("rgb888", &[255, 0, 6, 0, 0, 7], &frame(2, 1)));
        assert!(!matches("rgb565be", &[0xf8, 0, 0, 1], &frame(2, 1)));
        assert!(!matches("rgb565le", &[0xf8, 0, 0, 0], &frame(2, 1)));
        assert!(!matches("rgb565be", &[0xf8, 0, 0, 0], &frame(1, 2)));
    }

    #[test]
    fn a_checksum_record_that_is_cut_or_changed_is_reported_and_not_believed() {
        let record = sum_record("gray8", &[1, 2]);
        for at in "<fg1 ".len()..record.len() {
            for damaged in [record[..at].to_owned(), format!("{}7{}", &record[..at], &record[at..])] {
                let [entry] = &entries(&damaged)[..] else { panic!("{damaged}") };
                assert!(matches!(entry.picture, Err(LogError::Garbled { line: 1 })), "{damaged}");
                assert!(at <= "<fg1 sum a b 2x1".len() || entry.name == "a b", "{damaged}");
            }
        }
    }

    #[test]
    fn lines_are_counted_whatever_ends_them_and_may_hold_several_records() {
        let record = sum_record("gray8", &[1, 2]);
        for ending in ["\n", "\r\n", "\r\r\n", "\r"] {
            let log = ["boot", &record, "ready", &record.repeat(2)].join(ending);
            assert_eq!(entries(&log).iter().map(|entry| entry.line).collect::<Vec<_>>(), [2, 4, 4]);
        }
    }
}
