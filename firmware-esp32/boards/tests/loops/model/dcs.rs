//! A display controller that takes the MIPI command set, and the glass in front of it.

use std::ops::RangeInclusive;

use super::Clock;

const MIRROR_ROWS: u8 = 0x80;
const MIRROR_COLUMNS: u8 = 0x40;
const BLUE_FIRST: u8 = 0x08;

pub struct Display {
    width: usize,
    height: usize,
    blue_first_glass: bool,
    memory: Vec<u16>,
    registers: Registers,
    clock: Clock,
    reset_at_ms: u64,
    /// Every command but those that send windows.
    pub set_up: Vec<(u8, Vec<u8>)>,
    pub pixels_written: usize,
}

/// What a reset clears.
#[derive(Default)]
struct Registers {
    awake: bool,
    on: bool,
    inverted: bool,
    pixel_format: u8,
    address_mode: u8,
    columns: Option<RangeInclusive<usize>>,
    rows: Option<RangeInclusive<usize>>,
}

impl Display {
    /// Both kinds have IPS glass, which shows the negative unless the controller inverts.
    pub fn st77916(clock: &Clock) -> Self {
        Self {
            width: 360,
            height: 360,
            blue_first_glass: false,
            memory: (0..360 * 360).map(|index: usize| (index * 7919) as u16).collect(),
            registers: Registers::default(),
            clock: clock.clone(),
            reset_at_ms: 0,
            set_up: Vec::new(),
            pixels_written: 0,
        }
    }

    pub fn cores3(clock: &Clock) -> Self {
        let mut display = Self { width: 320, height: 240, blue_first_glass: true, ..Self::st77916(clock) };
        display.memory.truncate(320 * 240);
        display
    }

    pub fn reset(&mut self) {
        self.registers = Registers::default();
        self.reset_at_ms = self.clock.ms();
        self.memory.rotate_left(1234);
    }

    pub fn command(&mut self, command: u8, data: &[u8]) {
        let registers = &mut self.registers;
        let range = |bytes: [u8; 4], length: usize| {
            let [first, last] = [0, 2].map(|at| usize::from(u16::from_be_bytes([bytes[at], bytes[at + 1]])));
            assert!(first <= last && last < length, "the window {first}..={last} is off the screen");
            Some(first..=last)
        };
        match (command, data) {
            (0x01, []) => self.reset(),
            (0x11, []) => {
                assert!(self.clock.ms() >= self.reset_at_ms + 120, "woken too soon after a reset");
                registers.awake = true;
            }
            (0x20 | 0x21, []) => registers.inverted = command == 0x21,
            (0x29, []) => registers.on = true,
            (0x2A, &[a, b, c, d]) => registers.columns = range([a, b, c, d], self.width),
            (0x2B, &[a, b, c, d]) => registers.rows = range([a, b, c, d], self.height),
            (0x2C, _) => self.write_memory(data),
            (0x36, &[mode]) => registers.address_mode = mode,
            (0x3A, &[format]) => registers.pixel_format = format,
            // A command that was cut short has no effect, and nor has a vendor's.
            _ => {}
        }
        if !(0x2A..=0x2C).contains(&command) {
            self.set_up.push((command, data.to_vec()));
        }
    }

    fn write_memory(&mut self, data: &[u8]) {
        let Registers { pixel_format, address_mode, columns, rows, .. } = &self.registers;
        assert_eq!(pixel_format & 7, 5, "the controller is not set to RGB565");
        assert_eq!(address_mode & !(MIRROR_ROWS | MIRROR_COLUMNS | BLUE_FIRST), 0, "not modelled");
        let (columns, rows) = (columns.clone().expect("no columns set"), rows.clone().expect("no rows set"));
        let mut places = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
        for &bytes in data.as_chunks().0 {
            let (x, y) = places.next().expect("more pixels than the window holds");
            let x = if address_mode & MIRROR_COLUMNS == 0 { x } else { self.width - 1 - x };
            let y = if address_mode & MIRROR_ROWS == 0 { y } else { self.height - 1 - y };
            self.memory[y * self.width + x] = u16::from_be_bytes(bytes);
            self.pixels_written += 1;
        }
    }

    /// What someone looking at the glass sees, as RGB565.
    pub fn picture(&self) -> Vec<u16> {
        let Registers { awake, on, inverted, address_mode, .. } = self.registers;
        let swapped = (address_mode & BLUE_FIRST != 0) != self.blue_first_glass;
        let seen = |&pixel: &u16| {
            let pixel = if swapped { pixel << 11 | pixel & 0x07E0 | pixel >> 11 } else { pixel };
            match (awake && on, inverted) {
                (false, _) => 0,
                (true, true) => pixel,
                (true, false) => !pixel,
            }
        };
        self.memory.iter().map(seen).collect()
    }
}
