//! The PY32 in the StackChan base, which switches the servos' power and drives the LED ring.
//!
//! No crate drives it. The registers are those of M5Stack's StackChan firmware.

use embedded_hal::i2c::I2c;
use framegate_renderer::desk_toy::RING_LEDS;
use framegate_renderer::sink::{Pixel, Rgb565Be};

/// How long the maker's firmware waits after turning on the servos, and again for the ring.
pub(super) const SETTLE_MS: u64 = 200;

const ADDRESS: u8 = 0x6F;
const VERSION: u8 = 0x02;
// Each of these has pins 0 to 7, and the register after it has the rest.
const IS_OUTPUT: u8 = 0x03;
const LEVEL: u8 = 0x05;
const PULL_UP: u8 = 0x09;
const PULL_DOWN: u8 = 0x0B;
const OPEN_DRAIN: u8 = 0x13;
/// The number of LEDs, and a bit that sends the colours to them.
const LED_CONTROL: u8 = 0x24;
const LED_REFRESH: u8 = 1 << 6;
/// RGB565, low byte first.
const LED_COLOURS: u8 = 0x30;

const SERVO_POWER_PIN: u8 = 0;
const RING_PIN: u8 = 13;

pub(super) type Ring = [[u8; 3]; RING_LEDS];

#[derive(Debug)]
pub(super) enum Fault<E> {
    Bus(E),
    /// It answers before it is ready, with a version of 0 or 0xFF.
    StillStarting,
    /// It lost power, and with it the servos' switch.
    WasReset,
}

pub(super) fn start<I: I2c>(i2c: &mut I) -> Result<(), Fault<I::Error>> {
    if matches!(read(i2c, VERSION)?, 0 | 0xFF) {
        return Err(Fault::StillStarting);
    }
    for pin in [SERVO_POWER_PIN, RING_PIN] {
        set_bit(i2c, IS_OUTPUT, pin, true)?;
        set_bit(i2c, PULL_DOWN, pin, false)?;
        set_bit(i2c, PULL_UP, pin, true)?;
    }
    set_bit(i2c, LEVEL, SERVO_POWER_PIN, true)?;
    set_bit(i2c, OPEN_DRAIN, RING_PIN, false)?;
    write(i2c, &[LED_CONTROL, RING_LEDS as u8])
}

/// Checks that it is still started, and shows new colours if there are any.
pub(super) fn run<I: I2c>(i2c: &mut I, new_ring: Option<&Ring>) -> Result<(), Fault<I::Error>> {
    if read(i2c, IS_OUTPUT)? & 1 << SERVO_POWER_PIN == 0 {
        return Err(Fault::WasReset);
    }
    let Some(ring) = new_ring else { return Ok(()) };
    let mut message = [LED_COLOURS; 1 + 2 * RING_LEDS];
    for (bytes, &colour) in message[1..].chunks_exact_mut(2).zip(ring) {
        bytes.copy_from_slice(&Rgb565Be::from_rgb(colour).bits().to_le_bytes());
    }
    write(i2c, &message)?;
    write(i2c, &[LED_CONTROL, RING_LEDS as u8 | LED_REFRESH])
}

fn set_bit<I: I2c>(i2c: &mut I, first_register: u8, pin: u8, on: bool) -> Result<(), Fault<I::Error>> {
    let (register, bit) = (first_register + pin / 8, 1 << (pin % 8));
    let others = read(i2c, register)? & !bit;
    write(i2c, &[register, if on { others | bit } else { others }])
}

fn read<I: I2c>(i2c: &mut I, register: u8) -> Result<u8, Fault<I::Error>> {
    let mut value = [0];
    i2c.write_read(ADDRESS, &[register], &mut value).map_err(Fault::Bus)?;
    Ok(value[0])
}

fn write<I: I2c>(i2c: &mut I, message: &[u8]) -> Result<(), Fault<I::Error>> {
    i2c.write(ADDRESS, message).map_err(Fault::Bus)
}
