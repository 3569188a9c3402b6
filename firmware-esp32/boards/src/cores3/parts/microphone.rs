//! The CoreS3's microphones (ES7210), as a loudness.

use core::fmt::Debug;

use embedded_hal_async::i2c::I2c;
use framegate_renderer::characters::desk_toy::Reading;

use super::registers::Chip;
use super::{Clock, Failure, Fault, SAMPLE_RATE_HZ, Tasks};

/// 40 ms: longer than a frame, so that every loudness is seen by one.
const BLOCK_SAMPLES: usize = SAMPLE_RATE_HZ as usize / 25;
const BLOCK_WITHIN_US: u64 = 200_000;
/// The converter thumps as it starts.
const BLOCKS_TO_SETTLE: u32 = 10;

const ES7210: Chip = Chip(0x40);
const CHIP_ID: u8 = 0xFD;
/// The values of M5Stack's M5Unified library.
#[rustfmt::skip]
const SET_UP: [[u8; 2]; 30] = [
    // Reset, clocks off, and a follower on the bus.
    [0x00, 0xFF], [0x00, 0x41], [0x01, 0x1F], [0x06, 0x00], [0x07, 0x20],
    [0x08, 0x10], [0x09, 0x30], [0x0A, 0x30],
    // High-pass filters.
    [0x20, 0x0A], [0x21, 0x2A], [0x22, 0x0A], [0x23, 0x2A],
    // 256 clocks and 16 bits to a sample.
    [0x02, 0xC1], [0x04, 0x01], [0x05, 0x00], [0x11, 0x60],
    // Bias, and then gain.
    [0x40, 0x42], [0x41, 0x70], [0x42, 0x70], [0x43, 0x1B], [0x44, 0x1B], [0x45, 0x00], [0x46, 0x00],
    // Microphones 1 and 2 on, and their clocks.
    [0x47, 0x00], [0x48, 0x00], [0x49, 0x00], [0x4A, 0x00], [0x4B, 0x00], [0x4C, 0xFF], [0x01, 0x14],
];

/// A stream of one microphone's samples, at [`SAMPLE_RATE_HZ`].
pub trait Microphone {
    /// Why samples were lost.
    type Error: Debug;

    /// Fills `samples` with the next ones. It may be dropped before it ends, and called again after an error.
    fn record(&mut self, samples: &mut [i16]) -> impl Future<Output = Result<(), Self::Error>>;
}

impl<I: I2c, C: Clock> Tasks<'_, I, C> {
    /// Hears speech and bangs, but not the toy's own chirps.
    pub async fn microphone(&self, mut microphone: impl Microphone) -> ! {
        let drive = async |works: &mut dyn FnMut()| -> Failure<I> {
            if ES7210.read(&mut self.i2c(), CHIP_ID).await? != [0x72] {
                return Err(Fault::WrongChip);
            }
            ES7210.write(&mut self.i2c(), &SET_UP).await?;
            let (mut samples, mut unsettled) = ([0; BLOCK_SAMPLES], BLOCKS_TO_SETTLE);
            loop {
                let start_us = self.clock.now_us();
                let Some(Ok(())) = self.within_us(BLOCK_WITHIN_US, microphone.record(&mut samples)).await
                else {
                    return Err(Fault::NoData);
                };
                let is_deaf = unsettled > 0 || start_us < self.quiet_from_us.get();
                unsettled = unsettled.saturating_sub(1);
                self.hub.publish(Reading::Sound(if is_deaf { 0 } else { loudness(&samples) }));
                works();
            }
        };
        self.keep_driving("microphone", drive, || self.hub.publish(Reading::Sound(0))).await
    }
}

/// From 0 at 48 dB under full scale to 100 at full scale, of the samples' RMS about their mean.
fn loudness(samples: &[i16; BLOCK_SAMPLES]) -> u8 {
    let mean = samples.iter().copied().map(i32::from).sum::<i32>() / BLOCK_SAMPLES as i32;
    let squares = samples.iter().map(|&sample| u64::from((i32::from(sample) - mean).unsigned_abs().pow(2)));
    let power = (squares.sum::<u64>() / BLOCK_SAMPLES as u64).max(1);
    // A logarithm in sixteenths, straight between the powers of two. 2^14 is the floor, and 2^30 full scale.
    let sixteenths = 16 * u64::from(power.ilog2()) + ((power << 4) >> power.ilog2()) - 16;
    (sixteenths.saturating_sub(14 * 16) * 100 / (16 * 16)).min(100) as u8
}
