//! Display commands, as they go over each kind of wiring.

use core::convert::Infallible;

use embedded_hal::digital::{OutputPin, PinState};
use mipidsi::interface::{Interface, InterfaceKind};

use super::{DmaBus, Framing};

const WRITE_MEMORY: u8 = 0x2C;
const QSPI_COMMAND: u8 = 0x02;
const QSPI_PIXELS: u8 = 0x32;

/// A pin of the chip itself, which cannot fail.
pub trait Pin: OutputPin<Error = Infallible> {}

impl<P: OutputPin<Error = Infallible>> Pin for P {}

/// The pins that a panel has to itself.
pub(super) struct Pins<P> {
    pub select: P,
    /// `None` on QSPI, where the command is in each transfer's address.
    pub data_command: Option<P>,
}

/// A panel's pins, while it has the bus. Dropping it finishes the last transfer and frees the bus.
pub(super) struct Link<'a, B: DmaBus, P: Pin> {
    pub bus: &'a mut B,
    pub pins: &'a mut Pins<P>,
}

#[derive(Debug)]
pub(super) enum Fault<E> {
    Bus(E),
    /// mipidsi refused the panel's settings, or was asked to send pixels.
    Unsupported,
    RowLongerThanBuffer,
}

impl<B: DmaBus, P: Pin> Link<'_, B, P> {
    /// Starts sending pixels from the spare buffer into the address window.
    pub fn start_pixels(&mut self, count: usize) -> Result<(), Fault<B::Error>> {
        let framing = self.open(WRITE_MEMORY, true)?;
        self.bus.start(framing, count).map_err(Fault::Bus)
    }

    /// Begins a command, and gives the framing of its data.
    fn open(&mut self, command: u8, pixels: bool) -> Result<Framing, Fault<B::Error>> {
        self.close();
        set(&mut self.pins.select, PinState::Low);
        let Some(data_command) = &mut self.pins.data_command else {
            let opcode = if pixels { QSPI_PIXELS } else { QSPI_COMMAND };
            return Ok(Framing::Addressed { opcode, address: u32::from(command) << 8, quad: pixels });
        };
        set(data_command, PinState::Low);
        self.bus.write(Framing::Plain, &[command]).map_err(Fault::Bus)?;
        set(data_command, PinState::High);
        Ok(Framing::Plain)
    }

    fn close(&mut self) {
        self.bus.wait();
        set(&mut self.pins.select, PinState::High);
    }
}

impl<B: DmaBus, P: Pin> Drop for Link<'_, B, P> {
    fn drop(&mut self) {
        self.close();
    }
}

fn set(pin: &mut impl Pin, state: PinState) {
    let Ok(()) = pin.set_state(state);
}

/// mipidsi sends the commands. Its pixel path copies and blocks, so pixels go by [`Link::start_pixels`].
impl<B: DmaBus, P: Pin> Interface for Link<'_, B, P> {
    type Word = u8;
    type Error = Fault<B::Error>;

    // mipidsi has no kind for QSPI, and only its own models look at this.
    const KIND: InterfaceKind = InterfaceKind::Serial4Line;

    fn send_command(&mut self, command: u8, parameters: &[u8]) -> Result<(), Self::Error> {
        let framing = self.open(command, false)?;
        if framing != Framing::Plain || !parameters.is_empty() {
            self.bus.write(framing, parameters).map_err(Fault::Bus)?;
        }
        self.close();
        Ok(())
    }

    fn send_pixels<const N: usize>(
        &mut self,
        _: impl IntoIterator<Item = [u8; N]>,
    ) -> Result<(), Self::Error> {
        Err(Fault::Unsupported)
    }

    fn send_repeated_pixel<const N: usize>(&mut self, _: [u8; N], _: u32) -> Result<(), Self::Error> {
        Err(Fault::Unsupported)
    }
}
