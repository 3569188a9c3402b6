//! Drawing into an embedded-graphics target.

use embedded_graphics_core::pixelcolor::Rgb888;
use embedded_graphics_core::prelude::{DrawTarget, Point, Size};
use embedded_graphics_core::primitives::Rectangle;

use super::{Strip, Window};

/// The width of the pieces that are drawn on the stack.
const PIECE: u16 = 360;

/// Draws a window into any embedded-graphics target, a row at a time, through about 1 KB of stack.
///
/// `draw` must paint every pixel of each strip that it is given.
///
/// # Errors
///
/// The target's first error.
pub fn draw_to_target<T>(
    target: &mut T,
    window: Window,
    mut draw: impl FnMut(&mut Strip<'_, [u8; 3]>),
) -> Result<(), T::Error>
where
    T: DrawTarget<Color: From<Rgb888>>,
{
    let mut buffer = [[0; 3]; PIECE as usize];
    for row in window.strips(1) {
        for skipped in (0..row.width).step_by(PIECE.into()) {
            let Some(x) = row.x.checked_add(skipped) else { break };
            let piece = Window { x, width: PIECE.min(row.width - skipped), ..row };
            let Ok(mut strip) = Strip::new(piece, &mut buffer) else { break };
            draw(&mut strip);
            let area = Rectangle::new(Point::new(x.into(), row.y.into()), Size::new(piece.width.into(), 1));
            target.fill_contiguous(
                &area,
                strip.pixels().iter().map(|&[r, g, b]| Rgb888::new(r, g, b).into()),
            )?;
        }
    }
    Ok(())
}
