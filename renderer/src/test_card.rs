//! A picture that shows how a panel is set up wrongly.
//!
//! A white line runs round the very edge, and a white wedge marks the top left. Red, green and blue bars,
//! lettered R, G and B, stand over a grey ramp that is dark at the left.

use crate::sink::{Pixel, Strip, Window};

const WHITE: [u8; 3] = [255; 3];
const BLACK: [u8; 3] = [0; 3];
/// Each bar's colour, and its letter as five rows of four cells.
const BARS: [([u8; 3], [u8; 5]); 3] = [
    ([200, 0, 0], [0b1110, 0b1001, 0b1110, 0b1010, 0b1001]),
    ([0, 150, 0], [0b0111, 0b1000, 0b1011, 0b1001, 0b0111]),
    ([0, 0, 255], [0b1110, 0b1001, 0b1110, 0b1001, 0b1110]),
];

/// Draws the part of the card that a strip holds. The card fills `screen`.
pub fn draw<P: Pixel>(screen: Window, strip: &mut Strip<'_, P>) {
    let (width, height, left) = (screen.width.into(), screen.height.into(), usize::from(strip.window().x));
    for (y, row) in strip.rows_mut() {
        for (x, pixel) in (left..).zip(row) {
            *pixel = P::from_rgb(colour(x, y, width, height));
        }
    }
}

fn colour(x: usize, y: usize, width: usize, height: usize) -> [u8; 3] {
    // From the nearest side; `None` off the screen.
    let far_side = width.checked_sub(x + 1).min(height.checked_sub(y + 1));
    match far_side.map(|far| far.min(x).min(y)) {
        Some(0) => return WHITE,
        None | Some(1 | 2) => return BLACK,
        Some(_) => {}
    }
    if x + y < width.min(height) / 4 {
        return WHITE;
    }
    if y >= height * 3 / 4 {
        return [(x * 255 / width) as u8; 3];
    }
    let bar = x * 3 / width;
    let (fill, letter) = BARS[bar];
    let cell = (width / 24).min(height / 12).max(1);
    let column = (x + 2 * cell).checked_sub((2 * bar + 1) * width / 6).map(|from_left| from_left / cell);
    let row = (y + 3 * cell).checked_sub(height / 2).and_then(|from_top| letter.get(from_top / cell));
    match (column, row) {
        (Some(column @ 0..4), Some(row)) if row << column & 0b1000 != 0 => WHITE,
        _ => fill,
    }
}
