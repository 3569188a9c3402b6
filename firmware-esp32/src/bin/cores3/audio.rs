//! The CoreS3's speaker and microphones, on one I2S bus whose clocks the speaker's side makes.

use embassy_executor::task;
use embassy_time::Timer;
use esp_hal::dma::{DmaRxStreamBuf, DmaTxStreamBuf};
use esp_hal::i2s::master::{
    Channels, DataFormat, Error, I2s, I2sRx, I2sRxDmaTransfer, I2sTx, I2sTxDmaTransfer, TdmConfig,
};
use esp_hal::peripherals::{DMA_CH1, GPIO0, GPIO13, GPIO14, GPIO33, GPIO34, I2S0};
use esp_hal::time::Rate;
use esp_hal::{Blocking, dma_rx_stream_buffer, dma_tx_stream_buffer};
use framegate_boards::cores3::{Microphone, SAMPLE_RATE_HZ, Speaker};
use framegate_firmware::settings::TOY_VOLUME;

use crate::stream::Stream;
use crate::tasks::Tasks;

/// A sample for each of two channels.
type Pair = [i16; 2];
/// 64 ms each way, in pieces of 8 ms.
const STREAM_BYTES: usize = 4096;
const PIECE_BYTES: usize = 512;
const PIECE_PAIRS: usize = PIECE_BYTES / size_of::<Pair>();
const POLL_MS: u64 = 4;

pub const BUFFER_BYTES: usize = 2 * STREAM_BYTES;

pub struct Wiring {
    pub i2s: I2S0<'static>,
    pub dma: DMA_CH1<'static>,
    /// The master clock, the bit clock and the word select.
    pub clocks: (GPIO0<'static>, GPIO34<'static>, GPIO33<'static>),
    pub speaker: GPIO13<'static>,
    pub microphones: GPIO14<'static>,
}

pub struct Out(
    Stream<(I2sTx<'static, Blocking>, DmaTxStreamBuf), I2sTxDmaTransfer<'static, Blocking, DmaTxStreamBuf>>,
);
pub struct In(
    Stream<(I2sRx<'static, Blocking>, DmaRxStreamBuf), I2sRxDmaTransfer<'static, Blocking, DmaRxStreamBuf>>,
);

impl Wiring {
    pub fn split(self) -> (Out, In) {
        let config = TdmConfig::new_tdm_philips()
            .with_sample_rate(Rate::from_hz(SAMPLE_RATE_HZ))
            .with_data_format(DataFormat::Data16Channel16)
            .with_channels(Channels::STEREO)
            .with_signal_loopback(true);
        let (master, bit, word) = self.clocks;
        let i2s = I2s::new(self.i2s, self.dma, config).expect("16 kHz is in range").with_mclk(master);
        let out = i2s.i2s_tx.with_bclk(bit).with_ws(word).with_dout(self.speaker).build();
        let microphones = i2s.i2s_rx.with_din(self.microphones).build();
        (
            Out(Stream::new((out, dma_tx_stream_buffer!(STREAM_BYTES, PIECE_BYTES)))),
            In(Stream::new((microphones, dma_rx_stream_buffer!(STREAM_BYTES, PIECE_BYTES)))),
        )
    }
}

impl Speaker for Out {
    type Error = Error;

    async fn play(&mut self, samples: &[i16]) -> Result<(), Error> {
        let transfer = self.0.begin(I2sTxDmaTransfer::stop, |(out, buffer)| {
            // A stream begins by sending its whole buffer, which must not hold an old chirp.
            let (descriptors, mut bytes) = buffer.split();
            bytes.fill(0);
            let buffer = DmaTxStreamBuf::new(descriptors, bytes).expect("it was made of these");
            out.write(buffer).map_err(|(error, out, buffer)| (error, (out, buffer)))
        })?;
        for samples in samples.chunks(PIECE_PAIRS) {
            let mut pairs = [Pair::default(); PIECE_PAIRS];
            for (pair, &sample) in pairs.iter_mut().zip(samples) {
                *pair = [sample; 2];
            }
            let bytes = bytemuck::cast_slice(&pairs[..samples.len()]);
            while transfer.available_bytes() < bytes.len() {
                Timer::after_millis(POLL_MS).await;
            }
            transfer.push(bytes);
        }
        self.0.end();
        Ok(())
    }
}

impl Microphone for In {
    type Error = Error;

    async fn record(&mut self, samples: &mut [i16]) -> Result<(), Error> {
        let transfer = self.0.begin(I2sRxDmaTransfer::stop, |(microphones, buffer)| {
            microphones.read(buffer).map_err(|(error, microphones, buffer)| (error, (microphones, buffer)))
        })?;
        for samples in samples.chunks_mut(PIECE_PAIRS) {
            let mut pairs = [Pair::default(); PIECE_PAIRS];
            let bytes = bytemuck::cast_slice_mut(&mut pairs[..samples.len()]);
            while transfer.available_bytes() < bytes.len() {
                Timer::after_millis(POLL_MS).await;
            }
            transfer.pop(bytes);
            for (sample, [left, _]) in samples.iter_mut().zip(pairs) {
                *sample = left;
            }
        }
        self.0.end();
        Ok(())
    }
}

#[task]
pub async fn speaker(tasks: &'static Tasks, out: Out) {
    tasks.speaker(out, TOY_VOLUME).await;
}

#[task]
pub async fn microphone(tasks: &'static Tasks, microphones: In) {
    tasks.microphone(microphones).await;
}
