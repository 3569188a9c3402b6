//! The three touch pads on a StackChan's head (Si12T), set up as M5Stack's firmware does.

use embedded_hal_async::i2c::I2c;

use super::registers::Chip;
use super::{Clock, Failure, Fault, Tasks};

const EVERY_MS: u64 = 50;
const SETTLE_MS: u64 = 200;

const SI12T: Chip = Chip(0x68);
const CONTROL: [u8; 2] = [0x08, 0x22];
#[rustfmt::skip]
const SET_UP: [[u8; 2]; 14] = [
    // Every channel on, and calibrating itself.
    [0x0A, 0], [0x0B, 0], [0x0C, 0], [0x0D, 0], [0x0E, 0], [0x0F, 0],
    // Into reset, and out.
    [0x09, 0x0F], [0x09, 0x07], CONTROL,
    // Sensitivity.
    [0x02, 0x33], [0x03, 0x33], [0x04, 0x33], [0x05, 0x33], [0x06, 0x33],
];
/// Two bits for how firmly each pad is touched.
const PADS: u8 = 0x10;
const THREE_PADS: u8 = 0x3F;

impl<I: I2c, C: Clock> Tasks<'_, I, C> {
    /// Feels a hand on the head.
    pub async fn head_touch(&self) -> ! {
        let drive = async |works: &mut dyn FnMut()| -> Failure<I> {
            let i2c = &mut self.i2c();
            SI12T.write(i2c, &SET_UP).await?;
            self.sleep_ms(SETTLE_MS).await;
            // It has no chip ID, so it is known by keeping a setting.
            if SI12T.read(i2c, CONTROL[0]).await? != [CONTROL[1]] {
                return Err(Fault::WrongChip);
            }
            loop {
                let [pads] = SI12T.read(i2c, PADS).await?;
                if pads & THREE_PADS != 0 {
                    self.hub.pat.signal(());
                }
                works();
                self.sleep_ms(EVERY_MS).await;
            }
        };
        self.keep_driving("head touch", drive, || {}).await
    }
}
