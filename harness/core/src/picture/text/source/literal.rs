//! Strings that hold bytes: Python's and Rust's `b'\xf8\x00'`, and C's `"\370\000"`.

use super::code::{Code, STRING_MARK};
use crate::picture::PictureError;
use crate::picture::text::numbers::{hex_bytes, is_hex_bytes, quoted};

pub(super) struct Literal<'a> {
    /// Where its mark is in the code.
    pub at: usize,
    /// Between the quotes, with its escapes.
    body: &'a str,
    has_b_prefix: bool,
    is_closed: bool,
}

impl<'a> Literal<'a> {
    /// The literal whose quote starts `text`, and its length. One that is not closed ends with its line.
    pub(super) fn at(text: &'a str, at: usize, has_b_prefix: bool) -> (Self, usize) {
        let bytes = text.as_bytes();
        let mut end = 1;
        while end < bytes.len() && bytes[end] != bytes[0] && bytes[end] != b'\n' {
            end += if bytes[end] == b'\\' { 2 } else { 1 };
        }
        let end = end.min(bytes.len());
        let is_closed = bytes.get(end) == bytes.first();
        (Self { at, body: &text[1..end], has_b_prefix, is_closed }, end + usize::from(is_closed))
    }

    fn unescape_into(&self, data: &mut Vec<u8>) -> Result<(), String> {
        if !self.is_closed {
            return Err("a string is never closed, so the file may be cut short or its lines wrapped".into());
        }
        if let Some(other) = self.body.chars().find(|c| !c.is_ascii()) {
            return Err(format!("{other:?} is not one byte; write it as an escape"));
        }
        let mut rest = self.body;
        while let Some((plain, escape)) = rest.split_once('\\') {
            data.extend(plain.bytes());
            let digits =
                |text: &str, radix, most| text.chars().take(most).take_while(|c| c.is_digit(radix)).count();
            let (byte, length) = match escape.as_bytes()[0] {
                b'\n' => (None, 1),
                b'0'..=b'7' => {
                    let length = digits(escape, 8, 3);
                    (Some(u8::from_str_radix(&escape[..length], 8).ok()), length)
                }
                // Python and Rust take two digits, and C all that there are.
                b'x' if self.has_b_prefix && digits(&escape[1..], 16, 2) < 2 => (Some(None), 1),
                b'x' => {
                    let length = 1 + digits(&escape[1..], 16, if self.has_b_prefix { 2 } else { usize::MAX });
                    (Some(u8::from_str_radix(&escape[1..length], 16).ok()), length)
                }
                letter => (Some(named_escape(letter)), 1),
            };
            if let Some(byte) = byte {
                data.push(
                    byte.ok_or_else(|| format!("the escape \\{} is not a byte", &escape[..length.min(20)]))?,
                );
            }
            rest = &escape[length..];
        }
        data.extend(rest.bytes());
        Ok(())
    }
}

fn named_escape(letter: u8) -> Option<u8> {
    let at = br#"abfnrtv\'"?"#.iter().position(|&known| known == letter)?;
    Some(b"\x07\x08\x0c\n\r\t\x0b\\'\"?"[at])
}

/// Literals that the language joins into one.
#[derive(Clone, Copy)]
pub(super) struct Joined<'a>(&'a [Literal<'a>]);

impl<'a> Joined<'a> {
    pub(super) fn all(code: &'a Code<'_>) -> impl Iterator<Item = Self> {
        let joins = |a: &Literal<'_>, b: &Literal<'_>| {
            let between = code.text[a.at + 1..b.at].trim_matches(|c: char| c.is_whitespace() || c == '\\');
            let appended_to = between.strip_suffix("+=").map(str::trim_end);
            matches!(between, "" | "+") || appended_to.is_some_and(|name| !name.contains(char::is_whitespace))
        };
        code.strings.chunk_by(joins).map(Self).filter(|it| code.text[it.start()..].starts_with(STRING_MARK))
    }

    pub(super) fn start(self) -> usize {
        self.0[0].at
    }

    /// Whether it is data and not a message.
    pub(super) fn holds_bytes(self, code: &Code<'_>) -> bool {
        let has_number = |escape: &str| escape.starts_with(|c: char| c == 'x' || c.is_ascii_digit());
        let is_assigned =
            code.text[..self.start()].trim_end_matches(['(', '{', ' ', '\t', '\n']).ends_with('=');
        self.0[0].has_b_prefix
            || self.is_hex(code)
            || is_assigned && self.0.iter().any(|literal| literal.body.split('\\').skip(1).any(has_number))
    }

    fn is_hex(self, code: &Code<'_>) -> bool {
        let call = code.text[..self.start()].trim_end();
        ["fromhex(", "unhexlify("].iter().any(|name| call.ends_with(name))
    }

    /// Its length, to within the cost of its escapes.
    pub(super) fn rough_length(self) -> usize {
        self.0.iter().map(|it| it.body.len().saturating_sub(it.body.matches('\\').count() * 3)).sum()
    }

    pub(super) fn bytes(self, code: &Code<'_>) -> Result<Vec<u8>, PictureError> {
        let invalid =
            |at, cause| PictureError::invalid("string", format!("line {}: {cause}", code.line_of(at)));
        let mut data = Vec::new();
        for literal in self.0 {
            literal.unescape_into(&mut data).map_err(|cause| invalid(literal.at, cause))?;
        }
        if !self.is_hex(code) {
            return Ok(data);
        }
        let text = String::from_utf8_lossy(&data);
        let words: Vec<_> = text.split_whitespace().collect();
        match words.iter().find(|word| !is_hex_bytes(word)) {
            Some(word) => Err(invalid(self.start(), format!("{} is not whole bytes in hex", quoted(word)))),
            None => Ok(hex_bytes(&words).collect()),
        }
    }
}
