//! What terminals and loggers put before each line: a time, and who printed it.

const MONTHS_AND_DAYS: [&str; 19] = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec", "Mon", "Tue", "Wed",
    "Thu", "Fri", "Sat", "Sun",
];
/// No prefix is longer. It keeps the search for one short on a line that is a whole frame.
pub const MAX_PREFIX_BYTES: usize = 120;

/// A line without its prefix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub speaker: Speaker<'a>,
    pub text: &'a str,
}

/// Who printed a line, as far as its prefix says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Speaker<'a> {
    Unknown,
    /// A program or a module, as journald, Zephyr and the Arduino core name it.
    Named(&'a str),
    /// A tag of ESP-IDF's log.
    Idf(&'a str),
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    text.lines().zip(1..).map(|(whole, number)| {
        let (mut speaker, mut text) = (Speaker::Unknown, whole);
        // A terminal's time can stand before the device's own, and a service's before both.
        while let Some(rest) = after_bracketed_time(text).or_else(|| after_bare_time(text)) {
            (speaker, text) = match named(rest).filter(|_| idf_line(rest).is_none()) {
                Some((name, rest)) => (Speaker::Named(name), rest),
                None => (speaker, rest),
            };
        }
        match idf_line(text) {
            Some((_, tag, text)) => Line { number, speaker: Speaker::Idf(tag), text },
            None => Line { number, speaker, text },
        }
    })
}

/// The milliseconds since boot that a line of ESP-IDF's log states.
pub fn uptime_ms(line: &str) -> Option<u64> {
    line.match_indices(" (")
        .take(2)
        .find_map(|(at, _)| idf_line(line.get(at.checked_sub(1)?..)?)?.0.parse().ok())
}

/// The time, tag and text of `I (312) tag: text`.
fn idf_line(line: &str) -> Option<(&str, &str, &str)> {
    let rest = line.strip_prefix(['E', 'W', 'I', 'D', 'V'])?.strip_prefix(" (")?;
    let (time, rest) = split_near(rest, ") ")?;
    let (tag, text) = split_near(rest, ": ")?;
    Some((time, tag, text))
}

fn split_near<'a>(text: &'a str, separator: &str) -> Option<(&'a str, &'a str)> {
    let at = text[..text.floor_char_boundary(MAX_PREFIX_BYTES)].find(separator)?;
    Some((&text[..at], &text[at + separator.len()..]))
}

/// `[2026-01-01 12:01:02.345]`, `[   12.345678]`, and milliseconds as in `[  1234][I]`.
fn after_bracketed_time(line: &str) -> Option<&str> {
    let (inside, rest) = split_near(line.strip_prefix('[')?, "]")?;
    let is_uptime = is_number(inside.trim()) && rest.starts_with(['[', ' ']);
    (is_uptime || inside.split(' ').any(is_time)).then(|| rest.trim_start())
}

/// `12:01:02.345 >`, `2026-01-01 12:01:02` and `Jan 01 12:01:02`.
fn after_bare_time(line: &str) -> Option<&str> {
    let (mut rest, mut has_month) = (line, false);
    loop {
        let (word, after) = split_near(rest, " ").or_else(|| split_near(rest, "\t")).unwrap_or((rest, ""));
        rest = after.trim_start_matches(' ');
        if is_time(word) {
            break;
        }
        has_month |= MONTHS_AND_DAYS.contains(&word);
        if !(MONTHS_AND_DAYS.contains(&word) || is_date(word) || has_month && is_number(word)) {
            return None;
        }
    }
    let tails = ["AM ", "PM ", "UTC ", "-> ", "> ", "- ", "| "];
    Some(tails.iter().fold(rest, |rest, tail| rest.strip_prefix(tail).unwrap_or(rest)))
}

/// `12:01:02`, with any date, fraction or zone joined to it; or seconds with a fraction.
fn is_time(word: &str) -> bool {
    let word = word.trim_start_matches('+').trim_end_matches([':', '>', 's']);
    let is_seconds = word.split_once('.').is_some_and(|(whole, part)| is_number(whole) && is_number(part));
    let is_clock = word.len() <= MAX_PREFIX_BYTES
        && word.starts_with(|c: char| c.is_ascii_digit())
        && word.matches([':', '.']).count() >= 2
        && word.contains(':')
        && word.chars().all(|c| c.is_ascii_digit() || ":.,-+_TZ".contains(c));
    is_seconds || is_clock
}

fn is_date(word: &str) -> bool {
    let parts = word.trim_end_matches(',').split(['-', '/', '.']);
    parts.clone().count() == 3 && parts.into_iter().all(is_number)
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The name and text of `host program[12]: text`, `<inf> module: text` or `[I][main.cpp:9] draw(): text`.
fn named(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = split_near(text, ": ")?;
    let digits = name.strip_prefix("0x").unwrap_or(name);
    // `fb` is a name, though it is hex.
    let is_offset = digits.bytes().all(|byte| byte.is_ascii_hexdigit())
        && digits.bytes().any(|byte| byte.is_ascii_digit());
    // Data can have a colon too: in a column of characters, a literal or a declaration.
    let is_data = name.split(' ').count() > 3 || name.contains(['\'', '"', '=', '|']) || name.contains("  ");
    let is_rust = name.starts_with("static ") || name.starts_with("const ");
    (!is_offset && !is_data && !is_rust).then_some((name, rest))
}
