//! The CoreS3's speaker (AW88298), which plays the chirps.

use core::convert::Infallible;
use core::fmt::Debug;
use core::iter;

use embassy_futures::join::join;
use embedded_hal_async::i2c::I2c;
use framegate_renderer::characters::desk_toy::Chirp;
use framegate_renderer::math::{Angle, nearest};

use super::registers::Chip;
use super::{Clock, Failure, Fault, SAMPLE_RATE_HZ, Tasks};

const SAMPLES_PER_MS: u32 = SAMPLE_RATE_HZ / 1000;
const BLOCK_SAMPLES: usize = 8 * SAMPLES_PER_MS as usize;
const BLOCK_WITHIN_US: u64 = 200_000;
/// A note fades in and out over this many samples, or it would click.
const FADE_SAMPLES: u32 = 4 * SAMPLES_PER_MS;
/// A quarter of full scale, at a volume of 255.
const PEAK_PER_VOLUME: i32 = 32;
/// What is queued for the speaker and the microphone, and the echo.
const HEARD_FOR_US: u64 = 200_000;
const CHECK_EVERY_MS: u64 = 1000;

/// Its registers have 16 bits, the high byte first.
const AW88298: Chip = Chip(0x36);
const CHIP_ID: u8 = 0x00;
const POWERED: [u8; 3] = [0x04, 0x40, 0x40];
/// M5Unified's values: no boost, powered, not muted, 16-bit stereo at 16 kHz, and full volume.
const SET_UP: [[u8; 3]; 5] =
    [[0x61, 0x06, 0x73], POWERED, [0x05, 0x00, 0x08], [0x06, 0x14, 0xC3], [0x0C, 0x00, 0x64]];

/// A stream of samples to the amplifier, at [`SAMPLE_RATE_HZ`].
pub trait Speaker {
    /// Why samples were lost.
    type Error: Debug;

    /// Queues the samples when there is room, behind no more than 100 ms of others. It may be dropped before
    /// it ends, and called again after an error.
    fn play(&mut self, samples: &[i16]) -> impl Future<Output = Result<(), Self::Error>>;
}

impl<I: I2c, C: Clock> Tasks<'_, I, C> {
    /// Plays each chirp, which cuts short the one before. A `volume` of 0 is silent.
    ///
    /// Silence is sent between them, even to a dead amplifier, since the microphones run on its clocks.
    pub async fn speaker(&self, mut speaker: impl Speaker, volume: u8) -> ! {
        let amplifier = async |works: &mut dyn FnMut()| -> Failure<I> {
            let i2c = &mut self.i2c();
            if AW88298.read(i2c, CHIP_ID).await? != [0x18, 0x52] {
                return Err(Fault::WrongChip);
            }
            for message in &SET_UP {
                i2c.write(AW88298.0, message).await?;
            }
            loop {
                self.sleep_ms(CHECK_EVERY_MS).await;
                let [_, power] = AW88298.read(i2c, POWERED[0]).await?;
                if power != POWERED[2] {
                    return Err(Fault::WasReset);
                }
                works();
            }
        };
        let stream = async |works: &mut dyn FnMut()| -> Result<Infallible, Fault<Infallible>> {
            let mut playing = None;
            loop {
                if let Some(chirp) = self.hub.chirp.try_take() {
                    playing = (volume > 0).then(|| samples(chirp, volume));
                }
                let mut block = [0; BLOCK_SAMPLES];
                for (place, sample) in block.iter_mut().zip(playing.iter_mut().flatten()) {
                    *place = sample;
                }
                if block != [0; _] {
                    self.quiet_from_us.set(self.clock.now_us() + HEARD_FOR_US);
                }
                let Some(Ok(())) = self.within_us(BLOCK_WITHIN_US, speaker.play(&block)).await else {
                    return Err(Fault::NoData);
                };
                works();
            }
        };
        let amplifier = self.keep_driving("amplifier", amplifier, || {});
        join(amplifier, self.keep_driving("speaker", stream, || {})).await.0
    }
}

/// A chirp's notes, as sine waves.
fn samples(chirp: Chirp, volume: u8) -> impl Iterator<Item = i16> {
    chirp.notes().iter().flat_map(move |&(hertz, ms)| {
        let length = u32::from(ms) * SAMPLES_PER_MS;
        iter::zip(0..length, (0..length).rev()).map(move |(gone, left)| {
            let wave = Angle::from_cycle(u64::from(gone) * u64::from(hertz), SAMPLE_RATE_HZ).sin();
            let fade = gone.min(left).min(FADE_SAMPLES) as i32;
            nearest(wave * (i32::from(volume) * PEAK_PER_VOLUME * fade / FADE_SAMPLES as i32)) as i16
        })
    })
}
