//! Hex dumps, from xxd, hexdump, od, ESP-IDF's log and plain `printf`.
//!
//! Lines that are not hex are left out. The caller checks the length, which shows when data was among them.

use std::collections::BTreeMap;

use super::text::{Numbers, without_comments, word_bytes_for};
use super::{MAX_FILE_BYTES, PictureError};

/// The most that `*` lines may stand for, so that a small file cannot fill the memory.
const MAX_SQUEEZED_BYTES: usize = MAX_FILE_BYTES as usize / 16;

/// A line of a dump, without what a logger put before it.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    /// The tag, if it is a line of ESP-IDF's log.
    tag: Option<&'a str>,
    text: &'a str,
}

/// The data in `text`, if it has any.
pub(super) fn parse(text: &str) -> Result<Option<Numbers>, PictureError> {
    if has_offsets(text) {
        parse_with_offsets(text).map(Some)
    } else {
        Ok(parse_plain(&without_comments(text)))
    }
}

/// Whether lines start with their offset. Such lines often end in a column of characters, which can look
/// like anything.
pub(super) fn has_offsets(text: &str) -> bool {
    lines(text).any(|line| row(line.text).is_some_and(|(_, groups)| !groups.is_empty()))
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.lines().zip(1..).map(|(text, number)| {
        let is_time =
            |time: &str| time.contains('.') && time.chars().all(|c| c.is_ascii_digit() || ":.".contains(c));
        // The Arduino IDE's monitor stamps each line.
        let text = text.split_once(" -> ").filter(|(time, _)| is_time(time)).map_or(text, |(_, rest)| rest);
        let logged = text.strip_prefix(['E', 'W', 'I', 'D', 'V']).and_then(|rest| {
            let (_time, rest) = rest.strip_prefix(" (")?.split_once(") ")?;
            rest.split_once(": ")
        });
        Line { number, tag: logged.map(|(tag, _)| tag), text: logged.map_or(text, |(_, rest)| rest).trim() }
    });
    lines.filter(|line| !line.text.is_empty())
}

fn is_hex(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn is_bytes(word: &str) -> bool {
    is_hex(word) && word.len().is_multiple_of(2)
}

fn unprefixed(word: &str) -> &str {
    word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word)
}

/// The bytes of words that pass [`is_bytes`].
fn bytes<'a>(words: &'a [&str]) -> impl Iterator<Item = u8> + 'a {
    let pairs = |word: &'a &str| (0..word.len()).step_by(2).map(|at| &word[at..at + 2]);
    words.iter().flat_map(pairs).filter_map(|pair| u8::from_str_radix(pair, 16).ok())
}

/// A line's offset, and the groups of digits between it and the column of characters.
fn row(line: &str) -> Option<(usize, Vec<&str>)> {
    let (first, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    let digits = unprefixed(first.trim_end_matches(':'));
    let offset = usize::from_str_radix(digits, 16).ok()?;
    let mut rest = rest.trim_start();
    let mut groups = Vec::new();
    while !rest.is_empty() && !is_column_for(rest, &groups) {
        let (block, after) = rest.split_once("  ").unwrap_or((rest, ""));
        if !block.split_whitespace().all(is_bytes) {
            break;
        }
        groups.extend(block.split_whitespace());
        rest = after.trim_start();
    }
    let stands_out = digits.len() >= 6 && groups.iter().all(|group| group.len() <= 4);
    let is_prose = groups.is_empty() && !rest.is_empty();
    ((first.ends_with(':') || stands_out) && !is_prose).then_some((offset, groups))
}

/// Whether `text` is how xxd shows these bytes as characters.
fn is_column_for(text: &str, groups: &[&str]) -> bool {
    let shown = |byte: u8| if byte == b' ' || byte.is_ascii_graphic() { char::from(byte) } else { '.' };
    bytes(groups)
        .skip_while(|&byte| byte == b' ')
        .take(text.len() + 1)
        .map(shown)
        .collect::<String>()
        .trim_end()
        == text
}

fn parse_with_offsets(text: &str) -> Result<Numbers, PictureError> {
    let mut numbers = Numbers::from_values(&[], 1);
    let data = &mut numbers.data;
    let (mut base, mut first_row_bytes, mut last_row_bytes, mut squeezed) = (None, None, 0, false);
    for Line { number, text, .. } in lines(text) {
        let invalid = |cause: &str| PictureError::invalid("hex dump", format!("line {number} {cause}"));
        let Some((offset, groups)) = row(text).filter(|(_, groups)| base.is_some() || !groups.is_empty())
        else {
            // Repeats must not stand in for a damaged line that follows the `*`.
            squeezed = text == "*";
            if !squeezed {
                numbers.first_skipped_line.get_or_insert(number);
            }
            continue;
        };
        if !text.contains(": ") && groups.first().is_some_and(|group| group.len() == 4) {
            return Err(invalid(
                "has words in the byte order of the host: dump it with `hexdump -C` or `xxd`",
            ));
        }
        let position = offset.wrapping_sub(*base.get_or_insert(offset));
        if std::mem::take(&mut squeezed) && last_row_bytes > 0 && first_row_bytes == Some(last_row_bytes) {
            if position > MAX_SQUEEZED_BYTES {
                return Err(invalid(&format!(
                    "is past the limit of {MAX_SQUEEZED_BYTES} bytes for a dump with `*`"
                )));
            }
            while data.len() < position {
                data.extend_from_within(data.len() - last_row_bytes..);
            }
        }
        if position != data.len() {
            return Err(invalid(&format!("has the offset {offset:x} after {} bytes of data", data.len())));
        }
        data.extend(bytes(&groups));
        last_row_bytes = data.len() - position;
        first_row_bytes.get_or_insert(last_row_bytes);
    }
    Ok(numbers)
}

fn parse_plain(text: &str) -> Option<Numbers> {
    let mut by_tag = BTreeMap::<_, Vec<&str>>::new();
    let mut first_skipped_line = None;
    for line in lines(text) {
        let words = line.text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let is_data = |word| if line.tag.is_some() { is_bytes(word) } else { is_hex(unprefixed(word)) };
        if words.clone().all(is_data) {
            by_tag.entry(line.tag).or_default().extend(words);
        } else {
            first_skipped_line.get_or_insert(line.number);
        }
    }
    // Other parts of the firmware log numbers too.
    let words =
        by_tag.into_values().max_by_key(|words| words.iter().map(|word| word.len()).sum::<usize>())?;
    let longest = words.iter().map(|word| unprefixed(word).len()).max()?;
    let numbers = if longest > 4 && words.iter().all(|word| is_bytes(word)) {
        Numbers { data: bytes(&words).collect(), word_bytes: 1, first_skipped_line }
    } else if longest <= 8 {
        let values = words.iter().filter_map(|word| u32::from_str_radix(unprefixed(word), 16).ok());
        Numbers::from_values(&values.collect::<Vec<_>>(), word_bytes_for(longest))
    } else {
        return None;
    };
    Some(Numbers { first_skipped_line, ..numbers })
}
