//! Pan and tilt, kept within what the mechanism can take.

use framegate_renderer::desk_toy::HeadPose;
use framegate_renderer::math::{Real, nearest, whole};

use super::device::{Device, Step};
use super::scs::{self, Fault, ServoPort};
use crate::Cpu;

/// M5Stack warns that the tilt servo can stall, and be damaged, within 5° of its stop.
const LOWEST_TILT: Real = whole(5);
const LAST_POSITION: i32 = 1000;
/// The head could be anywhere when a servo starts, so its first move is slow.
const FIRST_MOVE_MS: u16 = 1000;
const MOVE_MS: u16 = (super::PERIOD_US / 1000) as u16;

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

pub(super) struct Head<U> {
    port: U,
    servos: [(Axis, Device); 2],
}

impl<U: ServoPort> Head<U> {
    pub const fn new(port: U, pan: Axis, tilt: Axis) -> Self {
        Self { port, servos: [(pan, Device::named("pan servo")), (tilt, Device::named("tilt servo"))] }
    }

    /// The limits hold here too, whatever modifiers the toy has been given.
    pub fn point(&mut self, cpu: &mut impl Cpu, pose: HeadPose) {
        let angles = [
            pose.pan.clamp(HeadPose::MIN.pan, HeadPose::MAX.pan),
            pose.tilt.clamp(HeadPose::MIN.tilt.max(LOWEST_TILT), HeadPose::MAX.tilt),
        ];
        for ((axis, device), degrees) in self.servos.iter_mut().zip(angles) {
            device.poll(cpu, FIRST_MOVE_MS.into(), |cpu, step| {
                let mut send = |packet| scs::exchange(cpu, &mut self.port, &packet);
                let goal = |time_ms| scs::goal(axis.id, axis.position(degrees), time_ms);
                let result = match step {
                    // The goal goes first, so that torque never pulls towards an old one.
                    Step::Start => send(goal(FIRST_MOVE_MS)).and_then(|()| send(scs::torque(axis.id, true))),
                    Step::Run => send(goal(MOVE_MS)),
                };
                if matches!(result, Err(Fault::Alarm(_))) {
                    // It may be straining against something. The alarm is what gets logged.
                    let _ = send(scs::torque(axis.id, false));
                }
                result
            });
        }
    }
}
