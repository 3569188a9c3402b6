//! The toy in one loop, for a chip with no executor.

use embassy_futures::block_on;
use embedded_hal::i2c::I2c;
use framegate_renderer::characters::desk_toy::{Director, Reading};

use super::blocking::{BlockingI2c, BlockingLine};
use super::device::{Device, Step};
use super::parts::base::{self, ServoPower};
use super::parts::head::Head;
use super::parts::{power, touch};
use super::{Screen, ServoPort, Settings, Shadow};
use crate::health::Health;
use crate::panel::{DmaBus, Panel, Pin};
use crate::{Cpu, Picture};

/// What the toy is wired to.
pub struct Parts<'a, B, P, I, U> {
    /// The screen's bus.
    pub bus: B,
    /// The screen.
    pub panel: Panel<P>,
    /// Memory for a copy of the screen.
    pub shadow: &'a mut Shadow,
    /// Power, touch and the base. The base takes 100 kHz.
    pub i2c: I,
    /// The servos, at 1 Mbaud.
    pub servos: U,
}

/// The toy with its screen, touch, battery, head and ring. The face carries on without any of the other parts,
/// but waits for a slow one. [`Tasks`](super::Tasks) has every part, and no such wait.
pub struct Toy<'a, B, P, I, U> {
    screen: Screen<'a, B, P>,
    i2c: BlockingI2c<I>,
    backlight: u8,
    power: Device,
    /// `None` until the power chips have started.
    battery_due_ms: Option<u64>,
    battery: Health,
    touch: Health,
    base: Device,
    shown_ring: Option<base::Ring>,
    servo_power: ServoPower,
    head: Head,
    servos: U,
}

// Out of line for the same reason as the screen's.
impl<'a, B: DmaBus, P: Pin, I: I2c, U: ServoPort> Toy<'a, B, P, I, U> {
    /// Sends nothing until the first frame.
    #[inline(never)]
    pub fn new(
        director: Director<'a>,
        parts: Parts<'a, B, P, I, U>,
        settings: Settings,
        picture: Picture,
    ) -> Self {
        Self {
            screen: Screen::new(director, parts.bus, parts.panel, parts.shadow, picture),
            i2c: BlockingI2c(parts.i2c),
            backlight: settings.backlight,
            power: Device::named("power chips"),
            battery_due_ms: None,
            battery: Health::of("battery gauge"),
            touch: Health::of("touch"),
            base: Device::named("servo base"),
            shown_ring: None,
            servo_power: ServoPower::unknown(),
            head: Head::new(settings.pan, settings.tilt),
            servos: parts.servos,
        }
    }

    /// Reads the sensors, runs the toy, and sends its head pose, LEDs and face.
    ///
    /// Behind the test card the toy stays at rest.
    #[inline(never)]
    pub fn frame(&mut self, cpu: &mut impl Cpu, now_ms: u64) {
        self.power_up(cpu, now_ms);
        self.screen.live(now_ms, |entity| {
            // A finger that cannot be read is taken to have left.
            let finger = self.touch.note(cpu, block_on(touch::read(&mut self.i2c)));
            entity.receive(finger.unwrap_or(Reading::Release));
            if self.battery_due_ms.is_some_and(|due_ms| now_ms >= due_ms) {
                self.battery_due_ms = Some(now_ms + power::BATTERY_EVERY_MS);
                let read = power::read_battery(&mut self.i2c, |reading| entity.receive(reading));
                self.battery.note(cpu, block_on(read));
            }
        });
        self.light_ring(cpu);
        if self.servo_power.has_settled(cpu.now_us()) {
            let mut line = BlockingLine { cpu, port: &mut self.servos };
            block_on(self.head.point(&mut line, self.screen.entity.motor.pose));
        }
        self.screen.paint(cpu);
    }

    /// Done only once, since it resets the screen.
    fn power_up(&mut self, cpu: &mut impl Cpu, now_ms: u64) {
        if self.power.due(cpu.now_us()) == Some(Step::Start) {
            let start = power::start(&mut self.i2c, async |ms| cpu.delay_ms(ms as u32), self.backlight);
            let result = block_on(start).map(|revision| {
                self.screen.panel.was_reset(revision);
                self.battery_due_ms = Some(now_ms);
            });
            self.power.done(cpu.now_us(), 0, |line| cpu.log(line), result);
        }
    }

    fn light_ring(&mut self, cpu: &mut impl Cpu) {
        let result = match self.base.due(cpu.now_us()) {
            None => return,
            Some(Step::Start) => {
                self.shown_ring = None;
                block_on(base::start(&mut self.i2c, &self.servo_power, || cpu.now_us()))
            }
            Some(Step::Run) => {
                block_on(base::show(&mut self.i2c, &mut self.shown_ring, self.screen.entity.face.ring))
            }
        };
        self.base.done(cpu.now_us(), base::SETTLE_MS, |line| cpu.log(line), result);
    }
}
