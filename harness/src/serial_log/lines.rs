//! The lines of a log as a terminal or a shell saved it.

use std::io::{self, BufRead};

use crate::picture::text::without_colours;

/// Longer lines are cut, so that binary noise cannot fill the memory.
const MAX_LINE_UNITS: usize = 1 << 24;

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
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(log: R) -> Self {
        Self { bytes: log.bytes(), encoding: None, number: 1 }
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
        let number = self.number;
        let mut units = Vec::new();
        while units.len() < MAX_LINE_UNITS {
            match self.next_unit()? {
                None if units.is_empty() => return Ok(None),
                None | Some(0x0d) => break,
                Some(0x0a) => {
                    self.number += 1;
                    break;
                }
                Some(unit) => units.push(unit),
            }
        }
        let text = if let Some(Encoding::Utf16(_)) = self.encoding {
            String::from_utf16_lossy(&units)
        } else {
            String::from_utf8_lossy(&units.iter().map(|&unit| unit as u8).collect::<Vec<_>>()).into_owned()
        };
        Ok(Some((number, without_colours(&text))))
    }
}
