//! The lines of a log as a terminal or a shell saved it.

use std::io::{self, BufRead};
use std::mem;

use crate::picture::text::without_colours;

/// Longer lines are cut, so that binary noise cannot fill the memory.
const MAX_LINE_UNITS: usize = 1 << 24;
const LF: u16 = 0x0a;
const CR: u16 = 0x0d;

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    /// What Windows PowerShell writes for `>`. The function orders the two bytes.
    Utf16(fn([u8; 2]) -> u16),
}

/// Numbered lines, without their endings and colour codes.
pub(super) struct Lines<R> {
    bytes: io::Bytes<R>,
    /// Known once the first byte has been read.
    encoding: Option<Encoding>,
    number: usize,
    is_after_cr: bool,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(log: R) -> Self {
        Self { bytes: log.bytes(), encoding: None, number: 0, is_after_cr: false }
    }

    fn next_unit(&mut self) -> io::Result<Option<u16>> {
        let Some(first) = self.bytes.next().transpose()? else { return Ok(None) };
        match self.encoding {
            Some(Encoding::Utf8) => Ok(Some(first.into())),
            Some(Encoding::Utf16(join)) => {
                Ok(self.bytes.next().transpose()?.map(|second| join([first, second])))
            }
            None if first < 0xfe => {
                self.encoding = Some(Encoding::Utf8);
                Ok(Some(first.into()))
            }
            None => {
                let second = self.bytes.next().transpose()?;
                self.encoding = Some(match (first, second) {
                    (0xff, Some(0xfe)) => Encoding::Utf16(u16::from_le_bytes),
                    (0xfe, Some(0xff)) => Encoding::Utf16(u16::from_be_bytes),
                    _ => Encoding::Utf8,
                });
                Ok(second.map(u16::from))
            }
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
