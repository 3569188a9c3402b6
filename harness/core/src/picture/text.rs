//! Pixels that were saved as text.

use super::pixel_format::Packing;
use super::{PictureError, PixelFormat};

const ESCAPE: char = '\x1b';

/// The file as text with `\n` line endings, if it is text.
pub(super) fn decode(bytes: &[u8]) -> Option<String> {
    let wide = |bytes: &[u8], join: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(join).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
    };
    // Comments come in any encoding, and a serial capture starts with noise.
    let is_odd = |c: &char| *c == char::REPLACEMENT_CHARACTER || c.is_control() && !c.is_whitespace();
    let is_text = text.chars().filter(is_odd).count() * 10 < text.chars().count();
    is_text.then(|| without_colours(&text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ")))
}

/// Removes ANSI control sequences. One that was cut short takes no text with it.
pub fn without_colours(text: &str) -> String {
    let mut pieces = text.split(ESCAPE);
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let text = piece.strip_prefix('[').and_then(|sequence| {
            let end = sequence.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';' || c == '?');
            end.strip_prefix(|c: char| c.is_ascii_alphabetic())
        });
        plain.push_str(text.unwrap_or(piece));
    }
    plain
}

/// Removes C comments, and keeps every line at its number.
pub(super) fn without_comments(mut text: &str) -> String {
    let mut code = String::with_capacity(text.len());
    while let Some((before, after)) = text.split_once('/') {
        code.push_str(before);
        if let Some(comment) = after.strip_prefix('*') {
            let (comment, rest) = comment.split_once("*/").unwrap_or((comment, ""));
            code.push(' ');
            code.extend(comment.matches('\n'));
            text = rest;
        } else if after.starts_with('/') {
            text = after.trim_start_matches(|c| c != '\n');
        } else {
            code.push('/');
            text = after;
        }
    }
    code + text
}

/// The data of a hex dump or an array.
pub(super) struct Numbers {
    /// Each number in `word_bytes` bytes, the lowest first.
    pub data: Vec<u8>,
    pub word_bytes: usize,
    pub first_skipped_line: Option<usize>,
}

impl Numbers {
    /// Each value must fit in `word_bytes`.
    pub(super) fn from_values(values: &[u32], word_bytes: usize) -> Self {
        let data = values.iter().flat_map(|value| value.to_le_bytes().into_iter().take(word_bytes)).collect();
        Self { data, word_bytes, first_skipped_line: None }
    }

    /// The dump's bytes. A number wider than a byte is a pixel's value, so byte order does not apply to it.
    pub(super) fn bytes(&self, format: Option<PixelFormat>) -> Result<Vec<u8>, PictureError> {
        let mut data = self.data.clone();
        match format.map(|format| format.packing) {
            Some(packing) if self.word_bytes > 1 && packing.bits() != self.word_bytes * 8 => {
                return Err(PictureError::Malformed(format!(
                    "it holds {}-bit numbers, and a pixel of the given format has {} bits",
                    self.word_bytes * 8,
                    packing.bits()
                )));
            }
            Some(Packing::BigEndian(_)) => data.chunks_exact_mut(self.word_bytes).for_each(<[u8]>::reverse),
            _ => {}
        }
        Ok(data)
    }
}

/// The bytes of the smallest C type that holds a number of so many hex digits.
pub(super) fn word_bytes_for(hex_digits: usize) -> usize {
    hex_digits.div_ceil(2).next_power_of_two()
}
