//! An I2C bus, and chips that are plain banks of registers.

use std::collections::HashMap;

use embedded_hal::i2c::{ErrorKind, ErrorType, I2c, NoAcknowledgeSource, Operation};

use super::{Clock, Faults, Shared};

pub trait Chip {
    fn write(&mut self, bytes: &[u8]);
    fn read(&mut self, bytes: &mut [u8]);
}

#[derive(Default)]
pub struct Wires {
    pub chips: HashMap<u8, Shared<dyn Chip>>,
    pub faults: Faults,
}

pub struct Bus {
    pub wires: Shared<Wires>,
    pub clock: Clock,
    pub kilohertz: u64,
}

impl Bus {
    /// Each byte has an acknowledge bit, and each operation an address.
    fn spend(&self, bytes: usize) {
        self.clock.advance((bytes as u64 + 1) * 9 * 1_000_000 / self.kilohertz);
    }
}

impl ErrorType for Bus {
    type Error = ErrorKind;
}

impl I2c for Bus {
    fn transaction(&mut self, address: u8, operations: &mut [Operation<'_>]) -> Result<(), ErrorKind> {
        let wires = &mut *self.wires.borrow_mut();
        let Some(chip) = wires.chips.get(&address) else {
            self.spend(0);
            return Err(ErrorKind::NoAcknowledge(NoAcknowledgeSource::Address));
        };
        let fails = wires.faults.next_fails();
        for operation in operations {
            match operation {
                Operation::Write(bytes) if fails => {
                    chip.borrow_mut().write(&bytes[..bytes.len().div_ceil(2)]);
                    return Err(ErrorKind::ArbitrationLoss);
                }
                Operation::Write(bytes) => {
                    self.spend(bytes.len());
                    chip.borrow_mut().write(bytes);
                }
                Operation::Read(bytes) => {
                    self.spend(bytes.len());
                    chip.borrow_mut().read(bytes);
                }
            }
        }
        Ok(())
    }
}

type Hook = Box<dyn FnMut(&mut [u8; 256])>;

/// The first byte written chooses a register, and each byte after it moves on to the next.
pub struct Registers {
    pub values: [u8; 256],
    next: usize,
    /// Sees all the registers after each write.
    pub on_write: Hook,
}

impl Registers {
    pub fn holding(pairs: &[(usize, u8)]) -> Self {
        let mut values = [0; 256];
        for &(register, value) in pairs {
            values[register] = value;
        }
        Self { values, next: 0, on_write: Box::new(|_| {}) }
    }
}

impl Chip for Registers {
    fn write(&mut self, bytes: &[u8]) {
        let (&register, values) = bytes.split_first().unwrap();
        self.next = register.into();
        self.values[self.next..][..values.len()].copy_from_slice(values);
        if !values.is_empty() {
            (self.on_write)(&mut self.values);
        }
    }

    fn read(&mut self, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.values[self.next..][..bytes.len()]);
    }
}
