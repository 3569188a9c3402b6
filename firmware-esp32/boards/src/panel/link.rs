//! Display commands, as they go over each kind of wiring.

use core::convert::Infallible;

use embedded_hal::digital::{OutputPin, PinState};
use mipidsi::ConfigurationError;
use mipidsi::interface::{Interface, InterfaceKind};

use super::{DmaBus, Framing, MAX_COMMAND_BYTES};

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
#[expect(dead_code, reason = "the fields are for the log")]
pub(super) enum Fault<E> {
    Bus(E),
    /// The model cannot have this bus or this glass.
    Refused(ConfigurationError),
    /// The model sent pixels of its own, or did not end a window's address with a command for them.
    Unsupported,
    RowLongerThanBuffer,
    WrongSize {
        picture: (u16, u16),
        panel: (u16, u16),
    },
}

impl<B: DmaBus, P: Pin> Link<'_, B, P> {
    /// Starts sending the front of the spare buffer as a command's data.
    fn start_pixels(&mut self, command: u8, bytes: usize) -> Result<(), Fault<B::Error>> {
        let framing = self.open(command, true)?;
        // The bus counts in pairs of bytes, and RGB666 can leave one over.
        let last = (bytes % 2 == 1).then(|| bytemuck::cast_slice::<_, u8>(self.bus.spare())[bytes - 1]);
        self.bus.start(framing, bytes / 2).map_err(Fault::Bus)?;
        let Some(last) = last else { return Ok(()) };
        self.bus.wait();
        self.bus.write(framing, &[last]).map_err(Fault::Bus)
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

/// mipidsi sends the commands. Its pixel path copies and blocks, so pixels go by [`Opening::start_pixels`].
impl<B: DmaBus, P: Pin> Interface for Link<'_, B, P> {
    type Word = u8;
    type Error = Fault<B::Error>;

    // mipidsi has no kind for QSPI, and only its own models look at this.
    const KIND: InterfaceKind = InterfaceKind::Serial4Line;

    fn send_command(&mut self, command: u8, parameters: &[u8]) -> Result<(), Self::Error> {
        let framing = self.open(command, false)?;
        match framing {
            Framing::Plain => {
                parameters.chunks(MAX_COMMAND_BYTES).try_for_each(|part| self.bus.write(framing, part))
            }
            Framing::Addressed { .. } => self.bus.write(framing, parameters),
        }
        .map_err(Fault::Bus)?;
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

/// A link on which a model opens a window. It holds back the last command, to go out with the pixels.
pub(super) struct Opening<'a, 'link, B: DmaBus, P: Pin> {
    link: &'a mut Link<'link, B, P>,
    held: Option<u8>,
}

impl<'a, 'link, B: DmaBus, P: Pin> Opening<'a, 'link, B, P> {
    pub fn on(link: &'a mut Link<'link, B, P>) -> Self {
        Self { link, held: None }
    }

    /// Starts sending so many bytes from the spare buffer into the window.
    pub fn start_pixels(self, bytes: usize) -> Result<(), Fault<B::Error>> {
        self.link.start_pixels(self.held.ok_or(Fault::Unsupported)?, bytes)
    }
}

impl<B: DmaBus, P: Pin> Interface for Opening<'_, '_, B, P> {
    type Word = u8;
    type Error = Fault<B::Error>;

    const KIND: InterfaceKind = InterfaceKind::Serial4Line;

    fn send_command(&mut self, command: u8, parameters: &[u8]) -> Result<(), Self::Error> {
        if let Some(earlier) = self.held.take() {
            self.link.send_command(earlier, &[])?;
        }
        if parameters.is_empty() {
            self.held = Some(command);
            return Ok(());
        }
        self.link.send_command(command, parameters)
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
