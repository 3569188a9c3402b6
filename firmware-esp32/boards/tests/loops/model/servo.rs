//! SCS servos on a half-duplex line at 1 Mbaud.

use std::collections::{HashMap, VecDeque};
use std::convert::Infallible;

use embedded_io::{ErrorType, Read, ReadReady, Write};

use super::{Clock, Shared};

const NS_PER_BYTE: u64 = 10_000;

#[derive(Default)]
pub struct Servo {
    pub torque: bool,
    /// Each position and time that it was given.
    pub goals: Vec<(u16, u16)>,
    pub status: u8,
}

#[derive(Default)]
pub struct Line {
    pub servos: HashMap<u8, Servo>,
    pub packets: Vec<Vec<u8>>,
    /// Whether the port hears itself.
    pub echoes: bool,
    /// Whether answers arrive with a wrong checksum.
    pub garbles: bool,
    heard: VecDeque<u8>,
}

pub struct Port {
    pub line: Shared<Line>,
    pub clock: Clock,
}

fn checksum(body: &[u8]) -> u8 {
    255 - (body.iter().map(|&byte| u32::from(byte)).sum::<u32>() % 256) as u8
}

impl ErrorType for Port {
    type Error = Infallible;
}

impl Write for Port {
    fn write(&mut self, packet: &[u8]) -> Result<usize, Infallible> {
        let line = &mut *self.line.borrow_mut();
        self.clock.advance(packet.len() as u64 * NS_PER_BYTE);
        line.packets.push(packet.to_vec());
        if line.echoes {
            line.heard.extend(packet);
        }
        let [0xFF, 0xFF, id, length, 3, parameters @ .., sum] = packet else {
            panic!("not a write: {packet:?}")
        };
        assert_eq!(usize::from(*length), parameters.len() + 2);
        assert_eq!(*sum, checksum(&packet[2..packet.len() - 1]));
        if let Some(servo) = line.servos.get_mut(id) {
            match *parameters {
                [40, on] => servo.torque = on == 1,
                [42, a, b, c, d, 0, 0] => {
                    servo.goals.push((u16::from_be_bytes([a, b]), u16::from_be_bytes([c, d])));
                }
                _ => panic!("not modelled: {packet:?}"),
            }
            let sum = checksum(&[*id, 2, servo.status]) ^ u8::from(line.garbles);
            line.heard.extend([0xFF, 0xFF, *id, 2, servo.status, sum]);
        }
        Ok(packet.len())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

impl ReadReady for Port {
    fn read_ready(&mut self) -> Result<bool, Infallible> {
        Ok(!self.line.borrow().heard.is_empty())
    }
}

impl Read for Port {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, Infallible> {
        self.clock.advance(NS_PER_BYTE);
        bytes[0] = self.line.borrow_mut().heard.pop_front().expect("this read would block for ever");
        Ok(1)
    }
}
