//! Pan and tilt, kept within what the mechanism can take.

use core::fmt::{self, Debug};

use embedded_hal_async::i2c::I2c;
use embedded_io_async::{Read, Write};
use framegate_renderer::characters::desk_toy::HeadPose;
use framegate_renderer::math::{Real, nearest, whole};

use super::scs::{self, ANSWER_WITHIN_US, Answer, Fault, Packet};
use super::{Clock, Tasks};
use crate::cores3::PERIOD_US;
use crate::cores3::device::{Device, Step};

/// M5Stack warns that the tilt servo can stall, and be damaged, within 5° of its stop.
const LOWEST_TILT: Real = whole(5);
pub(in crate::cores3) const LAST_POSITION: i32 = 1000;
/// The head could be anywhere when a servo starts, so its first move is slow.
const FIRST_MOVE_MS: u16 = 1000;
const MOVE_MS: u16 = (PERIOD_US / 1000) as u16;

/// One servo, as it is mounted.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    /// Its address on the bus.
    pub id: u8,
    /// Its position at 0°: straight ahead for pan, and at the lower stop for tilt. Units differ.
    pub zero: u16,
    /// Whether positions fall as the angle rises.
    pub reversed: bool,
}

impl Axis {
    /// The default of M5Stack's StackChan firmware, whose angles rise towards the toy's own right.
    pub const PAN: Self = Self { id: 1, zero: 460, reversed: true };
    /// The default of M5Stack's StackChan firmware.
    pub const TILT: Self = Self { id: 2, zero: 620, reversed: false };

    /// A step is 5/16 of a degree.
    fn position(self, degrees: Real) -> u16 {
        let steps = nearest(degrees * 16 / 5);
        (i32::from(self.zero) + if self.reversed { -steps } else { steps }).clamp(0, LAST_POSITION) as u16
    }
}

/// The servos' wire, with a clock and a log.
pub(in crate::cores3) trait Line {
    type Error: Debug;

    fn now_us(&self) -> u64;

    fn log(&mut self, line: fmt::Arguments<'_>);

    /// Sends a packet, and waits for that servo's status.
    async fn exchange(&mut self, packet: &Packet) -> Result<(), Fault<Self::Error>>;
}

pub(in crate::cores3) struct Head([(Axis, Device); 2]);

impl Head {
    pub const fn new(pan: Axis, tilt: Axis) -> Self {
        Self([(pan, Device::named("pan servo")), (tilt, Device::named("tilt servo"))])
    }

    /// The limits hold here too, whatever modifiers the toy has been given.
    pub async fn point(&mut self, line: &mut impl Line, pose: HeadPose) {
        let angles = [
            pose.pan.clamp(HeadPose::MIN.pan, HeadPose::MAX.pan),
            pose.tilt.clamp(HeadPose::MIN.tilt.max(LOWEST_TILT), HeadPose::MAX.tilt),
        ];
        for ((axis, device), degrees) in self.0.iter_mut().zip(angles) {
            let Some(step) = device.due(line.now_us()) else { continue };
            let time_ms = if step == Step::Start { FIRST_MOVE_MS } else { MOVE_MS };
            let mut result = line.exchange(&scs::goal(axis.id, axis.position(degrees), time_ms)).await;
            // The goal goes first, so that torque never pulls towards an old one.
            if step == Step::Start && result.is_ok() {
                result = line.exchange(&scs::torque(axis.id, true)).await;
            }
            if matches!(result, Err(Fault::Alarm(_))) {
                // It may be straining against something. The alarm is what gets logged.
                let _ = line.exchange(&scs::torque(axis.id, false)).await;
            }
            device.done(line.now_us(), FIRST_MOVE_MS.into(), |text| line.log(text), result);
        }
    }
}

struct TaskLine<'a, I, C, U> {
    tasks: &'a Tasks<'a, I, C>,
    port: U,
}

impl<I: I2c, C: Clock, U: Read + Write> Line for TaskLine<'_, I, C, U> {
    type Error = U::Error;

    fn now_us(&self) -> u64 {
        self.tasks.clock.now_us()
    }

    fn log(&mut self, line: fmt::Arguments<'_>) {
        self.tasks.hub.log(line);
    }

    async fn exchange(&mut self, packet: &Packet) -> Result<(), Fault<U::Error>> {
        let exchange = async {
            self.port.write_all(packet).await.map_err(Fault::Bus)?;
            let (mut answer, mut bytes) = (Answer::to(packet), [0; 6]);
            loop {
                // A line with nothing on it can pick up noise, which the port reports as errors.
                let Ok(count @ 1..) = self.port.read(&mut bytes).await else {
                    self.tasks.sleep_ms(1).await;
                    continue;
                };
                if let Some(result) = bytes[..count].iter().find_map(|&byte| answer.hear(byte)) {
                    return result;
                }
            }
        };
        self.tasks.within_us(ANSWER_WITHIN_US, exchange).await.unwrap_or(Err(Fault::NoAnswer))
    }
}

impl<I: I2c, C: Clock> Tasks<'_, I, C> {
    /// Sends each frame's pose to the servos, on a port at 1 Mbaud.
    pub async fn head(&self, port: impl Read + Write, pan: Axis, tilt: Axis) -> ! {
        let (mut head, mut line) = (Head::new(pan, tilt), TaskLine { tasks: self, port });
        loop {
            let pose = self.hub.pose.wait().await;
            if self.servo_power.has_settled(self.clock.now_us()) {
                head.point(&mut line, pose).await;
                let ([(_, pan), (_, tilt)], aim) = (&head.0, self.aim.get());
                self.aim.set(HeadPose {
                    pan: if pan.is_started() { pose.pan } else { aim.pan },
                    tilt: if tilt.is_started() { pose.tilt } else { aim.tilt },
                });
            }
        }
    }
}
