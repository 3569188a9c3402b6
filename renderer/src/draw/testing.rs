//! What tests of drawing share.

extern crate std;

use std::vec;
use std::vec::Vec;

use super::{Strip, Window};

/// A screen put together from strips.
pub(crate) fn frame(screen: Window, rows: u16, draw: impl Fn(&mut Strip<'_, [u8; 3]>)) -> Vec<[u8; 3]> {
    let mut pixels = vec![[1, 2, 3]; screen.area()];
    for window in screen.strips(rows) {
        draw(
            &mut Strip::new(window, &mut pixels[usize::from(window.y) * usize::from(screen.width)..])
                .unwrap(),
        );
    }
    pixels
}

/// Whether the centre of a pixel is in the largest circle that the screen holds.
pub(crate) fn is_on_round_glass(screen: Window, x: usize, y: usize) -> bool {
    let (width, height) = (usize::from(screen.width), usize::from(screen.height));
    (2 * x + 1).abs_diff(width).pow(2) + (2 * y + 1).abs_diff(height).pow(2) <= width.min(height).pow(2)
}
