//! The fast paths: one loop for each kind of span.
//!
//! They are kept out of line so that each has the chip's few registers to itself.

use super::baked::{CURVE_LEN, DARKEST, Material, SHADE_STEPS};
use super::colour::Colour;
use super::lid::LidRow;
use super::row::Row;
use super::spans::{Shadows, Span};
use crate::draw::Pixel;

/// A material's colours by shade, in the strip's own format.
pub(super) type Ramp<P> = [P; DARKEST + 1];

/// Pixels to a turn of a loop. Rolled up, stepping the pointers is a third of the work.
const UNROLL: usize = 4;

/// Draws the span that starts at column `x` and is as long as `out`.
#[expect(clippy::inline_always, reason = "each caller knows its kind of span, so the match folds away")]
#[inline(always)]
pub(super) fn draw<P: Pixel>(span: Span, row: &Row<'_>, ramps: &[Ramp<P>; 3], x: usize, out: &mut [P]) {
    let ramp = |material: Material| &ramps[material as usize];
    let fur = ramp(Material::Fur);
    match span {
        Span::UpperLid { roll: false } => lid::<P, false, false>(row, &row.upper, fur, x, out),
        Span::UpperLid { roll: true } => lid::<P, true, false>(row, &row.upper, fur, x, out),
        Span::LowerLid { roll, shadow } => match (roll, shadow) {
            (false, false) => lid::<P, false, false>(row, &row.lower, fur, x, out),
            (false, true) => lid::<P, false, true>(row, &row.lower, fur, x, out),
            (true, false) => lid::<P, true, false>(row, &row.lower, fur, x, out),
            (true, true) => lid::<P, true, true>(row, &row.lower, fur, x, out),
        },
        Span::White(shadows) => shadowed::<P, false>(shadows, row, ramp(Material::White), x, out),
        Span::Iris(shadows) => shadowed::<P, true>(shadows, row, ramp(Material::Iris), x, out),
        Span::Pupil => fill(out, ramp(Material::Iris)[DARKEST]),
        Span::PupilEdge(shadows) => each(x, out, |x| pupil_edge(row, shadows, x)),
        Span::WhiteEdge(shadows) => each(x, out, |x| white_edge(row, shadows, x)),
        Span::LidEdge => each(x, out, |x| lid_edge(row, x)),
    }
}

#[inline(never)]
pub(super) fn fill<P: Pixel>(out: &mut [P], pixel: P) {
    let (groups, rest) = out.as_chunks_mut::<{ 2 * UNROLL }>();
    groups.fill([pixel; _]);
    rest.fill(pixel);
}

#[inline(never)]
fn lid<P: Pixel, const ROLL: bool, const SHADOW: bool>(
    row: &Row<'_>,
    lid: &LidRow<'_>,
    ramp: &Ramp<P>,
    x: usize,
    out: &mut [P],
) {
    let at = x..x + out.len();
    let layers = [&row.white[at.clone()], &lid.fur[at.clone()]];
    let edges = [&lid.edges[at.clone()], &row.upper.edges[at]];
    let (surface, centre, shadow) = (&lid.profile.surface, lid.centre, shadow_of(&row.upper));
    paint(out, ramp, layers, edges, |[white, fur], [edge, upper_edge]| {
        let shade = if ROLL {
            let (roll, taper) = surface[(edge - centre) as usize % CURVE_LEN];
            white * SHADE_STEPS + u32::from(roll) + ((fur * u32::from(taper)) >> 8)
        } else {
            (white + fur) * SHADE_STEPS
        };
        if SHADOW { shade + shadow(upper_edge) } else { shade }
    });
}

#[inline]
fn shadowed<P: Pixel, const IRIS: bool>(
    shadows: Shadows,
    row: &Row<'_>,
    ramp: &Ramp<P>,
    x: usize,
    out: &mut [P],
) {
    match (shadows.upper, shadows.lower) {
        (false, false) => eyeball::<P, IRIS, false, false>(row, ramp, x, out),
        (false, true) => eyeball::<P, IRIS, false, true>(row, ramp, x, out),
        (true, false) => eyeball::<P, IRIS, true, false>(row, ramp, x, out),
        (true, true) => eyeball::<P, IRIS, true, true>(row, ramp, x, out),
    }
}

