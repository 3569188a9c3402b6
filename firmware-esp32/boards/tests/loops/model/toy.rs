//! A CoreS3 on its base, running the desk toy.

use framegate_boards::cores3::{Axis, PERIOD_US, Parts, STRIP_PIXELS, Settings, Shadow, Toy};
use framegate_boards::panel::{self, Panel};
use framegate_boards::{Pacer, Picture};
use framegate_renderer::desk_toy::{Director, Population};

use super::dcs::Display;
use super::i2c::Registers;
use super::servo::{Line, Port, Servo};
use super::{FakeCpu, Shared, i2c, shared, spi};

pub const POWER: u8 = 0x34;
pub const TOUCH: u8 = 0x38;
pub const EXPANDER: u8 = 0x58;
pub const BASE: u8 = 0x6F;

pub struct Rig {
    toy: Toy<'static, spi::Bus, spi::Pin, i2c::Bus, Port>,
    pacer: Pacer,
    pub cpu: FakeCpu,
    pub display: Shared<Display>,
    pub spi: Shared<spi::Wires>,
    pub i2c: Shared<i2c::Wires>,
    pub line: Shared<Line>,
    pub power: Shared<Registers>,
    pub touch: Shared<Registers>,
    pub expander: Shared<Registers>,
    pub base: Shared<Registers>,
    /// What the base last sent to the LEDs, as RGB565.
    pub ring: Shared<Vec<u16>>,
}

/// The toy's usual behaviour.
pub fn population() -> Director<'static> {
    Box::leak(Box::<Population>::default()).director()
}

impl Rig {
    pub fn new(director: Director<'static>, picture: Picture) -> Self {
        let cpu = FakeCpu::default();
        let bus = spi::Bus::new(&cpu.clock, STRIP_PIXELS);
        let (display, select) = bus.attach(Display::cores3(&cpu.clock));
        let (spi, i2c, line) =
            (bus.wires.clone(), Shared::<i2c::Wires>::default(), Shared::<Line>::default());
        line.borrow_mut().servos.extend([1, 2].map(|id| (id, Servo::default())));

        let [power, touch, expander, base] = [&[][..], &[(0xA6, 0x10)], &[], &[(0x02, 1), (0x14, 0xFF)]]
            .map(|pairs| shared(Registers::holding(pairs)));
        for (address, chip) in [(POWER, &power), (TOUCH, &touch), (EXPANDER, &expander), (BASE, &base)] {
            i2c.borrow_mut().chips.insert(address, chip.clone());
        }
        let (screen, ring) = (display.clone(), Shared::<Vec<u16>>::default());
        expander.borrow_mut().on_write = Box::new(move |registers| {
            if registers[0x03] & 0b10 == 0 {
                screen.borrow_mut().reset();
            }
        });
        let leds = ring.clone();
        base.borrow_mut().on_write = Box::new(move |registers| {
            // Pin 13 must be a push-pull output.
            if registers[0x24] & 0x40 != 0 && registers[0x04] & !registers[0x14] & 0x20 != 0 {
                registers[0x24] &= 0x3F;
                let colours = registers[0x30..].as_chunks().0.iter().take(registers[0x24].into());
                *leds.borrow_mut() = colours.map(|&bytes| u16::from_le_bytes(bytes)).collect();
            }
        });

        let shadow: Box<Shadow> = vec![[0; 320]; 240].try_into().unwrap();
        let parts = Parts {
            panel: Panel::spi("screen", panel::Settings::CORES3, select, bus.data_command()),
            bus,
            shadow: Box::leak(shadow),
            i2c: i2c::Bus { wires: i2c.clone(), clock: cpu.clock.clone(), kilohertz: 100 },
            servos: Port { line: line.clone(), clock: cpu.clock.clone() },
        };
        let toy =
            Toy::new(director, parts, Settings { backlight: 255, pan: Axis::PAN, tilt: Axis::TILT }, picture);
        Self {
            toy,
            pacer: Pacer::new(PERIOD_US),
            cpu,
            display,
            spi,
            i2c,
            line,
            power,
            touch,
            expander,
            base,
            ring,
        }
    }

    /// Runs a frame, and gives its time.
    pub fn frame(&mut self) -> u64 {
        let mut time_ms = 0;
        self.pacer.frame(&mut self.cpu, |cpu, now_ms| {
            time_ms = now_ms;
            self.toy.frame(cpu, now_ms);
        });
        time_ms
    }

    pub fn run_until(&mut self, end_ms: u64) {
        while self.frame() < end_ms {}
    }
}
