//! The CoreS3's accelerometer (BMI270), started as Bosch's datasheet says.

use bmi2::config::BMI270_CONFIG_FILE;
use embedded_hal_async::i2c::I2c;
use framegate_renderer::characters::desk_toy::{Perception, Reading};

use super::registers::Chip;
use super::{Clock, Failure, Fault, Tasks, bus};

const EVERY_MS: u64 = 20;

const BMI270: Chip = Chip(0x69);
const CHIP_ID: u8 = 0x00;
const ACCELERATION: u8 = 0x0C;
const INTERNAL_STATUS: u8 = 0x21;
const INITIALISED: u8 = 1;
const LOADING: [u8; 2] = [0x59, 0];
const LOADED: [u8; 2] = [0x59, 1];
/// Counts pairs of bytes: the low four bits here, and the rest in the next register.
const LOAD_ADDRESS: u8 = 0x5B;
const LOAD_DATA: u8 = 0x5E;
const NO_POWER_SAVING: [u8; 2] = [0x7C, 0];
const SOFT_RESET: [u8; 2] = [0x7E, 0xB6];
/// Filtered at 100 Hz, ±4 g, and only the accelerometer on.
const MEASURE: [[u8; 2]; 3] = [[0x40, 0xA8], [0x41, 0x01], [0x7D, 0x04]];
const COUNTS_PER_G: i32 = 8192;

/// The configuration takes a second to send, so it goes in pieces, between the other parts' turns.
const PIECE_BYTES: usize = 32;

impl<I: I2c, C: Clock> Tasks<'_, I, C> {
    /// Feels the toy being picked up and shaken.
    pub async fn accelerometer(&self) -> ! {
        let drive = async |works: &mut dyn FnMut()| -> Failure<I> {
            self.start_accelerometer().await?;
            loop {
                self.sleep_ms(EVERY_MS).await;
                let bytes: [u8; 6] = BMI270.read(&mut self.i2c(), ACCELERATION).await?;
                // After a reset it reads exactly 0, which would pass for an endless fall.
                if bytes == [0; 6] {
                    return Err(Fault::WasReset);
                }
                let counts = [0, 2, 4].map(|at| i32::from(i16::from_le_bytes([bytes[at], bytes[at + 1]])));
                self.hub
                    .publish(Reading::Acceleration(counts.map(|axis| (axis * 1000 / COUNTS_PER_G) as i16)));
                works();
            }
        };
        let at_rest = Reading::Acceleration(Perception::default().acceleration);
        self.keep_driving("accelerometer", drive, || self.hub.publish(at_rest)).await
    }

    async fn start_accelerometer(&self) -> Result<(), Fault<bus::Error<I::Error>>> {
        let i2c = &mut self.i2c();
        if BMI270.read(i2c, CHIP_ID).await? != [0x24] {
            return Err(Fault::WrongChip);
        }
        // It takes its configuration once after each reset, and may reset before it acknowledges.
        let _ = BMI270.write(i2c, &[SOFT_RESET]).await;
        self.sleep_ms(2).await;
        BMI270.write(i2c, &[NO_POWER_SAVING]).await?;
        self.sleep_ms(1).await;
        BMI270.write(i2c, &[LOADING]).await?;
        for (index, piece) in BMI270_CONFIG_FILE.as_chunks::<PIECE_BYTES>().0.iter().enumerate() {
            let pairs = index * PIECE_BYTES / 2;
            i2c.write(BMI270.0, &[LOAD_ADDRESS, (pairs & 0x0F) as u8, (pairs >> 4) as u8]).await?;
            let mut message = [LOAD_DATA; 1 + PIECE_BYTES];
            message[1..].copy_from_slice(piece);
            i2c.write(BMI270.0, &message).await?;
        }
        BMI270.write(i2c, &[LOADED]).await?;
        self.sleep_ms(20).await;
        let [status] = BMI270.read(i2c, INTERNAL_STATUS).await?;
        if status & 0x0F != INITIALISED {
            return Err(Fault::StillStarting);
        }
        BMI270.write(i2c, &MEASURE).await?;
        // Its filter starts from nothing.
        self.sleep_ms(50).await;
        Ok(())
    }
}
