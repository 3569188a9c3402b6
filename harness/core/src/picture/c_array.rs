//! Arrays in C, C++, Rust or Python source.

use super::PictureError;
use super::text::{Numbers, without_comments, word_bytes_for};

/// Words of a declaration that give the bytes of an element.
const TYPES: &[(&[&str], usize)] = &[
    (&["char", "uint8_t", "int8_t", "u8", "byte", "uchar"], 1),
    (&["short", "uint16_t", "int16_t", "u16", "word"], 2),
    (&["uint32_t", "int32_t", "u32"], 4),
];

pub(super) struct Array {
    /// What stands before the `=`.
    pub declaration: String,
    pub numbers: Numbers,
}

/// An array as it is written.
struct Source<'a> {
    declaration: &'a str,
    /// Where `body` starts in the code.
    start: usize,
    /// What lies between the brackets, or `None` if they are never closed.
    body: Option<&'a str>,
}

/// The one array in `text`, if there is any.
pub(super) fn parse(text: &str) -> Result<Option<Array>, PictureError> {
    let code = without_comments(text);
    let line_of = |offset: usize| code[..offset].matches('\n').count() + 1;
    let invalid =
        |offset, cause: &str| PictureError::invalid("array", format!("line {}: {cause}", line_of(offset)));
    let Some(Source { declaration, start, body }) = next_array(&code, 0) else { return Ok(None) };
    let body = body.ok_or_else(|| invalid(start, "it is never closed, so the file may be cut short"))?;
    if let Some(second) = next_array(&code, start + body.len()) {
        return Err(invalid(second.start, "a second array starts, and a file can hold only one frame"));
    }

    let names: Vec<_> = declaration.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let declared = TYPES.iter().find(|(types, _)| types.iter().any(|name| names.contains(name)));
    let declared_bytes = declared.map(|(_, bytes)| *bytes);
    let mut values = Vec::new();
    let mut widest = 1;
    let mut offset = start;
    for piece in body.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        if !word.is_empty() {
            let shown = || word.chars().take(20).collect::<String>();
            let (value, bytes) =
                literal(word).ok_or_else(|| invalid(offset, &format!("{:?} is not a number", shown())))?;
            if declared_bytes.is_some_and(|bytes| u64::from(value) >> (bytes * 8) != 0) {
                return Err(invalid(offset, &format!("{} is too large for the array's type", shown())));
            }
            values.push(value);
            widest = widest.max(bytes);
        }
        offset += piece.len();
    }
    let numbers = Numbers::from_values(&values, declared_bytes.unwrap_or(widest));
    Ok(Some(Array { declaration: declaration.to_owned(), numbers }))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",{}[]".contains(c)
}

fn next_array(code: &str, from: usize) -> Option<Source<'_>> {
    if from == 0 && code.trim_start().starts_with('{') {
        let start = code.find('{')? + 1;
        return Some(Source { declaration: "", start, body: bracketed(&code[start..]) });
    }
    let mut statement = from;
    code[from..].match_indices('=').find_map(|(equals, _)| {
        let before = &code[std::mem::replace(&mut statement, from + equals + 1)..from + equals];
        let declaration = last_declaration(before);
        let value = code[statement..].trim_start().trim_start_matches('&');
        let value =
            ["bytes(", "bytearray("].iter().find_map(|call| value.strip_prefix(call)).unwrap_or(value);
        // In C, braces after a name with no brackets hold a struct.
        let inside =
            value.strip_prefix('[').or(value.strip_prefix('{').filter(|_| declaration.contains('[')))?;
        Some(Source { declaration, start: code.len() - inside.len(), body: bracketed(inside) })
    })
}

/// The end of `code`, back to the statement or preprocessor line before it.
fn last_declaration(code: &str) -> &str {
    let code = code.rsplit_once('#').map_or(code, |(_, line)| line.split_once('\n').unwrap_or_default().1);
    // The `;` of Rust's `[u8; 4]` ends no statement.
    let name_end = code.rfind('[').unwrap_or(code.len());
    let is_rust = code[name_end..].split(']').next().is_some_and(|length| length.contains(';'));
    &code[code[..if is_rust { name_end } else { code.len() }].rfind(';').map_or(0, |end| end + 1)..]
}

/// The text up to the bracket that closes one already open.
fn bracketed(text: &str) -> Option<&str> {
    let mut open = 1_usize;
    let end = text.bytes().position(|byte| {
        match byte {
            b'{' | b'[' => open += 1,
            b'}' | b']' => open -= 1,
            _ => {}
        }
        open == 0
    })?;
    Some(&text[..end])
}

/// An integer's value, and the bytes that its spelling suggests.
fn literal(word: &str) -> Option<(u32, usize)> {
    let word = word.trim_end_matches(['u', 'U', 'l', 'L']);
    let (digits, radix) = match word.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&word[2..], 16),
        [b'0', b'b' | b'B', ..] => (&word[2..], 2),
        // Arduino's constants, such as B00011000.
        [b'B', ..] => (&word[1..], 2),
        [b'0', _, ..] => (word, 8),
        _ => (word, 10),
    };
    let value = u32::from_str_radix(digits, radix).ok()?;
    let hex_digits = if radix == 16 { digits.len().min(8) } else { value.max(1).ilog(16) as usize + 1 };
    Some((value, word_bytes_for(hex_digits)))
}
