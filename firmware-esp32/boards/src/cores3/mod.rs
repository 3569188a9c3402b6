//! The desk toy, on an M5Stack CoreS3 and its StackChan base.

mod base;
mod device;
mod head;
mod power;
mod scs;
mod shadow;
mod touch;

use embedded_hal::i2c::I2c;
use framegate_renderer::characters::desk_toy::{
    DeskToy, Director, Drawing, Entity, FRAMES_PER_SECOND, Reading, SCREEN,
};
use framegate_renderer::characters::{Character, test_card};
use framegate_renderer::draw::Rgb565Be;

use self::device::{Device, Step};
pub use self::head::Axis;
use self::head::Head;
pub use self::scs::ServoPort;
pub use self::shadow::Shadow;
use crate::health::Health;
use crate::panel::{DmaBus, Panel, Pin};
use crate::{Cpu, Picture};

/// 30 frames a second.
pub const PERIOD_US: u32 = 1_000_000 / FRAMES_PER_SECOND;

/// The size of each of the bus's two buffers: 24 whole rows.
pub const STRIP_PIXELS: usize = SCREEN.width as usize * 24;

const BATTERY_EVERY_MS: u64 = 1000;

/// What differs from one toy to the next.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// From 1 to 255. 0 is off.
    pub backlight: u8,
    /// The servo that turns the head.
    pub pan: Axis,
    /// The servo that lifts it.
    pub tilt: Axis,
}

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

/// The toy and its hardware. The face carries on without any of the other parts.
pub struct Toy<'a, B, P, I, U> {
    director: Director<'a>,
    entity: Entity,
    drawing: Drawing,
    picture: Picture,
    bus: B,
    panel: Panel<P>,
    shadow: &'a mut Shadow,
    i2c: I,
    backlight: u8,
    power: Device,
    /// `None` until the power chips have started.
    battery_due_ms: Option<u64>,
    battery: Health,
    touch: Health,
    base: Device,
    shown_ring: Option<base::Ring>,
    head: Head<U>,
}

// These stay out of line, as the renderer's do: LLVM's Xtensa back end fails on code that is inlined into a
// stack frame as large as a `Drawing`.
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
            director,
            entity: Entity::default(),
            drawing: Drawing::default(),
            picture,
            bus: parts.bus,
            panel: parts.panel,
            shadow: parts.shadow,
            i2c: parts.i2c,
            backlight: settings.backlight,
            power: Device::named("power chips"),
            battery_due_ms: None,
            battery: Health::of("battery gauge"),
            touch: Health::of("touch"),
            base: Device::named("servo base"),
            shown_ring: None,
            head: Head::new(parts.servos, settings.pan, settings.tilt),
        }
    }

    /// Reads the sensors, runs the toy, and sends its head pose, LEDs and face.
    ///
    /// Behind the test card the toy stays at rest.
    #[inline(never)]
    pub fn frame(&mut self, cpu: &mut impl Cpu, now_ms: u64) {
        self.power_up(cpu, now_ms);
        if self.picture == Picture::Character {
            self.sense(cpu, now_ms);
            self.director.run(&mut self.entity, now_ms);
        }
        self.light_ring(cpu);
        self.head.point(cpu, self.entity.motor.pose);
        self.paint(cpu);
    }

    /// Done only once, since it resets the screen.
    fn power_up(&mut self, cpu: &mut impl Cpu, now_ms: u64) {
        self.power.poll(cpu, 0, |cpu, step| {
            if step == Step::Start {
                power::start(&mut self.i2c, cpu, self.backlight)?;
                self.panel.was_reset();
                self.battery_due_ms = Some(now_ms);
            }
            Ok::<(), I::Error>(())
        });
    }

    fn sense(&mut self, cpu: &mut impl Cpu, now_ms: u64) {
        // A finger that cannot be read is taken to have left.
        let finger = self.touch.note(cpu, touch::read(&mut self.i2c));
        self.entity.receive(finger.unwrap_or(Reading::Release));
        if self.battery_due_ms.is_some_and(|due_ms| now_ms >= due_ms) {
            self.battery_due_ms = Some(now_ms + BATTERY_EVERY_MS);
            self.battery.note(cpu, power::read_battery(&mut self.i2c, &mut self.entity));
        }
    }

    fn light_ring(&mut self, cpu: &mut impl Cpu) {
        let ring = self.entity.face.ring;
        self.base.poll(cpu, base::SETTLE_MS, |_, step| match step {
            Step::Start => {
                self.shown_ring = None;
                base::start(&mut self.i2c)
            }
            Step::Run => {
                let changed = self.shown_ring.replace(ring) != Some(ring);
                base::run(&mut self.i2c, changed.then_some(&ring))
            }
        });
    }

    fn paint(&mut self, cpu: &mut impl Cpu) {
        self.panel.paint(cpu, &mut self.bus, |painter| {
            let stale = painter.is_stale();
            match self.picture {
                Picture::Character => {
                    // The face comes from this toy's own director and sensors, and not from a script.
                    DeskToy::default().update::<Rgb565Be>(&mut self.drawing, &self.entity.face);
                    painter.draw_trimmed(
                        SCREEN,
                        |strip| self.drawing.draw(strip),
                        |strip, pixels| shadow::keep_changes(self.shadow, stale, strip, pixels),
                    );
                }
                Picture::TestCard if stale => painter.draw(SCREEN, |strip| test_card::draw(SCREEN, strip)),
                Picture::TestCard => {}
            }
        });
    }
}
