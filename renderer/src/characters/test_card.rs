//! A picture that shows how a panel is set up wrongly.
//!
//! A white line runs round the very edge, and a white wedge marks the top left. Red, green and blue bars,
//! lettered R, G and B, stand over a grey ramp that is dark at the left.

use super::{Case, Character, Colours, Options};
use crate::draw::{Blend, Draw, Pixel, Strip, Window};

const WHITE: [u8; 3] = [255; 3];
const BLACK: [u8; 3] = [0; 3];
/// Each bar's colour, and its letter as five rows of four cells.
const BARS: [([u8; 3], [u8; 5]); 3] = [
    ([200, 0, 0], [0b1110, 0b1001, 0b1110, 0b1010, 0b1001]),
    ([0, 150, 0], [0b0111, 0b1000, 0b1011, 0b1001, 0b0111]),
    ([0, 0, 255], [0b1110, 0b1001, 0b1110, 0b1001, 0b1110]),
];

/// The card as a [`Character`] that never moves. It is its own drawing.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TestCard;

impl Character for TestCard {
    const NAME: &str = "test-card";
    const ABOUT: &str = "Colour bars, a ramp and a border";
    const SCREEN: Window = Window::screen(160, 120);
    const COLOURS: Colours = Colours::Opaque;
    const CASES: &[Case<()>] = &[Case::still("card", ())];

    type Act = ();
    type Pose = ();
    type Drawing<P: Blend> = Self;

    fn with_options(_: &Options<'_>) -> Self {
        Self
    }

    fn perform(&mut self, (): (), _: u64) {}

    fn update<P: Blend>(&self, _: &mut Self, (): &()) {}
}

impl<P: Pixel> Draw<P> for TestCard {
    fn draw(&self, strip: &mut Strip<'_, P>) {
        draw(Self::SCREEN, strip);
    }
}

/// Draws the part of the card that a strip holds. The card fills `screen`.
pub fn draw<P: Pixel>(screen: Window, strip: &mut Strip<'_, P>) {
    paint(screen, strip, row);
}

/// Draws the card for round glass: a white ring at the very edge, and the usual card whole inside it.
pub fn draw_round<P: Pixel>(screen: Window, strip: &mut Strip<'_, P>) {
    paint(screen, strip, |y, width, height| move |x| round_colour(x, y, width, height));
}

/// Draws the card for a one-bit screen, in the SSD1306's pages. Only what is white is lit, and the ramp is
/// lit in every other row, which shows a panel that interleaves or drops rows.
pub fn draw_pages<const WIDTH: usize>(pages: &mut [[u8; WIDTH]]) {
    let height = pages.len() * 8;
    for (top, page) in (0..).step_by(8).zip(pages) {
        for (x, byte) in page.iter_mut().enumerate() {
            let lit = |y: usize| match row(y, WIDTH, height)(x) {
                WHITE => true,
                [red, green, _] => red == green && red > 0 && y.is_multiple_of(2),
            };
            *byte = (0..8).map(|bit| u8::from(lit(top + bit)) << bit).sum();
        }
    }
}

fn paint<P: Pixel, Row: Fn(usize) -> [u8; 3]>(
    screen: Window,
    strip: &mut Strip<'_, P>,
    row: impl Fn(usize, usize, usize) -> Row,
) {
    let (width, height, left) = (screen.width.into(), screen.height.into(), usize::from(strip.window().x));
    for (y, pixels) in strip.rows_mut() {
        let colour = row(y, width, height);
        for (x, pixel) in (left..).zip(pixels) {
            *pixel = P::from_rgb(colour(x));
        }
    }
}

fn round_colour(x: usize, y: usize, width: usize, height: usize) -> [u8; 3] {
    let diameter = width.min(height);
    // In half pixels, from the screen's centre to the pixel's.
    let [across, down] = [(2 * x + 1).abs_diff(width), (2 * y + 1).abs_diff(height)].map(|half| half as u64);
    let within = |radius: usize| across * across + down * down <= (radius as u64).pow(2);
    if !within(diameter.saturating_sub(4)) {
        return if within(diameter) { WHITE } else { BLACK };
    }
    let side = diameter * 2 / 3;
    match (x.checked_sub((width - side) / 2), y.checked_sub((height - side) / 2)) {
        (Some(x), Some(y)) => row(y, side, side)(x),
        _ => BLACK,
    }
}

/// The colours along one row of the card.
fn row(y: usize, width: usize, height: usize) -> impl Fn(usize) -> [u8; 3] {
    // From the nearest side; off the screen is as black as 1 and 2 are.
    let margin = |at: usize, length: usize| if at < length { at.min(length - 1 - at) } else { 1 };
    let (is_on_screen, row_margin) = (y < height, margin(y, height));
    let wedge_end = (width.min(height) / 4).saturating_sub(y);
    let is_ramp = y >= height * 3 / 4;
    let cell = (width / 24).min(height / 12).max(1);
    let letter_row = (y + 3 * cell).checked_sub(height / 2).map_or(usize::MAX, |from_top| from_top / cell);
    move |x| {
        match margin(x, width).min(row_margin) {
            0 if is_on_screen && x < width => return WHITE,
            0..=2 => return BLACK,
            _ if x < wedge_end => return WHITE,
            _ if is_ramp => return [(x * 255 / width) as u8; 3],
            _ => {}
        }
        let bar = x * 3 / width;
        let (fill, letter) = &BARS[bar];
        let Some(cells) = letter.get(letter_row) else { return *fill };
        match (x + 2 * cell).checked_sub((2 * bar + 1) * width / 6).map(|from_left| from_left / cell) {
            Some(column @ 0..4) if cells << column & 0b1000 != 0 => WHITE,
            _ => *fill,
        }
    }
}
