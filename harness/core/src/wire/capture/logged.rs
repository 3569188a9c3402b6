//! A trace's records among the other lines of a serial log: `<fgt1 N RECORD CRC>`.

use super::lines::Lines;
use super::{Source, on_line};
use crate::wire::WireError;

const MARKER: &[u8] = b"<fgt";

/// Where the first record starts, whatever its version.
pub(super) fn find_marker(text: &[u8]) -> Option<usize> {
    text.windows(MARKER.len() + 2)
        .position(|window| matches!(window.strip_prefix(MARKER), Some([b'0'..=b'9', b' '])))
}

/// The text of each record in a line, from its version on.
pub(super) fn records(mut line: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let rest = &line[find_marker(line)? + MARKER.len()..];
        let end = rest.iter().position(|&byte| byte == b'>' || byte == b'<').unwrap_or(rest.len());
        line = &rest[end..];
        Some(&rest[..end])
    })
}

/// Gives a record's number and its content.
pub(super) fn unwrap(record: &[u8]) -> Result<(u64, &[u8]), &'static str> {
    let record = record
        .strip_prefix(b"1 ")
        .ok_or("the log's trace is not of version 1: it needs a later framegate")?;
    let checked = || {
        let (text, check) = record.split_at(record.iter().rposition(|&byte| byte == b' ')?);
        let check = u32::from_str_radix(str::from_utf8(&check[1..]).ok()?, 16).ok()?;
        let (number, content) = text.split_at(text.iter().position(|&byte| byte == b' ')?);
        (crc32fast::hash(text) == check)
            .then_some((str::from_utf8(number).ok()?.parse().ok()?, &content[1..]))
    };
    checked().ok_or("a record of the trace is damaged or cut")
}

/// A device that restarts begins its trace again.
pub(super) struct Starts {
    /// How many records come before the last start.
    pub skipped_records: u64,
    pub count: u64,
}

pub(super) fn starts(source: &mut dyn Source) -> Result<Starts, WireError> {
    let (mut starts, mut seen, mut first_line) = (Starts { skipped_records: 0, count: 0 }, 0, None);
    let mut lines = Lines::new(source)?;
    while let Some(line) = lines.next_line()? {
        for record in records(line.text) {
            if record.starts_with(b"1 0 ") && unwrap(record).is_ok() {
                starts = Starts { skipped_records: seen, count: starts.count + 1 };
            }
            seen += 1;
            first_line.get_or_insert((line.number, unwrap(record).err()));
        }
    }
    match first_line {
        None => Err(WireError::NoCapture),
        Some((line, why)) if starts.count == 0 => {
            Err(on_line(line, why.unwrap_or("the start of the trace is not in the log")))
        }
        Some(_) => Ok(starts),
    }
}
