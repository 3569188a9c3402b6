//! CI services obey commands that they find in a job's log. These functions keep text from being one.
//!
//! GitHub's start a line with `::`. Its older `##[`, Azure's `##vso[` and the like count anywhere in a line.

/// `text` with a backslash in each command's opening.
pub(super) fn defused(text: &str) -> String {
    let defuse = |line: &str| {
        let line = with_openings(line, "##\\");
        if line.trim_start().starts_with("::") { line.replacen("::", "\\::", 1) } else { line }
    };
    text.split_inclusive('\n').map(defuse).collect()
}

/// JSON of the same value. No line of it can start with `::`, and `#` is only ever inside a string.
pub(super) fn defused_json(json: &str) -> String {
    with_openings(json, "#\\u0023")
}

/// Puts `hashes` in place of each `##` that comes before `[`, with only letters between.
fn with_openings(text: &str, hashes: &str) -> String {
    let mut changed = String::with_capacity(text.len());
    for piece in text.split_inclusive('[') {
        let before_word =
            piece.strip_suffix('[').map(|it| it.trim_end_matches(|c: char| c.is_ascii_alphabetic()));
        match before_word.and_then(|it| it.strip_suffix("##")) {
            Some(start) => changed.extend([start, hashes, &piece[start.len() + 2..]]),
            None => changed.push_str(piece),
        }
    }
    changed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_openings_change() {
        assert_eq!(
            defused("a ##vso[task.complete]\n  ::error::x\n"),
            "a ##\\vso[task.complete]\n  \\::error::x\n"
        );
        assert_eq!(defused("###VSO[a ##[b ##teamcity[c"), "###\\VSO[a ##\\[b ##\\teamcity[c");
        let harmless = "## Heading [1] #[test] a::b é[0] ##vso";
        assert_eq!(defused(harmless), harmless);
    }

    #[test]
    fn no_short_text_keeps_a_command_or_changes_as_json() {
        const PIECES: [&str; 8] = ["#", "##", "vso", "[", ":", "\n", " ", "\\"];
        let is_obeyed = |text: &str| {
            text.contains("##[")
                || text.contains("##vso[")
                || text.lines().any(|it| it.trim_start().starts_with("::"))
        };
        for number in 0..PIECES.len().pow(5) {
            let text: String =
                (0..5).map(|place| PIECES[number / PIECES.len().pow(place) % PIECES.len()]).collect();
            let (shown, json) = (defused(&text), defused_json(&serde_json::to_string(&text).unwrap()));
            assert!(!is_obeyed(&shown) && !is_obeyed(&json), "{text:?}");
            assert_eq!(defused(&shown), shown);
            assert_eq!(serde_json::from_str::<String>(&json).unwrap(), text);
        }
    }
}
