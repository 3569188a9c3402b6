//! The fast path: each row is cut into spans, and each span runs a loop with only the terms that it needs.

use core::ops::Range;

use super::baked::{CURVE_LEN, DARKEST, Material, SHADE_STEPS};
use super::colour::Colour;
use super::iris::DiscZone;
use super::lid::{LidRow, LidZone};
use super::row::Row;
use super::runs::Runs;
use crate::sink::Pixel;

/// A material's colours by shade, in the strip's own format.
pub(super) type Ramp<P> = [P; DARKEST + 1];

/// What a span shows.
#[derive(Clone, Copy)]
pub(super) enum Span {
    UpperLid {
        roll: bool,
    },
    LowerLid {
        roll: bool,
        shadow: bool,
    },
    White(Shadows),
    Iris(Shadows),
    Pupil,
    /// The edge of the iris, the pupil or a catchlight.
    EyeballEdge,
    LidEdge,
}

/// Which lids' shadows fall on a span.
#[derive(Clone, Copy)]
pub(super) struct Shadows {
    upper: bool,
    lower: bool,
}

/// The zones of every part of the eye along one row.
pub(super) struct Zones {
    pub upper: Runs<LidZone, 9>,
    pub lower: Runs<LidZone, 9>,
    pub iris: Runs<DiscZone, 5>,
    pub catchlights: Runs<DiscZone, 5>,
    pub pupil: Runs<DiscZone, 5>,
}

impl Zones {
    /// The span that starts at `x`, and its end. Parts are asked from the top down, until one hides the rest.
    #[inline]
    pub(super) fn span_at(&mut self, x: usize) -> (Span, usize) {
        let (upper, end) = self.upper.at(x);
        match upper {
            LidZone::Fur | LidZone::Roll => return (Span::UpperLid { roll: upper == LidZone::Roll }, end),
            LidZone::Edge => return (Span::LidEdge, end),
            LidZone::Shadow | LidZone::Clear => {}
        }
        let shadow = upper == LidZone::Shadow;

        let (lower, lower_end) = self.lower.at(x);
        let end = end.min(lower_end);
        match lower {
            LidZone::Fur | LidZone::Roll => {
                return (Span::LowerLid { roll: lower == LidZone::Roll, shadow }, end);
            }
            LidZone::Edge => return (Span::LidEdge, end),
            LidZone::Shadow | LidZone::Clear => {}
        }
        let shadows = Shadows { upper: shadow, lower: lower == LidZone::Shadow };

        let (iris, iris_end) = self.iris.at(x);
        let end = end.min(iris_end);
        match iris {
            DiscZone::Outside => return (Span::White(shadows), end),
            DiscZone::Edge => return (Span::EyeballEdge, end),
            DiscZone::Inside => {}
        }

        let (light, light_end) = self.catchlights.at(x);
        let end = end.min(light_end);
        match light {
            DiscZone::Inside => return (Span::White(shadows), end),
            DiscZone::Edge => return (Span::EyeballEdge, end),
            DiscZone::Outside => {}
        }

        let (pupil, pupil_end) = self.pupil.at(x);
        let span = match pupil {
            DiscZone::Inside => Span::Pupil,
            DiscZone::Edge => Span::EyeballEdge,
            DiscZone::Outside => Span::Iris(shadows),
        };
        (span, end.min(pupil_end))
    }
}

impl Span {
    /// The bytes of the baked layers that each pixel reads: exact inside a part, and at most on an edge.
    pub(super) fn layer_bytes(self) -> usize {
        match self {
            Self::Pupil => 0,
            Self::White(_) => 1,
            Self::UpperLid { .. } | Self::LowerLid { .. } | Self::Iris(_) => 2,
            Self::EyeballEdge => 4,
            Self::LidEdge => 6,
        }
    }

    /// Draws the span that starts at column `x` and is as long as `out`.
    #[inline]
    pub(super) fn draw<P: Pixel>(self, row: &Row<'_>, ramps: &[Ramp<P>; 3], x: usize, out: &mut [P]) {
        let [white, iris, fur] = [Material::White, Material::Iris, Material::Fur].map(|m| &ramps[m as usize]);
        match self {
            Self::UpperLid { roll: false } => lid::<P, false, false>(row, &row.upper, fur, x, out),
            Self::UpperLid { roll: true } => lid::<P, true, false>(row, &row.upper, fur, x, out),
            Self::LowerLid { roll, shadow } => match (roll, shadow) {
                (false, false) => lid::<P, false, false>(row, &row.lower, fur, x, out),
                (false, true) => lid::<P, false, true>(row, &row.lower, fur, x, out),
                (true, false) => lid::<P, true, false>(row, &row.lower, fur, x, out),
                (true, true) => lid::<P, true, true>(row, &row.lower, fur, x, out),
            },
            Self::White(shadows) => shadows.draw::<P, false>(row, white, x, out),
            Self::Iris(shadows) => shadows.draw::<P, true>(row, iris, x, out),
            Self::Pupil => out.fill(iris[DARKEST]),
            Self::EyeballEdge => eyeball_edge(row, x, out),
            Self::LidEdge => lid_edge(row, x, out),
        }
    }
}

