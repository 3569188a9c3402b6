//! Finding where a log ends while it is still being printed, since a serial monitor never exits.

use super::record::MARKER;

/// What firmware prints after its last frame.
pub const DONE: &str = "framegate: done";

/// Takes a log in parts of any length.
#[derive(Default)]
pub struct Ending {
    /// The end of the line so far.
    recent: Vec<u8>,
    /// A case's name can be anything.
    is_in_record: bool,
    /// Before the first record the words may be a compiler's, quoting the source.
    has_record: bool,
}

impl Ending {
    /// How many of these next bytes belong to the log, if it ends among them.
    pub fn find(&mut self, bytes: &[u8]) -> Option<usize> {
        bytes.iter().position(|&byte| self.ends_with(byte)).map(|last| last + 1)
    }

    fn ends_with(&mut self, byte: u8) -> bool {
        if self.recent.len() == DONE.len() {
            self.recent.remove(0);
        }
        self.recent.push(byte);
        let starts_record = self.recent.ends_with(MARKER.as_bytes());
        self.is_in_record = starts_record || (self.is_in_record && !b">\r\n".contains(&byte));
        self.has_record |= starts_record;
        self.has_record && !self.is_in_record && self.recent == DONE.as_bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_ends_at_the_first_mark_after_a_record_however_it_is_split() {
        let log = "puts(\"framegate: done\");\n<fg1 sum framegate: done 1x1>\r\nI (9) ui: framegate: done";
        let printed = format!("{log}\nframegate: done\n");
        for part_bytes in 1..=printed.len() {
            let mut ending = Ending::default();
            let mut parts = printed.as_bytes().chunks(part_bytes).enumerate();
            let end = parts.find_map(|(index, part)| Some(index * part_bytes + ending.find(part)?));
            assert_eq!(end, Some(log.len()));
        }
    }
}
