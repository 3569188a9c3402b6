//! An SSD1306 on a common 128×64 module.

use super::i2c::Chip;

pub struct Ssd1306 {
    memory: [[u8; 128]; 8],
    /// The last parameters of each command, by its first byte.
    settings: [[u8; 2]; 256],
    on: bool,
    /// Of the columns and of the rows. The module is upright when both are set.
    remapped: [bool; 2],
    cursor: (u8, u8),
    /// A command that still waits for parameters, even from one transaction to the next.
    unfinished: Vec<u8>,
    pub data_bytes: usize,
}

impl Ssd1306 {
    pub fn powered_up() -> Self {
        let mut settings = [[0; 2]; 256];
        // It starts in page mode.
        settings[0x20][0] = 2;
        let (memory, unfinished) = ([[0xA5; 128]; 8], Vec::new());
        Self { memory, settings, on: false, remapped: [false; 2], cursor: (0, 0), unfinished, data_bytes: 0 }
    }

    fn command_byte(&mut self, byte: u8) {
        self.unfinished.push(byte);
        let command = self.unfinished[0];
        let parameters = match command {
            0x21 | 0x22 => 2,
            0x20 | 0x81 | 0x8D | 0xA8 | 0xD3 | 0xD5 | 0xD9 | 0xDA | 0xDB => 1,
            _ => 0,
        };
        if self.unfinished.len() <= parameters {
            return;
        }
        let setting = &mut self.settings[usize::from(command)];
        setting[..parameters].copy_from_slice(&self.unfinished[1..]);
        self.unfinished.clear();
        match command {
            0x21 => self.cursor.0 = setting[0],
            0x22 => self.cursor.1 = setting[0],
            0xA0 | 0xA1 => self.remapped[0] = command == 0xA1,
            0xC0 | 0xC8 => self.remapped[1] = command == 0xC8,
            0xAE | 0xAF => self.on = command == 0xAF,
            _ => {}
        }
    }

    fn data_byte(&mut self, byte: u8) {
        assert_eq!(self.settings[0x20][0], 0, "only horizontal addressing is modelled");
        let ([left, right], [top, bottom], (x, page)) =
            (self.settings[0x21], self.settings[0x22], self.cursor);
        self.memory[usize::from(page)][usize::from(x)] = byte;
        self.cursor = match (x == right, page == bottom) {
            (false, _) => (x + 1, page),
            (true, false) => (left, page + 1),
            (true, true) => (left, top),
        };
        self.data_bytes += 1;
    }

    /// Which pixels are lit, row after row.
    pub fn picture(&self) -> Vec<bool> {
        let charge_pump = self.settings[0x8D][0] == 0x14;
        let lit = |(x, y): (usize, usize)| {
            let x = if self.remapped[0] { x } else { 127 - x };
            let y = if self.remapped[1] { y } else { 63 - y };
            self.on && charge_pump && self.memory[y / 8][x] >> (y % 8) & 1 == 1
        };
        (0..64).flat_map(|y| (0..128).map(move |x| (x, y))).map(lit).collect()
    }
}

impl Chip for Ssd1306 {
    fn write(&mut self, bytes: &[u8]) {
        match bytes {
            [0x00, commands @ ..] => commands.iter().for_each(|&byte| self.command_byte(byte)),
            [0x40, data @ ..] => data.iter().for_each(|&byte| self.data_byte(byte)),
            _ => panic!("no control byte in {bytes:?}"),
        }
    }

    fn read(&mut self, _: &mut [u8]) {
        panic!("it cannot be read over I2C");
    }
}
