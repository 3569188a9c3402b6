//! The CoreS3's camera bus. The sensor has a crystal of its own, so the chip only listens.

use core_s3::camera::{GC0308_DEFAULT_REGS, Gc0308RegOp};
use embassy_executor::task;
use embassy_time::Timer;
use esp_hal::dma::{DmaError, DmaRxStreamBuf};
use esp_hal::dma_rx_stream_buffer;
use esp_hal::lcd_cam::LcdCam;
use esp_hal::lcd_cam::cam::{self, CameraTransfer};
use esp_hal::peripherals::{
    DMA_CH2, GPIO15, GPIO16, GPIO38, GPIO39, GPIO40, GPIO41, GPIO42, GPIO45, GPIO46, GPIO47, GPIO48, LCD_CAM,
};
use framegate_boards::cores3::Camera;
use framegate_firmware::settings::TOY_CAMERA_IS_MIRRORED;

use crate::stream::Stream;
use crate::tasks::Tasks;

/// A third of a picture, which takes 10 ms or more to come.
pub const BUFFER_BYTES: usize = 6400;
const PIECE_BYTES: usize = 640;
const POLL_MS: u64 = 2;

pub struct Wiring {
    pub lcd_cam: LCD_CAM<'static>,
    pub dma: DMA_CH2<'static>,
    /// The pixel clock, the start of a picture, and the length of a row.
    pub timing: (GPIO45<'static>, GPIO46<'static>, GPIO38<'static>),
    pub data: Data<'static>,
}

type Data<'a> =
    (GPIO39<'a>, GPIO40<'a>, GPIO41<'a>, GPIO42<'a>, GPIO15<'a>, GPIO16<'a>, GPIO48<'a>, GPIO47<'a>);

struct Bus(Stream<(cam::Camera<'static>, DmaRxStreamBuf), CameraTransfer<'static, DmaRxStreamBuf>>);

impl Camera for Bus {
    type Error = DmaError;

    async fn capture(&mut self, mut take: impl FnMut(&[u8])) -> Result<(), DmaError> {
        // The stream overflows between two captures, so each starts its own.
        let transfer = self.0.begin(CameraTransfer::stop, |(camera, buffer)| {
            camera.receive(buffer).map_err(|(error, camera, buffer)| (error, (camera, buffer)))
        })?;
        // It may have begun in the middle of a picture.
        for is_whole in [false, true] {
            loop {
                let (bytes, picture_ends) = transfer.peek_until_eof();
                let count = bytes.len();
                if is_whole {
                    take(bytes);
                }
                transfer.consume(count);
                if picture_ends {
                    break;
                } else if count == 0 {
                    Timer::after_millis(POLL_MS).await;
                }
            }
        }
        Ok(())
    }
}

#[task]
pub async fn camera(tasks: &'static Tasks, wiring: Wiring) {
    let ((pixel, picture, row), (d0, d1, d2, d3, d4, d5, d6, d7)) = (wiring.timing, wiring.data);
    let camera = cam::Camera::new(LcdCam::new(wiring.lcd_cam).cam, wiring.dma, cam::Config::default())
        .expect("the default clock is in range")
        .with_pixel_clock(pixel)
        .with_vsync(picture)
        .with_h_enable(row)
        .with_data0(d0)
        .with_data1(d1)
        .with_data2(d2)
        .with_data3(d3)
        .with_data4(d4)
        .with_data5(d5)
        .with_data6(d6)
        .with_data7(d7);
    let bus = Bus(Stream::new((camera, dma_rx_stream_buffer!(BUFFER_BYTES, PIECE_BYTES))));
    // Espressif's values for this sensor. They have no waits among them.
    let table = GC0308_DEFAULT_REGS.iter().filter_map(|step| match *step {
        Gc0308RegOp::Write { register, value } => Some([register, value]),
        Gc0308RegOp::DelayMs(_) => None,
    });
    tasks.camera(bus, table, TOY_CAMERA_IS_MIRRORED).await;
}
