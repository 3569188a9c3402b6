//! The CoreS3's chips that are more than a bank of registers. None works until it is set up.

use std::collections::HashMap;

use super::Clock;
use super::i2c::{Chip, Registers};

/// The BMI270.
pub struct Accelerometer {
    registers: Registers,
    clock: Clock,
    /// It ignores the bus until then, after a reset and after leaving power saving.
    busy_until_ns: u64,
    pub configuration: Vec<u8>,
    pub milli_g: [i32; 3],
}

impl Accelerometer {
    pub fn new(clock: &Clock) -> Self {
        let registers = Registers::holding(&[(0x00, 0x24), (0x41, 2), (0x7C, 3)]);
        Self {
            registers,
            clock: clock.clone(),
            busy_until_ns: 0,
            configuration: Vec::new(),
            milli_g: [0, 0, 1000],
        }
    }

    pub fn reset(&mut self) {
        *self = Self {
            busy_until_ns: self.clock.ns() + 2_000_000,
            milli_g: self.milli_g,
            ..Self::new(&self.clock)
        };
    }
}

impl Chip for Accelerometer {
    fn write(&mut self, bytes: &[u8]) {
        let values = &mut self.registers.values;
        match bytes {
            _ if self.clock.ns() < self.busy_until_ns => {}
            [0x7E, 0xB6] => self.reset(),
            [0x7C, 0] => (values[0x7C], self.busy_until_ns) = (0, self.clock.ns() + 450_000),
            [0x5E, piece @ ..] => {
                let at = 2 * (usize::from(values[0x5B]) | usize::from(values[0x5C]) << 4);
                if values[0x7C] == 0 && at == self.configuration.len() {
                    self.configuration.extend(piece);
                }
            }
            [0x59, 1] => values[0x21] = if self.configuration.len() == 8192 { 1 } else { 2 },
            _ => self.registers.write(bytes),
        }
    }

    fn read(&mut self, bytes: &mut [u8]) {
        let values = &mut self.registers.values;
        if values[0x21] == 1 && values[0x7D] & 4 != 0 {
            let counts =
                self.milli_g.map(|axis| ((axis * (16384 >> values[0x41]) / 1000) as i16).to_le_bytes());
            values[0x0C..0x12].copy_from_slice(counts.as_flattened());
        }
        self.registers.read(bytes);
    }
}

/// Registers whose `output` reads as 0 unless `is_set_up`.
pub struct Sensor {
    pub registers: Registers,
    pub measured: Vec<u8>,
    output: usize,
    is_set_up: fn(&[u8; 256]) -> bool,
}

impl Sensor {
    /// The LTR-553, at 300 lux.
    pub fn light() -> Self {
        let registers = Registers::holding(&[(0x86, 0x92)]);
        Self { registers, measured: vec![0, 0, 169, 0], output: 0x88, is_set_up: |values| values[0x80] == 1 }
    }

    /// The Si12T, whose channels start switched off.
    pub fn head_touch() -> Self {
        let registers = Registers::holding(&[(0x0A, 0xFE), (0x0C, 0xFE)]);
        Self {
            registers,
            measured: vec![0],
            output: 0x10,
            is_set_up: |values| values[0x0A] | values[0x0C] == 0,
        }
    }
}

impl Chip for Sensor {
    fn write(&mut self, bytes: &[u8]) {
        self.registers.write(bytes);
    }

    fn read(&mut self, bytes: &mut [u8]) {
        let is_set_up = (self.is_set_up)(&self.registers.values);
        for (value, &measured) in self.registers.values[self.output..].iter_mut().zip(&self.measured) {
            *value = if is_set_up { measured } else { 0 };
        }
        self.registers.read(bytes);
    }
}

/// The AW88298, whose registers have 16 bits.
pub struct Amplifier {
    pub values: HashMap<u8, [u8; 2]>,
    chosen: u8,
}

impl Default for Amplifier {
    fn default() -> Self {
        Self { values: [(0x00, [0x18, 0x52]), (0x04, [0x40, 0x03]), (0x05, [0x00, 0x18])].into(), chosen: 0 }
    }
}

impl Amplifier {
    /// Powered, listening to I2S at 16 kHz, and not muted.
    pub fn sounds(&self) -> bool {
        let low = |register| self.values.get(&register).map_or(0, |value| value[1]);
        low(0x04) & 0x43 == 0x40 && low(0x05) & 0x10 == 0 && low(0x06) & 0x0F == 3
    }
}

impl Chip for Amplifier {
    fn write(&mut self, bytes: &[u8]) {
        self.chosen = bytes[0];
        if let &[register, high, low] = bytes {
            self.values.insert(register, [high, low]);
        }
    }

    fn read(&mut self, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.values[&self.chosen]);
    }
}

/// The GC0308's two pages of registers.
pub struct CameraChip {
    pub pages: [Registers; 2],
    page: usize,
}

impl Default for CameraChip {
    fn default() -> Self {
        Self { pages: [Registers::holding(&[(0x00, 0x9B)]), Registers::holding(&[])], page: 0 }
    }
}

impl CameraChip {
    /// The bytes in a picture, or 0 while its outputs are off.
    pub fn picture_bytes(&self) -> usize {
        let [first, second] = self.pages.each_ref().map(|page| &page.values);
        let step = if second[0x53] & 0x80 != 0 && second[0x55] & 1 != 0 { second[0x54] & 7 } else { 1 };
        let side = |at: usize| usize::from(u16::from_be_bytes([first[at], first[at + 1]]).saturating_sub(8));
        let pixels = side(0x09) * side(0x0B) / usize::from(step.max(1)).pow(2);
        pixels * usize::from(first[0x25] == 0x0F) * if first[0x24] == 0xB1 { 1 } else { 2 }
    }
}

impl Chip for CameraChip {
    fn write(&mut self, bytes: &[u8]) {
        match *bytes {
            [0xFE, 0x80..=0xFF] => *self = Self::default(),
            [0xFE, page] => self.page = page.into(),
            _ => self.pages[self.page].write(bytes),
        }
    }

    fn read(&mut self, bytes: &mut [u8]) {
        self.pages[self.page].read(bytes);
    }
}
