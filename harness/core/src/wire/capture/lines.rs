//! Text as shells and editors save it.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use super::{Source, from_start, on_line};
use crate::wire::WireError;

/// Room for ten of the largest frames in hex.
const MAX_LINE_BYTES: usize = 1 << 24;

/// Drops a byte order mark, and converts the UTF-16 that Windows PowerShell writes for `>`.
pub(super) fn as_utf8<'a>(mut source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut start = Vec::new();
    source.by_ref().take(3).read_to_end(&mut start)?;
    let (mark_bytes, join): (usize, Option<Join>) = match start[..] {
        [0xEF, 0xBB, 0xBF] => (3, None),
        [0xFF, 0xFE, ..] => (2, Some(u16::from_le_bytes)),
        [0xFE, 0xFF, ..] => (2, Some(u16::from_be_bytes)),
        _ => (0, None),
    };
    let rest = Cursor::new(start.split_off(mark_bytes)).chain(source);
    Ok(match join {
        Some(join) => Box::new(Utf16 { source: rest, join, converted: Cursor::default() }),
        None => Box::new(rest),
    })
}

type Join = fn([u8; 2]) -> u16;

struct Utf16<R> {
    source: R,
    join: Join,
    converted: Cursor<String>,
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.converted.fill_buf()?.is_empty() {
            let mut bytes = Vec::new();
            self.source.by_ref().take(1 << 13).read_to_end(&mut bytes)?;
            let is_half_a_pair = |&unit: &[u8; 2]| (0xD800..0xDC00).contains(&(self.join)(unit));
            if bytes.last_chunk().is_some_and(is_half_a_pair) {
                self.source.by_ref().take(2).read_to_end(&mut bytes)?;
            }
            let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(self.join).collect();
            self.converted = Cursor::new(String::from_utf16_lossy(&units));
        }
        self.converted.read(buffer)
    }
}

pub(super) struct Lines<'a> {
    reader: BufReader<Box<dyn Read + 'a>>,
    text: Vec<u8>,
    number: u64,
}

pub(super) struct Line<'a> {
    pub number: u64,
    /// Without the space at its ends.
    pub text: &'a [u8],
    /// The file ends before the line does.
    pub is_cut: bool,
}

impl<'a> Lines<'a> {
    pub(super) fn new(source: &'a mut dyn Source) -> io::Result<Self> {
        Ok(Self {
            reader: BufReader::with_capacity(1 << 16, from_start(source)?),
            text: Vec::new(),
            number: 0,
        })
    }

    pub(super) fn next_line(&mut self) -> Result<Option<Line<'_>>, WireError> {
        self.text.clear();
        self.number += 1;
        match self.reader.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut self.text)? {
            0 => Ok(None),
            1..=MAX_LINE_BYTES => Ok(Some(Line {
                number: self.number,
                text: self.text.trim_ascii(),
                is_cut: !self.text.ends_with(b"\n"),
            })),
            _ => Err(on_line(self.number, format_args!("it is over the limit of {MAX_LINE_BYTES} bytes"))),
        }
    }
}
