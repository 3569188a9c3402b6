//! Hex with no offsets, from `printf`, `ESP_LOG_BUFFER_HEX` and Zephyr's `LOG_HEXDUMP`.
//!
//! Lines that are not hex are left out. The caller checks the length, which shows when data was among them.

use std::collections::BTreeMap;

use super::encoding::is_noise;
use super::numbers::{Numbers, hex_bytes, is_hex, is_hex_bytes, quoted, unprefixed, word_bytes_for};
use super::offset_dump::is_row;
use super::prefix::{self, Line, Speaker};
use crate::picture::PictureError;

/// Less than this after a line's noise is taken for more of the noise.
const MIN_DATA_AFTER_NOISE: usize = 8;

pub(super) struct Dump {
    pub numbers: Numbers,
    pub left_out: LeftOut,
}

/// The lines that were not read as data.
#[derive(Default)]
pub(super) struct LeftOut {
    pub bytes: usize,
    /// The first line, and why.
    pub first: Option<String>,
    /// The first that is mostly hex, and why.
    pub first_damaged: Option<String>,
}

impl LeftOut {
    pub(super) fn add(&mut self, number: usize, line: &str) {
        let why = || match words(line).find(|word| !is_hex(unprefixed(word.trim_end_matches(':')))) {
            Some(word) => format!("line {number} has {}, which is not hex", quoted(word)),
            None => format!("line {number} is not laid out like the rest"),
        };
        self.bytes += line.len();
        self.first.get_or_insert_with(why);
        let digits = line.chars().filter(|c| c.is_ascii_hexdigit() || " \t,x".contains(*c)).count();
        if self.first_damaged.is_none() && words(line).nth(2).is_some() && digits * 10 >= line.len() * 9 {
            self.first_damaged = Some(why());
        }
    }
}

/// The lines that are not blank, without their prefixes or the noise that a capture starts with.
pub(super) fn dump_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut has_data_begun = false;
    let lines = prefix::lines(text).map(move |mut line| {
        if !has_data_begun {
            let clean = line.text.rsplit(is_noise).next().unwrap_or_default();
            if clean.len() < line.text.len() && clean.len() >= MIN_DATA_AFTER_NOISE && !is_row(line.text) {
                line =
                    prefix::lines(clean).next().map_or(line, |clean| Line { number: line.number, ..clean });
            }
            has_data_begun = line.text.len() >= MIN_DATA_AFTER_NOISE && (is_row(line.text) || is_data(line));
        }
        Line { text: line.text.trim(), ..line }
    });
    lines.filter(|line| !line.text.is_empty())
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split([' ', '\t', ',']).filter(|word| !word.is_empty())
}

fn is_data(line: Line<'_>) -> bool {
    match line.speaker {
        Speaker::Idf(_) => words(line.text).all(is_hex_bytes),
        _ => words(line.text).all(|word| is_hex(unprefixed(word))),
    }
}

/// The line without its column of characters and its C comments, which may run on to later lines.
fn uncommented<'a>(mut line: &'a str, is_in_comment: &mut bool) -> Vec<&'a str> {
    let mut pieces = Vec::new();
    loop {
        if *is_in_comment {
            let Some((_, rest)) = line.split_once("*/") else { return pieces };
            (line, *is_in_comment) = (rest, false);
        }
        let starts = |at: &usize| ["/*", "//", " |"].iter().any(|start| line[*at..].starts_with(start));
        let end = line.match_indices(['/', ' ']).map(|(at, _)| at).find(starts).unwrap_or(line.len());
        pieces.push(&line[..end]);
        let Some(rest) = line[end..].strip_prefix("/*") else { return pieces };
        (line, *is_in_comment) = (rest, true);
    }
}

pub(super) fn parse(text: &str) -> Result<Dump, PictureError> {
    let mut by_speaker = BTreeMap::<_, Vec<&str>>::new();
    let (mut left_out, mut is_in_comment) = (LeftOut::default(), false);
    for line in dump_lines(text) {
        let pieces = uncommented(line.text, &mut is_in_comment);
        if pieces.iter().all(|text| is_data(Line { text, ..line })) {
            by_speaker.entry(line.speaker).or_default().extend(pieces.into_iter().flat_map(words));
        } else {
            left_out.add(line.number, line.text);
        }
    }
    // Other parts of the firmware log numbers too.
    let digits = |words: &Vec<&str>| words.iter().map(|word| word.len()).sum::<usize>();
    let words = by_speaker.into_values().max_by_key(digits).unwrap_or_default();
    let longest = words.iter().map(|word| unprefixed(word).len()).max().unwrap_or(1);
    let numbers = match words.iter().find(|word| !is_hex_bytes(word)) {
        None if longest > 4 => Numbers::from_bytes(hex_bytes(&words).collect()),
        Some(word) if longest > 8 => {
            let cause = format!("{} is not whole bytes, two digits each", quoted(word));
            return Err(PictureError::invalid("hex dump", cause));
        }
        _ => {
            let values = words.iter().filter_map(|word| u32::from_str_radix(unprefixed(word), 16).ok());
            Numbers::from_values(&values.collect::<Vec<_>>(), word_bytes_for(longest))
        }
    };
    Ok(Dump { numbers, left_out })
}
