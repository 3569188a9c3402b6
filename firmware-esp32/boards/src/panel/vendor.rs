//! A controller that is started from its vendor's table, as a mipidsi model.
//!
//! mipidsi has no ST77916 or ILI9342E, and the `st77916` crate needs an allocator.

use embedded_graphics_core::pixelcolor::Rgb565;
use embedded_hal::delay::DelayNs;
use mipidsi::dcs::{self, InterfaceExt, SetAddressMode};
use mipidsi::interface::Interface;
use mipidsi::models::{Model, ModelInitError};
use mipidsi::options::ModelOptions;

use super::VendorCommand;

/// Espressif's driver waits this long after a reset, and after waking the panel.
const SETTLE_MS: u32 = 120;
const RGB565: u8 = 0x55;
const SET_PIXEL_FORMAT: u8 = 0x3A;

pub(super) struct FromTable<const WIDTH: u16, const HEIGHT: u16>(pub &'static [VendorCommand]);

impl<const WIDTH: u16, const HEIGHT: u16> Model for FromTable<WIDTH, HEIGHT> {
    type ColorFormat = Rgb565;

    const FRAMEBUFFER_SIZE: (u16, u16) = (WIDTH, HEIGHT);

    fn init<D: DelayNs, I: Interface>(
        &mut self,
        link: &mut I,
        delay: &mut D,
        options: &ModelOptions,
    ) -> Result<SetAddressMode, ModelInitError<I::Error>> {
        delay.delay_ms(SETTLE_MS);
        for &(command, parameters, delay_ms) in self.0 {
            link.write_raw(command, parameters)?;
            delay.delay_ms(delay_ms.into());
        }
        // After the vendor's table, which often sets some of these itself.
        link.write_command(dcs::ExitSleepMode)?;
        delay.delay_ms(SETTLE_MS);
        let address_mode = SetAddressMode::from(options);
        link.write_command(address_mode)?;
        link.write_raw(SET_PIXEL_FORMAT, &[RGB565])?;
        link.write_command(dcs::SetInvertMode::new(options.invert_colors))?;
        link.write_command(dcs::SetDisplayOn)?;
        Ok(address_mode)
    }
}
