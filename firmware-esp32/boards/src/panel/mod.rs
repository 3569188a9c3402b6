//! RGB565 panels on SPI or QSPI, sent one strip while the next is drawn.

mod bus;
mod link;
mod settings;
mod tables;
mod vendor;

use framegate_renderer::sink::{Rgb565Be, Strip, Window};
use mipidsi::dcs::{InterfaceExt, SetColumnAddress, SetPageAddress};
use mipidsi::models::{ILI9342CRgb565, Model};
pub use mipidsi::options::{ColorInversion, ColorOrder, Orientation, Rotation};
use mipidsi::{Builder, InitError};

pub use self::bus::{DmaBus, Framing, MAX_COMMAND_BYTES};
pub use self::link::Pin;
use self::link::{Fault, Link, Pins};
pub use self::settings::{Controller, Settings, VendorCommand};
pub use self::tables::ST77916_TABLE;
use self::vendor::FromTable;
use crate::Cpu;
use crate::health::Health;

/// One panel, and how far it can be trusted to hold the last frame.
pub struct Panel<P> {
    pins: Pins<P>,
    settings: Settings,
    revision: Revision,
    state: State,
    health: Health,
}

/// Which chip a [`Controller::Ili9342c`] panel was found to have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Revision {
    Ili9342c,
    Ili9342e,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    NotSetUp,
    /// Its memory may hold anything.
    Stale,
    Current,
}

impl<P: Pin> Panel<P> {
    /// A panel on QSPI. `select` must start high. `name` is for the log.
    pub const fn qspi(name: &'static str, settings: Settings, select: P) -> Self {
        let pins = Pins { select, data_command: None };
        Self {
            pins,
            settings,
            revision: Revision::Ili9342c,
            state: State::NotSetUp,
            health: Health::of(name),
        }
    }

    /// A panel on SPI with a data/command pin.
    pub fn spi(name: &'static str, settings: Settings, select: P, data_command: P) -> Self {
        let mut panel = Self::qspi(name, settings, select);
        panel.pins.data_command = Some(data_command);
        panel
    }

    /// Notes that the panel was reset, so the next frame sets it up again.
    pub(crate) fn was_reset(&mut self, revision: Revision) {
        (self.revision, self.state) = (revision, State::NotSetUp);
    }

    /// Sends a frame, and first sets the panel up if need be.
    ///
    /// A bus error drops the rest of the frame, and the next is [stale](Painter::is_stale).
    pub(crate) fn paint<B: DmaBus>(
        &mut self,
        cpu: &mut impl Cpu,
        bus: &mut B,
        frame: impl FnOnce(&mut Painter<'_, B, P>),
    ) {
        let link = Link { bus, pins: &mut self.pins };
        let mut painter = Painter { link, stale: self.state != State::Current, result: Ok(()) };
        if self.state == State::NotSetUp {
            let (settings, link) = (&self.settings, &mut painter.link);
            painter.result = match (settings.controller, self.revision) {
                (Controller::Ili9342c, Revision::Ili9342c) => set_up(ILI9342CRgb565, settings, link, cpu),
                (Controller::Ili9342c, Revision::Ili9342e) => {
                    set_up(FromTable::<320, 240>(tables::ILI9342E_TABLE), settings, link, cpu)
                }
                (Controller::St77916(table), _) => set_up(FromTable::<360, 360>(table), settings, link, cpu),
            };
        }
        if painter.result.is_ok() {
            frame(&mut painter);
            self.state = if painter.result.is_ok() { State::Current } else { State::Stale };
        }
        self.health.note(cpu, painter.result);
    }
}

fn set_up<B: DmaBus, P: Pin>(
    model: impl Model<ColorFormat = embedded_graphics_core::pixelcolor::Rgb565>,
    settings: &Settings,
    link: &mut Link<'_, B, P>,
    cpu: &mut impl Cpu,
) -> Result<(), Fault<B::Error>> {
    let builder = Builder::new(model, link)
        .color_order(settings.colour_order)
        .invert_colors(settings.inversion)
        .orientation(settings.orientation);
    match builder.init(cpu) {
        Ok(_) => Ok(()),
        Err(InitError::Interface(fault)) => Err(fault),
        Err(_) => Err(Fault::Unsupported),
    }
}

/// Sends the windows of one frame. After an error it sends nothing more.
pub(crate) struct Painter<'a, B: DmaBus, P: Pin> {
    link: Link<'a, B, P>,
    stale: bool,
    result: Result<(), Fault<B::Error>>,
}

impl<B: DmaBus, P: Pin> Painter<'_, B, P> {
    /// Whether the panel may not hold the last frame, so that all of this one must be sent.
    pub fn is_stale(&self) -> bool {
        self.stale
    }

    /// Draws and sends a window, in strips as tall as the bus's buffers allow.
    pub fn draw(&mut self, window: Window, draw: impl Fn(&mut Strip<'_, Rgb565Be>)) {
        self.draw_trimmed(window, draw, |strip, _| strip);
    }

    /// As [`draw`](Self::draw), but `trim` chooses a window of each drawn strip, and moves that window's
    /// pixels to the front. Only those are sent.
    pub fn draw_trimmed(
        &mut self,
        window: Window,
        draw: impl Fn(&mut Strip<'_, Rgb565Be>),
        mut trim: impl FnMut(Window, &mut [Rgb565Be]) -> Window,
    ) {
        let rows = self.link.bus.spare().len() / usize::from(window.width.max(1));
        for strip in window.strips(rows.try_into().unwrap_or(u16::MAX)) {
            if self.result.is_err() {
                return;
            }
            // The strip before this one is on the wire meanwhile.
            let buffer = self.link.bus.spare();
            self.result = match Strip::new(strip, buffer).map(|mut strip| draw(&mut strip)) {
                Ok(()) => {
                    let kept = trim(strip, &mut buffer[..strip.area()]);
                    self.send(kept)
                }
                Err(_) => Err(Fault::RowLongerThanBuffer),
            };
        }
    }

    fn send(&mut self, window: Window) -> Result<(), Fault<B::Error>> {
        if window.area() == 0 {
            return Ok(());
        }
        self.link.write_command(SetColumnAddress::new(window.x, window.x + window.width - 1))?;
        self.link.write_command(SetPageAddress::new(window.y, window.y + window.height - 1))?;
        self.link.start_pixels(window.area())
    }
}
