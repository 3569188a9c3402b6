//! What is doubtful in a capture. Each kind is told once, with its first place and its count.

use super::event::Place;

/// More kinds than any real capture has.
const MAX_KINDS: usize = 32;

#[derive(Default)]
pub(super) struct Warnings(Vec<Warning>);

struct Warning {
    text: String,
    first: Place,
    count: u64,
}

impl Warnings {
    pub(super) fn add(&mut self, place: Place, text: &str) {
        if let Some(known) = self.0.iter_mut().find(|known| known.text == text) {
            known.count += 1;
        } else if self.0.len() < MAX_KINDS {
            self.0.push(Warning { text: text.to_owned(), first: place, count: 1 });
        }
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let line = |Warning { text, first, count }: &Warning| match count {
            1 => format!("at {first}: {text}"),
            _ => format!("at {first}, and {} more: {text}", super::counted(count - 1, "time")),
        };
        self.0.iter().map(line).collect()
    }
}
