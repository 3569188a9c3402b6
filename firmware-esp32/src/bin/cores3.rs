//! The desk toy on an M5Stack CoreS3, or on an ESP32-C3 wired to the same parts.

#![no_std]
#![no_main]

use esp_hal::Blocking;
use esp_hal::gpio::Output;
use esp_hal::i2c::master::I2c;
use esp_hal::spi::master::{self as spi, Spi};
use esp_hal::time::Rate;
use esp_hal::uart::{self, Uart};
use framegate_boards::Pacer;
use framegate_boards::cores3::{PERIOD_US, Parts, STRIP_PIXELS, Shadow, Toy};
use framegate_boards::panel::Panel;
use framegate_firmware::dma::{Bus, buffer_bytes};
use framegate_firmware::settings::{TOY, TOY_CLOCK, TOY_PANEL};
use framegate_firmware::{Core, PICTURE, dma_bus, fits_ram, high, i2c, start};
use framegate_renderer::desk_toy::Population;
use static_cell::ConstStaticCell;

esp_bootloader_esp_idf::esp_app_desc!();

/// M5Stack drives the base no faster.
const I2C_CLOCK: Rate = Rate::from_khz(100);
const SERVO_BAUD: u32 = 1_000_000;

static SHADOW: ConstStaticCell<Shadow> = ConstStaticCell::new([[0; _]; _]);

type State =
    (Population, Toy<'static, Bus, Output<'static>, I2c<'static, Blocking>, Uart<'static, Blocking>>);
const _: () = assert!(
    fits_ram(size_of::<Shadow>() + buffer_bytes(STRIP_PIXELS), size_of::<State>()),
    "the toy must fit in RAM"
);

#[esp_hal::main]
fn main() -> ! {
    let p = start("cores3");
    let mut core = Core::watched(p.TIMG1);

    #[cfg(feature = "esp32s3")]
    let ((sck, mosi, select, data_command), (sda, scl), (tx, rx)) =
        ((p.GPIO36, p.GPIO37, p.GPIO3, p.GPIO35), (p.GPIO12, p.GPIO11), (p.GPIO6, p.GPIO7));
    // The screen's data/command pin is also the SD card's output, so the card must stay deselected.
    #[cfg(feature = "esp32s3")]
    let _card_select = high(p.GPIO4);
    #[cfg(feature = "esp32c3")]
    let ((sck, mosi, select, data_command), (sda, scl), (tx, rx)) =
        ((p.GPIO6, p.GPIO7, p.GPIO10, p.GPIO3), (p.GPIO4, p.GPIO5), (p.GPIO0, p.GPIO1));

    let spi =
        Spi::new(p.SPI2, spi::Config::default().with_frequency(TOY_CLOCK)).expect("TOY_CLOCK is in range");
    let uart =
        Uart::new(p.UART1, uart::Config::default().with_baudrate(SERVO_BAUD)).expect("1 Mbaud is in range");
    let parts = Parts {
        bus: dma_bus!(spi.with_sck(sck).with_mosi(mosi).with_dma(p.DMA_CH0), STRIP_PIXELS),
        panel: Panel::spi("screen", TOY_PANEL, high(select), high(data_command)),
        shadow: SHADOW.take(),
        i2c: i2c(p.I2C0, I2C_CLOCK).with_sda(sda).with_scl(scl),
        servos: uart.with_tx(tx).with_rx(rx),
    };

    let mut population = Population::default();
    let mut toy = Toy::new(population.director(), parts, TOY, PICTURE);
    let mut pacer = Pacer::new(PERIOD_US);
    loop {
        pacer.frame(&mut core, |core, now_ms| toy.frame(core, now_ms));
    }
}
