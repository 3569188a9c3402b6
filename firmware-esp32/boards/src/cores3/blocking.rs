//! Blocking buses, lent to the parts' asynchronous drivers. Nothing here ever yields.

use core::fmt;

use embedded_hal::i2c::{ErrorType, I2c, Operation};

use super::ServoPort;
use super::parts::head::Line;
use super::parts::scs::{ANSWER_WITHIN_US, Answer, Fault, Packet};
use crate::Cpu;

const BYTE_US: u32 = 10;

pub(super) struct BlockingI2c<I>(pub I);

impl<I: I2c> ErrorType for BlockingI2c<I> {
    type Error = I::Error;
}

impl<I: I2c> embedded_hal_async::i2c::I2c for BlockingI2c<I> {
    async fn transaction(&mut self, address: u8, operations: &mut [Operation<'_>]) -> Result<(), I::Error> {
        self.0.transaction(address, operations)
    }
}

pub(super) struct BlockingLine<'a, C, U> {
    pub cpu: &'a mut C,
    pub port: &'a mut U,
}

impl<C: Cpu, U: ServoPort> Line for BlockingLine<'_, C, U> {
    type Error = U::Error;

    fn now_us(&self) -> u64 {
        self.cpu.now_us()
    }

    fn log(&mut self, line: fmt::Arguments<'_>) {
        self.cpu.log(line);
    }

    async fn exchange(&mut self, packet: &Packet) -> Result<(), Fault<U::Error>> {
        self.port.write_all(packet).map_err(Fault::Bus)?;
        self.port.flush().map_err(Fault::Bus)?;
        let (mut answer, deadline_us) = (Answer::to(packet), self.cpu.now_us() + ANSWER_WITHIN_US);
        while self.cpu.now_us() < deadline_us {
            // A line with nothing on it can pick up noise, which the port reports as errors.
            let mut byte = [0];
            if !matches!(self.port.read_ready(), Ok(true)) || !matches!(self.port.read(&mut byte), Ok(1)) {
                self.cpu.delay_us(BYTE_US);
            } else if let Some(result) = answer.hear(byte[0]) {
                return result;
            }
        }
        Err(Fault::NoAnswer)
    }
}
