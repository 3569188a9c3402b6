//! Names that work here, but not on every system.

use std::collections::HashMap;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::name::with_folders;

/// Windows has no such file names, and GitHub refuses a whole artifact for one.
const FORBIDDEN: [char; 7] = ['<', '>', ':', '"', '|', '?', '*'];
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];
const LONGEST_STAND_IN_CHARS: usize = 200;

/// Why Windows could not check out a file of this name, to which an extension is added.
pub fn flaw(name: &str) -> Option<String> {
    let file = format!("{name}.png");
    file.split('/').find_map(flaw_of_part)
}

fn flaw_of_part(part: &str) -> Option<String> {
    let stem = part.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let is_port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT")).is_some_and(|number| {
        number.chars().count() == 1
            && number.chars().all(|digit| digit.is_ascii_digit() || "¹²³".contains(digit))
    });
    if let Some(forbidden) = part.chars().find(|letter| FORBIDDEN.contains(letter)) {
        Some(format!("Windows forbids `{forbidden}` in a file's name"))
    } else if is_port || DEVICES.contains(&stem.as_str()) {
        Some(format!("{stem} is a device on Windows"))
    } else {
        part.ends_with(['.', ' '])
            .then(|| "Windows drops a dot or a space from the end of a folder's name".to_owned())
    }
}

/// Two names, or folders in them, that are one text in two Unicode spellings. macOS would store them as one.
pub fn two_spellings<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<[&'a str; 2]> {
    let mut known = HashMap::new();
    names.into_iter().flat_map(with_folders).find_map(|path| {
        let first = *known.entry(path.nfc().collect::<String>().to_lowercase()).or_insert(path);
        (first != path).then_some([first, path])
    })
}

/// `name`, with a stand-in for each part that some system would refuse or take for another.
pub fn safe_everywhere(name: &str) -> String {
    let safe = |part: &str| {
        if flaw_of_part(part).is_none() && is_nfc(part) {
            return part.to_owned();
        }
        let plain = |letter: char| if letter.is_ascii_alphanumeric() || letter == '-' { letter } else { '_' };
        let letters: String = part.chars().map(plain).take(LONGEST_STAND_IN_CHARS).collect();
        format!("{letters}-{:08x}", crc32fast::hash(part.as_bytes()))
    };
    name.split('/').map(safe).collect::<Vec<_>>().join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_flawed_name_gets_a_stand_in_and_that_has_no_flaw() {
        for name in ["menu/home", "café 1", "console", "com10", "v1.", "a.b/c"] {
            assert_eq!(flaw(name), None, "{name}");
        }
        assert_eq!(safe_everywhere("menu/café 1"), "menu/café 1");
        for name in ["clock 12:30", "a?/b", "CON", "nul.x", "menu/Com1", "lpt²", "aux /b", "dots./b"] {
            assert!(flaw(name).is_some(), "{name}");
            assert_eq!(flaw(&safe_everywhere(name)), None, "{name}");
        }
        assert_ne!(safe_everywhere("a:b"), safe_everywhere("a?b"));
    }

    #[test]
    fn two_spellings_are_found_and_kept_apart() {
        let [composed, decomposed] = ["caf\u{e9}/a", "cafe\u{301}/b"];
        assert_eq!(two_spellings(["x", composed, decomposed]), Some(["caf\u{e9}/", "cafe\u{301}/"]));
        assert_eq!(two_spellings([composed, composed, "cafe"]), None);
        assert_eq!(two_spellings([&*safe_everywhere(composed), &*safe_everywhere(decomposed)]), None);
    }
}
