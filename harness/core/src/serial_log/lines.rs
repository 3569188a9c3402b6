//! The lines of a log as a terminal or a shell saved it.

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::mem;

use crate::picture::text::{ByteOrder, SAMPLE_BYTES, utf16_order, without_colours};

/// Longer lines are cut, so that binary noise cannot fill the memory.
const MAX_LINE_UNITS: usize = 1 << 24;
const LF: u16 = 0x0a;
const CR: u16 = 0x0d;

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    /// What Windows PowerShell writes for `>`.
    Utf16(ByteOrder),
}

/// Numbered lines, without their endings and colour codes.
pub(super) struct Lines<R> {
    bytes: io::Bytes<R>,
    /// What was read to tell the encoding, and comes before `bytes`.
    start: VecDeque<u8>,
    /// Known once the start has been read.
    encoding: Option<Encoding>,
    number: usize,
    is_after_cr: bool,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(log: R) -> Self {
        Self { bytes: log.bytes(), start: VecDeque::new(), encoding: None, number: 0, is_after_cr: false }
    }

    fn next_byte(&mut self) -> io::Result<Option<u8>> {
        self.start.pop_front().map(Ok).or_else(|| self.bytes.next()).transpose()
    }

    fn next_unit(&mut self) -> io::Result<Option<u16>> {
        if self.encoding.is_none() {
            self.start = self.bytes.by_ref().take(SAMPLE_BYTES).collect::<io::Result<_>>()?;
            self.encoding =
                Some(utf16_order(self.start.make_contiguous()).map_or(Encoding::Utf8, Encoding::Utf16));
        }
        let Some(first) = self.next_byte()? else { return Ok(None) };
        match self.encoding {
            Some(Encoding::Utf16(join)) => Ok(self.next_byte()?.map(|second| join([first, second]))),
            _ => Ok(Some(first.into())),
        }
    }

    pub(super) fn next_line(&mut self) -> io::Result<Option<(usize, String)>> {
        let mut units = Vec::new();
        while units.len() < MAX_LINE_UNITS {
            let unit = self.next_unit()?;
            let was_after_cr = mem::replace(&mut self.is_after_cr, unit == Some(CR));
            match unit {
                None if units.is_empty() => return Ok(None),
                // CRLF, and the CRCRLF of a stream that was converted twice, end one line.
                Some(CR | LF) if was_after_cr => {}
                None | Some(CR | LF) => break,
                Some(unit) => units.push(unit),
            }
        }
        self.number += 1;
        let text = if let Some(Encoding::Utf16(_)) = self.encoding {
            String::from_utf16_lossy(&units)
        } else {
            String::from_utf8_lossy(&units.iter().map(|&unit| unit as u8).collect::<Vec<_>>()).into_owned()
        };
        Ok(Some((self.number, without_colours(&text))))
    }
}
