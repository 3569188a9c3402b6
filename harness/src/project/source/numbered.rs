//! Numbered files, as the frames of an animation.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::project::origin::{Cases, Origin};
use crate::project::suite::{Source, Suite};

/// One of these may stand between an animation's name and a frame's number.
const SEPARATORS: [char; 5] = ['_', '-', '.', ' ', '/'];

/// The cases among `files`, each read as its tables say, and numbered ones joined where they say so.
pub(super) fn joined(files: Cases, suite: &Suite, source: &Source) -> Cases {
    let mut cases = Cases::new();
    let mut animations: BTreeMap<String, (Duration, Vec<(u64, Origin)>)> = BTreeMap::new();
    for (file, mut origin) in files {
        let frame = split(&file)
            .and_then(|(name, number)| Some((name, number, suite.numbered_delay(source, name, &file)?)));
        if let Origin::File(stored) = &mut origin {
            stored.options = suite.reading(source, frame.map_or(&file, |(name, ..)| name));
        }
        match frame {
            Some((name, number, delay)) => {
                animations.entry(name.to_owned()).or_insert((delay, Vec::new())).1.push((number, origin));
            }
            None => drop(cases.insert(file, origin)),
        }
    }
    for (name, (delay, mut frames)) in animations {
        frames.sort_by_key(|(number, _)| *number);
        let clash = cases.get(&name).map(|whole| format!("{} is the same case", whole.label()));
        let is_whole = !frames.iter().any(|(_, frame)| matches!(frame, Origin::Broken(_)));
        let origin = match clash.or_else(|| misnumbering(&frames)).filter(|_| is_whole) {
            Some(why) => Origin::Broken(format!("the numbered frames of `{name}`: {why}")),
            None => Origin::sequence(frames.into_iter().map(|(_, frame)| frame).collect(), delay),
        };
        cases.insert(name, origin);
    }
    cases
}

/// `spin_007` as `spin` and 7.
fn split(file: &str) -> Option<(&str, u64)> {
    let head = file.trim_end_matches(|c: char| c.is_ascii_digit());
    let name = head.strip_suffix(SEPARATORS).unwrap_or(head);
    Some((name, file[head.len()..].parse().ok()?)).filter(|_| !name.is_empty())
}

/// `frames` are in order.
fn misnumbering(frames: &[(u64, Origin)]) -> Option<String> {
    let (first, origin) = frames.first()?;
    if *first > 1 {
        return Some(format!("they must start at 0 or 1, and the first is {}", origin.label()));
    }
    frames.iter().zip(&frames[1..]).find_map(|((number, earlier), (next, later))| {
        let [earlier, later] = [earlier, later].map(Origin::label);
        match next - number {
            0 => Some(format!("{earlier} and {later} have the same number")),
            1 => None,
            _ => Some(format!("number {} is missing, between {earlier} and {later}", number + 1)),
        }
    })
}
