//! The CoreS3's light sensor (LTR-553). Some units do not answer.

use embedded_hal_async::i2c::I2c;
use framegate_renderer::characters::desk_toy::{Perception, Reading};

use super::registers::Chip;
use super::{Clock, Failure, Fault, Tasks};

/// Its first measurement is ready by then. Until it is, it reads as dark.
const EVERY_MS: u64 = 250;

const LTR553: Chip = Chip(0x23);
const CONTROL: u8 = 0x80;
/// Measuring, with a gain of 1. The bit above it is a reset.
const ACTIVE: u8 = 0x01;
/// Gathers light for 100 ms, every 100 ms.
const RATE: [u8; 2] = [0x85, 0x01];
const PART_ID: u8 = 0x86;
/// Channel 1, which sees infrared, and then channel 0, which sees visible light too.
const CHANNELS: u8 = 0x88;

impl<I: I2c, C: Clock> Tasks<'_, I, C> {
    /// Tells day from night.
    pub async fn light(&self) -> ! {
        let drive = async |works: &mut dyn FnMut()| -> Failure<I> {
            let i2c = &mut self.i2c();
            if !matches!(LTR553.read(i2c, PART_ID).await?, [0x90..=0x9F]) {
                return Err(Fault::WrongChip);
            }
            LTR553.write(i2c, &[RATE, [CONTROL, ACTIVE]]).await?;
            loop {
                self.sleep_ms(EVERY_MS).await;
                if LTR553.read(i2c, CONTROL).await? != [ACTIVE] {
                    return Err(Fault::WasReset);
                }
                let [a, b, c, d] = LTR553.read(i2c, CHANNELS).await?;
                self.hub.publish(Reading::Light(lux(u16::from_le_bytes([c, d]), u16::from_le_bytes([a, b]))));
                works();
            }
        };
        let lit = Reading::Light(Perception::default().light);
        self.keep_driving("light sensor", drive, || self.hub.publish(lit)).await
    }
}

/// Lite-On's formula, whose weights depend on the share of infrared. They are in ten-thousandths.
fn lux(both: u16, infrared: u16) -> u16 {
    let (both, infrared) = (i64::from(both), i64::from(infrared));
    let weights = match 100 * infrared / (both + infrared).max(1) {
        ..45 => (17_743, 11_059),
        45..64 => (42_785, -19_548),
        64..85 => (5_926, 1_185),
        85.. => (0, 0),
    };
    ((weights.0 * both + weights.1 * infrared) / 10_000).clamp(0, u16::MAX.into()) as u16
}
