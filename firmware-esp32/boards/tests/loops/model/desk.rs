//! A whole CoreS3 on its base, with the frames on one core and the parts' tasks on the other.

use framegate_boards::cores3::{Axis, Hub, PERIOD_US, Screen, Shadow, Tasks};
use framegate_boards::panel::{self, Panel};
use framegate_boards::{Pacer, Picture};
use framegate_renderer::characters::desk_toy::{Emotion, Entity, Meta, Modifier, Phase};

use super::dcs::Display;
use super::executor::Executor;
use super::i2c::{Chip, Registers};
use super::room::{Bus, Receiver, Room};
use super::sensors::{Accelerometer, Sensor};
use super::servo::Servo;
use super::toy::{BASE, EXPANDER, POWER, TOUCH, population};
use super::{FakeCpu, Shared, shared, spi};

pub const CAMERA: u8 = 0x21;
pub const LIGHT: u8 = 0x23;
pub const AMPLIFIER: u8 = 0x36;
pub const MICROPHONES: u8 = 0x40;
pub const HEAD_TOUCH: u8 = 0x68;
pub const ACCELEROMETER: u8 = 0x69;
pub const SAD_BUTTON: u8 = 0x18;

pub struct Desk {
    screen: Screen<'static, spi::Bus, spi::Pin>,
    hub: &'static Hub,
    pacer: Pacer,
    pub executor: Executor,
    pub cpu: FakeCpu,
    pub bus: Bus,
    pub room: Shared<Room>,
    /// The toy in each frame so far.
    pub seen: Shared<Vec<Entity>>,
    pub display: Shared<Display>,
    pub power: Shared<Registers>,
    pub touch: Shared<Registers>,
    pub base: Shared<Registers>,
    pub microphones: Shared<Registers>,
    pub accelerometer: Shared<Accelerometer>,
    pub light: Shared<Sensor>,
    pub head_touch: Shared<Sensor>,
}

struct Witness(Shared<Vec<Entity>>);

impl Modifier for Witness {
    fn meta(&self) -> &'static Meta {
        &Meta {
            name: "witness",
            description: "",
            phase: Phase::Output,
            priority: 127,
            reads: &[],
            writes: &[],
        }
    }

    fn update(&mut self, entity: &mut Entity) {
        self.0.borrow_mut().push(*entity);
    }
}

impl Desk {
    /// Its screen's bus has no buffers, which spares the drawing.
    pub fn new() -> Self {
        Self::with_strips_of(0)
    }

    pub fn with_strips_of(pixels: usize) -> Self {
        let (cpu, mut executor, hub) =
            (FakeCpu::default(), Executor::default(), &*Box::leak(Box::<Hub>::default()));
        let bus = Bus {
            room: Shared::default(),
            timers: executor.timers.clone(),
            i2c: Shared::default(),
            line: Shared::default(),
            amplifier: Shared::default(),
            camera: Shared::default(),
        };
        bus.line.borrow_mut().servos.extend([1, 2].map(|id| (id, Servo::default())));
        let [power, touch, expander, base, microphones] =
            [&[][..], &[(0xA6, 0x10)], &[], &[(0x02, 1), (0x14, 0xFF)], &[(0xFD, 0x72)]]
                .map(|pairs| shared(Registers::holding(pairs)));
        let accelerometer = shared(Accelerometer::new(&bus.timers.clock));
        let (light, head_touch) = (shared(Sensor::light()), shared(Sensor::head_touch()));
        let chips: [(u8, Shared<dyn Chip>); 10] = [
            (POWER, power.clone()),
            (TOUCH, touch.clone()),
            (EXPANDER, expander),
            (BASE, base.clone()),
            (MICROPHONES, microphones.clone()),
            (ACCELEROMETER, accelerometer.clone()),
            (LIGHT, light.clone()),
            (HEAD_TOUCH, head_touch.clone()),
            (AMPLIFIER, bus.amplifier.clone()),
            (CAMERA, bus.camera.clone()),
        ];
        bus.i2c.borrow_mut().chips.extend(chips);

        let tasks = &*Box::leak(Box::new(Tasks::new(hub, bus.clone(), bus.timers.clone())));
        executor.spawn(tasks.power(255));
        executor.spawn(tasks.touch());
        executor.spawn(tasks.accelerometer());
        executor.spawn(tasks.light());
        executor.spawn(tasks.head_touch());
        executor.spawn(tasks.base());
        executor.spawn(tasks.head(bus.clone(), Axis::PAN, Axis::TILT));
        executor.spawn(tasks.remote(Receiver(bus.clone()), &[(SAD_BUTTON, Emotion::Sad)]));
        executor.spawn(tasks.speaker(bus.clone(), 255));
        executor.spawn(tasks.microphone(bus.clone()));
        executor.spawn(tasks.camera(bus.clone(), [[0xFE, 0], [0x25, 0x0F]].into_iter(), false));

        let (seen, mut director) = (Shared::<Vec<Entity>>::default(), population());
        director.add_modifier(Box::leak(Box::new(Witness(seen.clone())))).unwrap();
        let wires = spi::Bus::new(&cpu.clock, pixels);
        let (display, select) = wires.attach(Display::cores3(&cpu.clock));
        let panel = Panel::spi("screen", panel::Settings::CORES3, select, wires.data_command());
        let shadow: Box<Shadow> = vec![[0; 320]; 240].try_into().unwrap();
        let screen = Screen::new(director, wires, panel, Box::leak(shadow), Picture::Character);
        let (pacer, room) = (Pacer::new(PERIOD_US), bus.room.clone());
        Self {
            screen,
            hub,
            pacer,
            executor,
            cpu,
            bus,
            room,
            seen,
            display,
            power,
            touch,
            base,
            microphones,
            accelerometer,
            light,
            head_touch,
        }
    }

    /// The log of the parts.
    pub fn notices(&self) -> Vec<&str> {
        self.cpu
            .notices()
            .into_iter()
            .filter(|line| !line.starts_with("screen: RowLongerThanBuffer"))
            .collect()
    }

    /// With every part started.
    pub fn ready() -> Self {
        let mut desk = Self::new();
        desk.run_ms(2500);
        desk
    }

    /// Gives the toy as it was in each frame of that time.
    pub fn run_ms(&mut self, ms: u64) -> Vec<Entity> {
        let (end_ms, first) = (self.cpu.clock.ms() + ms, self.seen.borrow().len());
        while !self.hub.power_was_tried() {
            self.cpu.clock.advance(1_000_000);
            self.executor.run_until_ns(self.cpu.clock.ns());
        }
        while self.cpu.clock.ms() < end_ms {
            self.pacer.frame(&mut self.cpu, |cpu, now_ms| {
                self.executor.run_until_ns(cpu.clock.ns());
                self.screen.frame(cpu, self.hub, now_ms);
            });
        }
        self.seen.borrow()[first..].to_vec()
    }

    /// Gives the toy as it is at the end of that time.
    pub fn after_ms(&mut self, ms: u64) -> Entity {
        *self.run_ms(ms).last().unwrap()
    }
}
