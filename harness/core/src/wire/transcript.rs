//! A panel's commands, one a line, for a person to read.

use std::fmt::Write as _;
use std::io::{self, Write};

use super::event::Place;
use super::panel::Chip;
use super::{counted, dcs, oled};

const MAX_PARAMETERS_SHOWN: usize = 16;

/// The command that one panel is in the middle of.
pub(super) struct Transcript {
    chip: Chip,
    /// Tells the panels of one trace apart.
    label: String,
    place: Place,
    /// `None` for an OLED's pixels, which have no command, and for data that goes on after a note.
    command: Option<u8>,
    parameters: Vec<u8>,
    count: u64,
    /// Lines that are complete.
    lines: String,
}

impl Transcript {
    pub(super) fn new(chip: Chip, name: &str) -> Self {
        let label =
            if name.is_empty() { String::new() } else { format!("{}: ", super::excerpt(name.as_bytes())) };
        let (parameters, lines) = (Vec::new(), String::new());
        Self { chip, label, place: Place::default(), command: None, parameters, count: 0, lines }
    }

    pub(super) fn byte(&mut self, place: Place, byte: u8, is_data: bool) {
        let is_parameter = match self.command {
            Some(command) if self.chip.is_oled() => {
                !is_data && self.parameters.len() < oled::names::parameter_count(self.chip, command)
            }
            Some(_) => is_data,
            None => is_data && self.count > 0,
        };
        if !is_parameter {
            self.finish();
            (self.place, self.command) = (place, (!is_data).then_some(byte));
        }
        if is_parameter || is_data {
            self.count += 1;
            if self.parameters.len() < MAX_PARAMETERS_SHOWN {
                self.parameters.push(byte);
            }
        }
    }

    pub(super) fn note(&mut self, place: Place, text: &str) {
        self.finish();
        self.line(place, &format!("-- {text}"));
    }

    pub(super) fn finish(&mut self) {
        let (command, count) = (self.command.take(), std::mem::take(&mut self.count));
        let parameters = std::mem::take(&mut self.parameters);
        let text = match command {
            None if count == 0 => return,
            None => format!("   data, {}", counted(count, "byte")),
            Some(command) => self.describe(command, &parameters, count),
        };
        self.line(self.place, &text);
    }

    fn describe(&self, command: u8, parameters: &[u8], count: u64) -> String {
        let is_oled = self.chip.is_oled();
        let name = if is_oled {
            oled::names::name(self.chip, command)
        } else {
            dcs::names::name(self.chip, command)
        };
        let mut text = format!("{command:02X} {}", name.unwrap_or("(skipped)"));
        if !is_oled && matches!(command, 0x2C | 0x3C) {
            return format!("{text}, {}", counted(count, "byte"));
        }
        for (index, byte) in parameters.iter().enumerate() {
            let _ = write!(text, "{} {byte:02X}", if index == 0 { ":" } else { "" });
        }
        if count > parameters.len() as u64 {
            let _ = write!(text, " ... {count} bytes");
        }
        if let Some(meaning) = dcs::names::meaning(command, parameters).filter(|_| !is_oled) {
            let _ = write!(text, " ({meaning})");
        }
        text
    }

    fn line(&mut self, place: Place, text: &str) {
        let _ = writeln!(self.lines, "{:>12}  {}{text}", place.to_string(), self.label);
    }

    pub(super) fn write_to(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.lines.as_bytes())?;
        self.lines.clear();
        Ok(())
    }
}
