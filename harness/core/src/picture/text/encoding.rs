//! From bytes to text, as terminals, shells and editors save it.

const ESCAPE: char = '\x1b';
/// How much of a file's start [`utf16_order`] looks at.
pub const SAMPLE_BYTES: usize = 1 << 16;

/// Joins the two bytes of a UTF-16 unit.
pub type ByteOrder = fn([u8; 2]) -> u16;

/// The byte order of a file that is UTF-16.
///
/// A serial line's noise can look like a byte order mark, so what follows the mark must bear it out.
pub fn utf16_order(bytes: &[u8]) -> Option<ByteOrder> {
    let (mark, rest) = bytes[..bytes.len().min(SAMPLE_BYTES)].split_first_chunk()?;
    let order: ByteOrder = match mark {
        [0xff, 0xfe] => u16::from_le_bytes,
        [0xfe, 0xff] => u16::from_be_bytes,
        _ => return None,
    };
    let is_plain = |unit: u16| matches!(unit, 0x0a | 0x20..=0x7e);
    let pairs = rest.as_chunks().0.iter();
    let wide = pairs.clone().filter(|&&pair| is_plain(order(pair))).count();
    let narrow = pairs.filter(|pair| pair.iter().all(|&byte| is_plain(byte.into()))).count();
    (wide > narrow).then_some(order)
}

/// The file as text with `\n` line endings, if it is text.
pub(in crate::picture) fn decode(bytes: &[u8]) -> Option<String> {
    let text = match utf16_order(bytes) {
        Some(order) => {
            String::from_utf16_lossy(&bytes[2..].as_chunks().0.iter().copied().map(order).collect::<Vec<_>>())
        }
        None => String::from_utf8_lossy(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)).into_owned(),
    };
    let text = without_colours(&text);
    // Comments come in any encoding, and a serial capture starts with noise.
    let is_text = text.chars().filter(|&c| is_noise(c)).count() * 10 < text.chars().count();
    is_text.then(|| text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " "))
}

/// Whether no text has this character, or a terminal shows it for a byte that no text has.
pub(super) fn is_noise(c: char) -> bool {
    matches!(c, char::REPLACEMENT_CHARACTER | '⸮' | '␀'..='␡') || c.is_control() && !c.is_whitespace()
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
