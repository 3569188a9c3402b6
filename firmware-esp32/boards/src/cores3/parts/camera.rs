//! The CoreS3's camera (GC0308), which the toy uses only to see where something moves.

use core::fmt::Debug;

use embedded_hal_async::i2c::I2c;

use super::movement::{self, View};
use super::registers::Chip;
use super::{Clock, Failure, Fault, Tasks, bus};

const BETWEEN_PICTURES_MS: u64 = 50;
/// In dim light a picture takes a fifth of a second, and one may have to pass first.
const PICTURE_WITHIN_US: u64 = 1_000_000;
/// Espressif's driver waits this long after the reset, and again after the table.
const SETTLE_MS: u64 = 80;

const GC0308: Chip = Chip(0x21);
const CHIP_ID: u8 = 0x00;
const FIRST_PAGE: [u8; 2] = [0xFE, 0];
const SECOND_PAGE: [u8; 2] = [0xFE, 1];
const RESET: [u8; 2] = [0xFE, 0xF0];
/// The whole of the 640×480 sensor, with its margins, as brightness alone.
#[rustfmt::skip]
const WHOLE_VIEW: [[u8; 2]; 10] = [
    FIRST_PAGE, [0x05, 0], [0x06, 0], [0x07, 0], [0x08, 0],
    [0x09, 0x01], [0x0A, 0xE8], [0x0B, 0x02], [0x0C, 0x88], [0x24, 0xB1],
];
/// On the second page: the two switches for leaving out pixels, and then to keep one in four each way.
const THINNING: [(u8, u8); 2] = [(0x53, 0x80), (0x55, 0x01)];
const ONE_IN_FOUR: [[u8; 2]; 6] = [[0x54, 0x44], [0x56, 0], [0x57, 0], [0x58, 0], [0x59, 0], FIRST_PAGE];

/// The camera's parallel bus.
pub trait Camera {
    /// Why a picture was lost.
    type Error: Debug;

    /// Waits for a picture to begin, and gives its bytes to `take` as they come. It may be dropped before it
    /// ends, and called again after an error.
    fn capture(&mut self, take: impl FnMut(&[u8])) -> impl Future<Output = Result<(), Self::Error>>;
}

impl<I: I2c, C: Clock> Tasks<'_, I, C> {
    /// Draws the toy's attention to what moves. No picture is kept: only the brightness of 16×12 patches.
    ///
    /// `table` is the sensor's start-up values, as register and value. `is_mirrored` says that its picture is
    /// like a mirror's, and not like a photograph.
    pub async fn camera(
        &self,
        mut camera: impl Camera,
        table: impl Iterator<Item = [u8; 2]> + Clone,
        is_mirrored: bool,
    ) -> ! {
        let drive = async |works: &mut dyn FnMut()| -> Failure<I> {
            self.start_camera(table.clone()).await?;
            let (mut last, mut lost) = (None, 0);
            loop {
                self.sleep_ms(BETWEEN_PICTURES_MS).await;
                let mut view = View::new(self.aim.get());
                let captured =
                    self.within_us(PICTURE_WITHIN_US, camera.capture(|bytes| view.take(bytes))).await;
                if !matches!(captured, Some(Ok(()))) || !view.is_whole() {
                    // One picture may be lost to a long interrupt.
                    lost += 1;
                    if lost == 3 {
                        return Err(Fault::NoData);
                    }
                    continue;
                }
                lost = 0;
                works();
                if let Some(spot) =
                    last.and_then(|last| movement::find(&last, &view, self.aim.get(), is_mirrored))
                {
                    self.hub.movement.signal(spot);
                }
                last = Some(view);
            }
        };
        self.keep_driving("camera", drive, || {}).await
    }

    async fn start_camera(
        &self,
        table: impl Iterator<Item = [u8; 2]>,
    ) -> Result<(), Fault<bus::Error<I::Error>>> {
        let i2c = &mut self.i2c();
        GC0308.write(i2c, &[FIRST_PAGE]).await?;
        // Its bus is SCCB, which wants a stop between choosing a register and reading it.
        let read = async |register| {
            let (i2c, mut value) = (&mut self.i2c(), [0]);
            i2c.write(GC0308.0, &[register]).await?;
            i2c.read(GC0308.0, &mut value).await.map(|()| value[0])
        };
        if read(CHIP_ID).await? != 0x9B {
            return Err(Fault::WrongChip);
        }
        GC0308.write(i2c, &[RESET]).await?;
        self.sleep_ms(SETTLE_MS).await;
        for pair in table {
            GC0308.write(i2c, &[pair]).await?;
        }
        self.sleep_ms(SETTLE_MS).await;
        GC0308.write(i2c, &WHOLE_VIEW).await?;
        GC0308.write(i2c, &[SECOND_PAGE]).await?;
        for (register, bit) in THINNING {
            GC0308.write(i2c, &[[register, read(register).await? | bit]]).await?;
        }
        Ok(GC0308.write(i2c, &ONE_IN_FOUR).await?)
    }
}
