//! What one frame costs.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

/// A line of the ESP32's flash cache, and of the ESP32-S3's by default.
const CACHE_LINE_BYTES: u64 = 32;

pub struct Tally {
    /// What a chip would keep in flash.
    constants: Range<u64>,
    stack_top: u64,
    stack_bottom: u64,
    bytes_read: u64,
    is_line_read: Vec<bool>,
    /// By function.
    pub instructions: BTreeMap<String, u64>,
}

impl Tally {
    pub fn new(stack_top: u64, constants: Range<u64>) -> Self {
        let lines = (constants.end - constants.start).div_ceil(CACHE_LINE_BYTES) as usize;
        Self {
            constants,
            stack_top,
            stack_bottom: stack_top,
            bytes_read: 0,
            is_line_read: vec![false; lines],
            instructions: BTreeMap::new(),
        }
    }

    pub fn access(&mut self, address: u64, bytes: u64) {
        if self.constants.contains(&address) {
            self.bytes_read += bytes;
            self.is_line_read[((address - self.constants.start) / CACHE_LINE_BYTES) as usize] = true;
        } else if address >= self.constants.end {
            // The renderer has no variables but those on the stack.
            self.stack_bottom = self.stack_bottom.min(address);
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines_read = self.is_line_read.iter().filter(|&&is_read| is_read).count() as u64;
        // Symbols are plain ASCII, so a map's `Debug` form is JSON.
        write!(
            f,
            r#"{{"flash_read": {}, "flash_touched": {}, "stack": {}, "functions": {:?}}}"#,
            self.bytes_read,
            lines_read * CACHE_LINE_BYTES,
            self.stack_top - self.stack_bottom,
            self.instructions,
        )
    }
}
