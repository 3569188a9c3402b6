//! The CoreS3's touch chip (FT6336U).

use core_s3::touch::{Ft6336u, TouchPhase};
use embedded_hal::i2c::I2c;
use framegate_renderer::desk_toy::{Reading, Spot};

/// The first finger on the screen, if there is one.
pub(super) fn read<I: I2c>(i2c: &mut I) -> Result<Reading, I::Error> {
    let report = Ft6336u::new(i2c).read_report()?;
    let finger = report.events.into_iter().flatten().find(|event| event.phase != TouchPhase::Up);
    // The chip's coordinates have 12 bits.
    Ok(finger.map_or(Reading::Release, |event| {
        Reading::Touch(Spot { x: event.point.x as u16, y: event.point.y as u16 })
    }))
}
