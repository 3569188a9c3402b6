//! The float port: the compositor stated plainly, one pixel at a time.
//!
//! It composites the same baked layers as [`Eye`](super::Eye), and gives each edge a ramp one pixel wide in
//! place of the reference's supersampling. It is for reading and for the gate; it is too slow for a chip.

mod scene;

use fixed::traits::FromFixed as _;
use libm::sqrtf as sqrt;

pub use self::scene::SCENE;
use super::baked::{self, CURVE_LEN, DARKEST, DEPTH_STEPS, Material, Profile, SHADE_STEPS, SIZE};
use super::{Expression, Lid, Side, iris};
use crate::draw::{Pixel, Strip};
use crate::math::nearest;

const RADIUS: f32 = SIZE as f32 / 2.0;

type Colour = [f32; 3];

/// Draws one eye into a strip.
pub fn draw<P: Pixel>(side: Side, expression: &Expression, strip: &mut Strip<'_, P>) {
    let expression = expression.clamped();
    let gaze = expression.iris_offset(side);
    let columns = strip.window().columns();
    for (y, row) in strip.rows_mut() {
        for (x, pixel) in columns.clone().zip(row) {
            let on_glass = super::glass(y).contains(&x);
            let colour = if on_glass { composite(side, &expression, gaze, x, y) } else { [0.0; 3] };
            *pixel = P::from_rgb(colour.map(|channel| (channel + 0.5) as u8));
        }
    }
}

fn composite(side: Side, expression: &Expression, gaze: [i32; 2], x: usize, y: usize) -> Colour {
    let crown = if expression.has_arched_lid() { baked::CROWN } else { -baked::CROWN };
    let upper = LidPixel::new(expression.upper, &baked::UPPER_LID, side, crown.to_num(), x, y);
    let lower = LidPixel::new(expression.lower, &baked::LOWER_LID, side, 0.0, x, SIZE - 1 - y);

    let ball = f32::from(baked::WHITE[y][x]);
    let dim = (expression.dim * baked::FULL_DIM).to_num::<f32>();
    let eyeball = || eyeball(expression, gaze, ball + upper.shadow + lower.shadow + dim, x, y);
    let lower_lid = || paint(Material::Fur, ball + upper.shadow + lower.shade);
    let upper_lid = || paint(Material::Fur, ball + upper.shade);
    over(upper.cover, upper_lid, || over(lower.cover, lower_lid, eyeball))
}

fn eyeball(expression: &Expression, gaze: [i32; 2], shade: f32, x: usize, y: usize) -> Colour {
    let (dx, dy) = (x as f32 + 0.5 - RADIUS - gaze[0] as f32, y as f32 + 0.5 - RADIUS - gaze[1] as f32);
    let inside_pupil = expression.pupil.to_num::<f32>() - sqrt(dx * dx + dy * dy);
    let fibres = || paint(Material::Iris, shade + sprite(baked::IRIS, gaze, x, y));
    let pupil = || paint(Material::Iris, f32::MAX);
    let iris = || over(ramp(inside_pupil / baked::PUPIL_EDGE.to_num::<f32>()), pupil, fibres);

    let white = || paint(Material::White, shade);
    let catchlight = sprite(baked::CATCHLIGHTS, iris::catchlight_offset(gaze), x, y) / 255.0;
    over(catchlight, white, || over(sprite(baked::IRIS_MASK, gaze, x, y) / 255.0, iris, white))
}

/// What a lid does to one pixel.
struct LidPixel {
    cover: f32,
    shade: f32,
    shadow: f32,
}

impl LidPixel {
    /// `y` counts from the lid's own rim of the screen.
    fn new(lid: Lid, profile: &Profile, side: Side, crown: f32, x: usize, y: usize) -> Self {
        let [open, bend, tilt, rest] = [lid.open, lid.bend, lid.tilt, baked::REST_CURVE].map(f32::from_fixed);
        let u = side.nose() as f32 * ((x as f32 + 0.5) / RADIUS - 1.0);
        let edge = RADIUS - open + rest * u * u + tilt * u - bend * (u - crown) * (u - crown);
        let slope = (2.0 * rest * u + tilt - 2.0 * bend * (u - crown)) / RADIUS;
        let depth = edge - (y as f32 + 0.5);

        let fur_row = (y as i32 + nearest(lid.open)).rem_euclid(baked::FUR.len() as i32);
        let fur = f32::from(baked::FUR[fur_row as usize][x]);
        let roll = curve(depth, |step| profile.surface[step].0);
        let taper = curve(depth, |step| profile.surface[step].1) / 256.0;
        Self {
            cover: ramp(depth / sqrt(1.0 + slope * slope)),
            shade: roll + fur * taper,
            shadow: curve(-depth, |step| profile.shadow[step]),
        }
    }
}

/// A square layer, offset from the centre of the screen. It is 0 outside.
fn sprite<const N: usize>(layer: &[[u8; N]], offset: [i32; 2], x: usize, y: usize) -> f32 {
    let inside = |at: usize, offset: i32| at.checked_add_signed(-(offset as isize) - (SIZE - N) as isize / 2);
    let value = || layer.get(inside(y, offset[1])?)?.get(inside(x, offset[0])?);
    value().map_or(0.0, |&value| value.into())
}

fn curve(pixels: f32, entry: impl Fn(usize) -> u16) -> f32 {
    interpolate(pixels * DEPTH_STEPS as f32, CURVE_LEN - 1, |step| entry(step).into()) / SHADE_STEPS as f32
}

fn paint(material: Material, shade: f32) -> Colour {
    let ramp = &baked::PALETTE[material as usize];
    [1, 2, 3].map(|byte| {
        interpolate(shade * SHADE_STEPS as f32, DARKEST, |step| ramp[step].to_be_bytes()[byte].into())
    })
}

/// Reads between the entries of a table, and holds its ends beyond them.
fn interpolate(at: f32, last: usize, entry: impl Fn(usize) -> f32) -> f32 {
    let at = at.clamp(0.0, last as f32);
    let below = (at as usize).min(last - 1);
    entry(below) + (entry(below + 1) - entry(below)) * (at - below as f32)
}

/// The coverage of a pixel whose centre is this far inside an edge.
fn ramp(inside: f32) -> f32 {
    (0.5 + inside).clamp(0.0, 1.0)
}

/// Lays `top` over `bottom`, working out only what shows.
fn over(cover: f32, top: impl FnOnce() -> Colour, bottom: impl FnOnce() -> Colour) -> Colour {
    match cover {
        ..=0.0 => bottom(),
        1.0.. => top(),
        _ => {
            let (top, bottom) = (top(), bottom());
            core::array::from_fn(|c| bottom[c] + (top[c] - bottom[c]) * cover)
        }
    }
}