#[inline(never)]
fn eyeball<P: Pixel, const IRIS: bool, const UPPER: bool, const LOWER: bool>(
    row: &Row<'_>,
    ramp: &Ramp<P>,
    x: usize,
    out: &mut [P],
) {
    let at = x..x + out.len();
    let white = &row.white[at.clone()];
    let layers = [white, if IRIS { row.iris.fibres.span(at.clone()) } else { white }];
    let edges = [&row.upper.edges[at.clone()], &row.lower.edges[at]];
    let (dim, upper, lower) = (row.dim, shadow_of(&row.upper), shadow_of(&row.lower));
    paint(out, ramp, layers, edges, |[white, fibres], [upper_edge, lower_edge]| {
        let shade = (white + if IRIS { fibres } else { 0 }) * SHADE_STEPS + dim;
        shade + if UPPER { upper(upper_edge) } else { 0 } + if LOWER { lower(lower_edge) } else { 0 }
    });
}

/// The shadow of an edge, for a pixel that lies in it. The remainder only spares a bounds check.
#[inline]
fn shadow_of(lid: &LidRow<'_>) -> impl Fn(i32) -> u32 + use<> {
    let (shadow, centre) = (&lid.profile.shadow, lid.centre);
    move |edge| shadow[(centre - edge) as usize % CURVE_LEN].into()
}

/// Shades each pixel from two layers and two lid edges. What `shade` ignores is never loaded.
#[inline]
fn paint<P: Pixel>(
    out: &mut [P],
    ramp: &Ramp<P>,
    layers: [&[u8]; 2],
    edges: [&[i16]; 2],
    shade: impl Fn([u32; 2], [i32; 2]) -> u32,
) {
    let pixel = |a: u8, b: u8, c: i16, d: i16| {
        ramp[(shade([a.into(), b.into()], [c.into(), d.into()]) as usize).min(DARKEST)]
    };
    let (groups, rest) = out.as_chunks_mut::<UNROLL>();
    let (a, b) = (layers[0].as_chunks::<UNROLL>(), layers[1].as_chunks::<UNROLL>());
    let (c, d) = (edges[0].as_chunks::<UNROLL>(), edges[1].as_chunks::<UNROLL>());
    for ((((out, a), b), c), d) in groups.iter_mut().zip(a.0).zip(b.0).zip(c.0).zip(d.0) {
        for i in 0..UNROLL {
            out[i] = pixel(a[i], b[i], c[i], d[i]);
        }
    }
    for ((((out, a), b), c), d) in rest.iter_mut().zip(a.1).zip(b.1).zip(c.1).zip(d.1) {
        *out = pixel(*a, *b, *c, *d);
    }
}

/// Edge spans are a pixel or two long, so a call for each pixel costs less than setting up a loop.
#[inline]
fn each<P: Pixel>(x: usize, out: &mut [P], pixel: impl Fn(usize) -> P) {
    for (x, out) in (x..).zip(out) {
        *out = pixel(x);
    }
}

#[inline(never)]
fn pupil_edge<P: Pixel>(row: &Row<'_>, shadows: Shadows, x: usize) -> P {
    let fibres = row.fibres(x, eyeball_shade(row, shadows, x));
    row.iris.pupil_cover(x).mix(Colour::pupil(), fibres).to_pixel()
}

#[inline(never)]
fn white_edge<P: Pixel>(row: &Row<'_>, shadows: Shadows, x: usize) -> P {
    row.eyeball(x, eyeball_shade(row, shadows, x)).to_pixel()
}

#[inline(never)]
fn lid_edge<P: Pixel>(row: &Row<'_>, x: usize) -> P {
    row.colour(x).to_pixel()
}

#[inline]
fn eyeball_shade(row: &Row<'_>, shadows: Shadows, x: usize) -> u32 {
    let shadow = |falls: bool, lid: &LidRow<'_>| if falls { lid.shadow(x) } else { 0 };
    let ball = u32::from(row.white[x]) * SHADE_STEPS;
    ball + row.dim + shadow(shadows.upper, &row.upper) + shadow(shadows.lower, &row.lower)
}
