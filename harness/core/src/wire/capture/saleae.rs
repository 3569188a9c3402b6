//! The digital CSV that Saleae's Logic exports: a time in seconds, then each channel's level, for each change.

use super::lines::Lines;
use super::{Batch, Changes, Channel, Clock, Logic, MAX_CHANNELS, Source, on_line};
use crate::wire::event::Halt;
use crate::wire::{WireError, excerpt};

const TICKS_PER_SECOND: f64 = 1e12;

pub(super) fn is_header(line: &[u8]) -> bool {
    let first: Vec<u8> = cells(line).next().unwrap_or_default().to_ascii_lowercase();
    line.contains(&b',') && matches!(&first[..], b"time [s]" | b"time[s]" | b"time (s)" | b"time")
}

fn cells(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut is_quoted = false;
    let is_comma = move |&byte: &u8| {
        is_quoted ^= byte == b'"';
        byte == b',' && !is_quoted
    };
    line.split(is_comma).map(<[u8]>::trim_ascii).map(|cell| match cell {
        [b'"', inner @ .., b'"'] => inner,
        _ => cell,
    })
}

/// Logic 2 can also write the time of day, as in `2025-01-31T12:00:00.000000250+00:00`.
fn seconds(cell: &[u8]) -> Option<f64> {
    let text = str::from_utf8(cell).ok()?;
    let seconds = match text.split_once('T') {
        Some((_, time)) => (time.split(['Z', '+', '-']).next()?.split(':'))
            .try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?)),
        None => text.parse().ok(),
    };
    seconds.filter(|seconds: &f64| seconds.abs() < 1e6)
}

pub(super) struct Table<'a> {
    source: &'a mut dyn Source,
    channels: Vec<Channel>,
    header_line: u64,
    start_seconds: f64,
    cut_line: Option<u64>,
}

impl<'a> Table<'a> {
    pub(super) fn open(source: &'a mut dyn Source) -> Result<Self, WireError> {
        let (mut channels, mut header_line, mut start_seconds) = (Vec::new(), None, 0.0);
        let mut lines = Lines::new(source)?;
        while let Some(line) = lines.next_line()? {
            if header_line.is_some() && !line.text.is_empty() {
                start_seconds = cells(line.text).next().and_then(seconds).unwrap_or_default();
                break;
            }
            if is_header(line.text) {
                let names = cells(line.text).skip(1).take(MAX_CHANNELS).map(String::from_utf8_lossy);
                channels = names.enumerate().map(|(index, name)| Channel::new(&name, index)).collect();
                header_line = Some(line.number);
            }
        }
        drop(lines);
        Ok(Self {
            source,
            channels,
            header_line: header_line.unwrap_or_default(),
            start_seconds,
            cut_line: None,
        })
    }
}

/// A row's time and levels. `places` has each channel's bit, or 0.
fn row(text: &[u8], places: &[u16]) -> Result<(f64, u16), String> {
    let mut cells = cells(text);
    let time = cells.next().unwrap_or_default();
    let seconds = seconds(time).ok_or_else(|| format!("`{}` is not a time in seconds", excerpt(time)))?;
    let mut levels = 0;
    for (index, &place) in places.iter().enumerate() {
        match cells.next() {
            None => return Err(format!("it has {index} of the {} channels", places.len())),
            Some(b"1") => levels |= place,
            Some(cell) if cell != b"0" && place != 0 => {
                return Err(format!(
                    "`{}` is not 0 or 1: export the digital channels as raw data",
                    excerpt(cell)
                ));
            }
            Some(_) => {}
        }
    }
    Ok((seconds, levels))
}

impl Logic for Table<'_> {
    fn channels(&self) -> &[Channel] {
        &self.channels
    }

    fn clock(&self) -> Clock {
        Clock { start_ns: self.start_seconds * 1e9, tick_ns: 1e9 / TICKS_PER_SECOND, is_sampled: false }
    }

    fn play(&mut self, picks: &[(usize, u16)], out: Changes<'_>) -> Result<u64, Halt> {
        let mut places = vec![0; self.channels.len()];
        for &(channel, place) in picks {
            places[channel] = place;
        }
        let (mut batch, mut last) = (Batch::new(out), self.start_seconds);
        let tick = |seconds: f64| ((seconds - self.start_seconds) * TICKS_PER_SECOND).round() as u64;
        let mut lines = Lines::new(self.source)?;
        while let Some(line) = lines.next_line()? {
            if line.number <= self.header_line || line.text.is_empty() {
                continue;
            }
            match row(line.text, &places) {
                Ok((seconds, levels)) if seconds >= last => {
                    last = seconds;
                    batch.push(tick(seconds), levels)?;
                }
                Ok(_) => return Err(on_line(line.number, "its time is before that of the line above").into()),
                Err(_) if line.is_cut => self.cut_line = Some(line.number),
                Err(why) => return Err(on_line(line.number, why).into()),
            }
        }
        batch.flush().map(|()| tick(last))
    }

    fn flaw(&self) -> Option<String> {
        self.cut_line.map(|line| format!("the file is cut: it ends inside line {line}"))
    }
}
