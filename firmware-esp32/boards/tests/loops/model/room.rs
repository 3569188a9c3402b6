//! What is round the toy, and the asynchronous buses that carry it to the tasks.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::future::pending;

use embedded_hal::i2c::{ErrorKind, I2c as _, Operation};
use embedded_io::{Read as _, ReadReady, Write as _};
use framegate_boards::cores3::{Camera, Clock, Microphone, SAMPLE_RATE_HZ, Speaker};

use super::executor::Timers;
use super::sensors::{Amplifier, CameraChip};
use super::{Shared, i2c, servo};

#[derive(Default)]
pub struct Room {
    /// The peak of a tone.
    pub noise: i16,
    /// All that the speaker has sounded.
    pub sounded: Vec<i16>,
    /// Above the wall's usual brightness.
    pub lamp: u8,
    /// The top left of a bright square, in the camera's picture.
    pub hand: Option<(usize, usize)>,
    /// When each burst of infrared begins.
    pub bursts_us: VecDeque<u64>,
    /// An I2C address whose transactions never end.
    pub hung_chip: Option<u8>,
    /// Whether the sound and picture buses never deliver.
    pub streams_hang: bool,
    pub first_servo_packet_ms: Option<u64>,
}

/// Each of the buses. The blocking models in it keep a clock of their own, for what a transfer took.
#[derive(Clone)]
pub struct Bus {
    pub room: Shared<Room>,
    pub timers: Timers,
    pub i2c: Shared<i2c::Wires>,
    pub line: Shared<servo::Line>,
    pub amplifier: Shared<Amplifier>,
    pub camera: Shared<CameraChip>,
}

impl Bus {
    fn port(&self) -> servo::Port {
        servo::Port { line: self.line.clone(), clock: super::Clock::default() }
    }

    async fn stream(&self, us: u64) {
        self.timers.sleep_us(us).await;
        if self.room.borrow().streams_hang {
            pending::<()>().await;
        }
    }
}

fn duration_us(samples: &[i16]) -> u64 {
    samples.len() as u64 * 1_000_000 / u64::from(SAMPLE_RATE_HZ)
}

impl embedded_hal::i2c::ErrorType for Bus {
    type Error = ErrorKind;
}

impl embedded_hal_async::i2c::I2c for Bus {
    async fn transaction(&mut self, address: u8, operations: &mut [Operation<'_>]) -> Result<(), ErrorKind> {
        if self.room.borrow().hung_chip == Some(address) {
            pending::<()>().await;
        }
        let mut bus = i2c::Bus { wires: self.i2c.clone(), clock: super::Clock::default(), kilohertz: 100 };
        let result = bus.transaction(address, operations);
        self.timers.sleep_us(bus.clock.ns() / 1000).await;
        result
    }
}

impl embedded_io::ErrorType for Bus {
    type Error = Infallible;
}

impl embedded_io_async::Write for Bus {
    async fn write(&mut self, packet: &[u8]) -> Result<usize, Infallible> {
        self.room.borrow_mut().first_servo_packet_ms.get_or_insert(self.timers.clock.ms());
        self.port().write(packet)
    }

    async fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

impl embedded_io_async::Read for Bus {
    async fn read(&mut self, bytes: &mut [u8]) -> Result<usize, Infallible> {
        if !self.port().read_ready()? {
            pending::<()>().await;
        }
        self.port().read(bytes)
    }
}

impl Speaker for Bus {
    type Error = Infallible;

    async fn play(&mut self, samples: &[i16]) -> Result<(), Infallible> {
        if self.amplifier.borrow().sounds() {
            self.room.borrow_mut().sounded.extend(samples);
        }
        self.stream(duration_us(samples)).await;
        Ok(())
    }
}

impl Microphone for Bus {
    type Error = Infallible;

    /// It has an offset, and hears the speaker loudly.
    async fn record(&mut self, samples: &mut [i16]) -> Result<(), Infallible> {
        self.stream(duration_us(samples)).await;
        let room = self.room.borrow();
        let mut echo = room.sounded.iter().rev().copied();
        for (index, sample) in samples.iter_mut().enumerate() {
            let tone = (f64::from(room.noise) * (index as f64 / 3.0).sin()) as i16;
            *sample = tone.saturating_add(900).saturating_add(4 * echo.next().unwrap_or(0));
        }
        Ok(())
    }
}

impl Camera for Bus {
    type Error = Infallible;

    async fn capture(&mut self, mut take: impl FnMut(&[u8])) -> Result<(), Infallible> {
        self.stream(60_000).await;
        let room = self.room.borrow();
        // A striped wall, which slides as the head turns.
        let pan = self.line.borrow().servos.get(&1).and_then(|servo| servo.goals.last().map(|goal| goal.0));
        let pixel = |index: usize| {
            let (x, y) = (index % 160, index / 160);
            let is_hand = room
                .hand
                .is_some_and(|(left, top)| (left..left + 30).contains(&x) && (top..top + 30).contains(&y));
            let stripe = (x + usize::from(pan.unwrap_or(0)) * 25 / 32) / 40 % 2;
            room.lamp + if is_hand { 190 } else { 50 + 60 * stripe as u8 + (index * 7 % 5) as u8 }
        };
        let picture: Vec<u8> = (0..self.camera.borrow().picture_bytes()).map(pixel).collect();
        picture.chunks(777).for_each(&mut take);
        Ok(())
    }
}

/// The infrared receiver's output.
pub struct Receiver(pub Bus);

impl embedded_hal::digital::ErrorType for Receiver {
    type Error = Infallible;
}

impl embedded_hal_async::digital::Wait for Receiver {
    async fn wait_for_falling_edge(&mut self) -> Result<(), Infallible> {
        let Bus { room, timers, .. } = &self.0;
        loop {
            let next_us = room.borrow_mut().bursts_us.pop_front();
            match next_us {
                Some(us) if us >= timers.now_us() => {
                    timers.sleep_until_us(us).await;
                    return Ok(());
                }
                Some(_) => {}
                None => timers.sleep_us(20_000).await,
            }
        }
    }

    async fn wait_for_high(&mut self) -> Result<(), Infallible> {
        unimplemented!("only falling edges are modelled")
    }

    async fn wait_for_low(&mut self) -> Result<(), Infallible> {
        self.wait_for_high().await
    }

    async fn wait_for_rising_edge(&mut self) -> Result<(), Infallible> {
        self.wait_for_high().await
    }

    async fn wait_for_any_edge(&mut self) -> Result<(), Infallible> {
        self.wait_for_high().await
    }
}
