//! The lines of a trace.

use core::fmt::{self, Write};

use heapless::String;

use crate::CRC;

const MARKER: &str = "<fgt1 ";
const BYTES_PER_LINE: usize = 48;
const MAX_LINE_BYTES: usize = 160;
/// Pixels of one, two or three bytes all repeat within six.
const UNIT_BYTES: usize = 6;
/// A word of a trace may stand for at most 1 MiB.
const MAX_REPEATS: usize = 1 << 17;

/// The levels of the pins that say what a byte is.
#[derive(Default)]
pub(super) struct Pins {
    pub is_data: bool,
    pub is_deselected: bool,
    pub is_writing: bool,
    pub byte: u8,
}

pub(super) struct Printer<P: ?Sized> {
    pub pins: Pins,
    /// The number of the next record, in a serial log.
    number: Option<u32>,
    print_line: P,
}

impl<P> Printer<P> {
    pub(super) fn new(print_line: P, is_in_log: bool) -> Self {
        Self { pins: Pins::default(), number: is_in_log.then_some(0), print_line }
    }
}

impl Printer<dyn FnMut(&str) + '_> {
    pub(super) fn print(&mut self, record: fmt::Arguments<'_>) {
        // The capacity is that of the longest record.
        let mut line = String::<MAX_LINE_BYTES>::new();
        if let Some(number) = &mut self.number {
            let _ = write!(line, "{MARKER}{number} {record}");
            let check = CRC.checksum(&line.as_bytes()[MARKER.len()..]);
            let _ = write!(line, " {check:08x}>");
            *number = number.wrapping_add(1);
        } else {
            let _ = line.write_fmt(record);
        }
        (self.print_line)(&line);
    }

    /// Prints `start` with the first bytes, and the rest on lines that start with `+`.
    pub(super) fn print_bytes(&mut self, start: fmt::Arguments<'_>, mut bytes: &[u8]) {
        let mut start = Some(start);
        while start.is_some() || !bytes.is_empty() {
            let word = Word::first_of(bytes);
            bytes = &bytes[word.bytes.len() * word.count..];
            match start.take() {
                Some(start) => self.print(format_args!("{start}{word}")),
                None => self.print(format_args!("+{word}")),
            }
        }
    }

    /// Prints bytes as commands or as data, as the pins stand.
    pub(super) fn print_clocked(&mut self, bus: &str, bytes: &[u8]) {
        if !self.pins.is_deselected && !bytes.is_empty() {
            let level = if self.pins.is_data { 'd' } else { 'c' };
            self.print_bytes(format_args!("{bus} {level}"), bytes);
        }
    }
}

/// Bytes, `count` times over. A fill is far shorter so, which matters on a serial line.
struct Word<'a> {
    bytes: &'a [u8],
    count: usize,
}

impl<'a> Word<'a> {
    fn first_of(bytes: &'a [u8]) -> Self {
        let units = bytes.as_chunks::<UNIT_BYTES>().0;
        match units.iter().take(MAX_REPEATS).take_while(|&unit| *unit == units[0]).count() {
            count if count * UNIT_BYTES > BYTES_PER_LINE => Self { bytes: &units[0], count },
            _ => Self { bytes: &bytes[..bytes.len().min(BYTES_PER_LINE)], count: 1 },
        }
    }
}

/// With the space before it.
impl fmt::Display for Word<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.bytes.is_empty() {
            f.write_char(' ')?;
        }
        for nibble in self.bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]) {
            f.write_char(char::from_digit(nibble.into(), 16).unwrap_or_default())?;
        }
        if self.count > 1 { write!(f, "*{}", self.count) } else { Ok(()) }
    }
}