impl Shadows {
    #[inline]
    fn draw<P: Pixel, const IRIS: bool>(self, row: &Row<'_>, ramp: &Ramp<P>, x: usize, out: &mut [P]) {
        match (self.upper, self.lower) {
            (false, false) => eyeball::<P, IRIS, false, false>(row, ramp, x, out),
            (false, true) => eyeball::<P, IRIS, false, true>(row, ramp, x, out),
            (true, false) => eyeball::<P, IRIS, true, false>(row, ramp, x, out),
            (true, true) => eyeball::<P, IRIS, true, true>(row, ramp, x, out),
        }
    }
}

// The loops are kept out of line so that each has the chip's few registers to itself.

#[inline(never)]
fn lid<P: Pixel, const ROLL: bool, const SHADOW: bool>(
    row: &Row<'_>,
    lid: &LidRow<'_>,
    ramp: &Ramp<P>,
    x: usize,
    out: &mut [P],
) {
    let columns = x..x + out.len();
    let (white, fur) = (&row.white[columns.clone()], &lid.fur[columns.clone()]);
    let (edges, surface, centre) = (&lid.edges[columns.clone()], &lid.profile.surface, lid.centre);
    let shadow = shadow_of(&row.upper, columns);
    paint(out, ramp, |i| {
        let mut shade = u32::from(white[i]) * SHADE_STEPS;
        if ROLL {
            let (roll, taper) = surface[(i32::from(edges[i]) - centre) as usize % CURVE_LEN];
            shade += u32::from(roll) + ((u32::from(fur[i]) * u32::from(taper)) >> 8);
        } else {
            shade += u32::from(fur[i]) * SHADE_STEPS;
        }
        if SHADOW { shade + shadow(i) } else { shade }
    });
}

#[inline(never)]
fn eyeball<P: Pixel, const IRIS: bool, const UPPER: bool, const LOWER: bool>(
    row: &Row<'_>,
    ramp: &Ramp<P>,
    x: usize,
    out: &mut [P],
) {
    let columns = x..x + out.len();
    let (white, dim) = (&row.white[columns.clone()], row.dim);
    let fibres = if IRIS { row.iris.fibres.span(columns.clone()) } else { white };
    let (upper, lower) = (shadow_of(&row.upper, columns.clone()), shadow_of(&row.lower, columns));
    paint(out, ramp, |i| {
        let layers = u32::from(white[i]) + if IRIS { fibres[i].into() } else { 0 };
        layers * SHADE_STEPS + dim + if UPPER { upper(i) } else { 0 } + if LOWER { lower(i) } else { 0 }
    });
}

#[inline(never)]
fn eyeball_edge<P: Pixel>(row: &Row<'_>, x: usize, out: &mut [P]) {
    for (x, pixel) in (x..).zip(out) {
        let shade = u32::from(row.white[x]) * SHADE_STEPS + row.upper.shadow(x) + row.lower.shadow(x);
        *pixel = row.eyeball(x, shade + row.dim).to_pixel();
    }
}

#[inline(never)]
fn lid_edge<P: Pixel>(row: &Row<'_>, x: usize, out: &mut [P]) {
    for (x, pixel) in (x..).zip(out) {
        *pixel = Colour::to_pixel(row.colour(x));
    }
}

/// The shadow by position in a span that lies in it. The remainder only spares a bounds check.
#[inline]
fn shadow_of<'a>(lid: &LidRow<'a>, columns: Range<usize>) -> impl Fn(usize) -> u32 + use<'a> {
    let (edges, shadow, centre) = (&lid.edges[columns], &lid.profile.shadow, lid.centre);
    move |i| shadow[(centre - i32::from(edges[i])) as usize % CURVE_LEN].into()
}

#[inline]
fn paint<P: Pixel>(out: &mut [P], ramp: &Ramp<P>, shade: impl Fn(usize) -> u32) {
    for (i, pixel) in out.iter_mut().enumerate() {
        *pixel = ramp[(shade(i) as usize).min(DARKEST)];
    }
}
