//! Adding outlines to a display list, from art's own units.

use heapless::Vec;

use super::coverage::{EvenOdd, FillRule, NonZero};
use super::rounding::unfold;
use super::{DisplayList, Framing, Point, Rounding};
use crate::math::Real;

/// The most sides that [`Canvas::sides`] can round.
const LOOSE_SIDES: usize = 160;
/// Distances from the focus are in 1/32 of a unit, so that their squares fit 32 bits.
const REACH_SHIFT: u32 = Real::FRAC_NBITS - 5;

type TakeSide<'a> = &'a mut dyn FnMut(Point, Point);

/// Takes a frame's layers, from the back to the front.
///
/// Add a layer's contours, then [`paint`](Self::paint) them.
pub(crate) struct Canvas<'a, R, const EDGES: usize, const LAYERS: usize> {
    list: &'a mut DisplayList<R, EDGES, LAYERS>,
    framing: Framing,
    is_native: bool,
    flatness: Option<Real>,
    reach_squared: u32,
}

impl<R: FillRule, const EDGES: usize, const LAYERS: usize> DisplayList<R, EDGES, LAYERS> {
    /// Replaces the frame by what `add` adds.
    ///
    /// It is asked again, for the same shapes, if they must shrink to stay on round glass, or if their curves
    /// must be coarser to fit the list.
    #[inline(never)]
    pub fn compose(&mut self, mut framing: Framing, add: &dyn Fn(&mut Canvas<'_, R, EDGES, LAYERS>)) {
        let mut flatness = framing.flatness();
        loop {
            self.clear();
            let is_native = framing.is_native();
            let mut canvas = Canvas { list: self, framing, is_native, flatness, reach_squared: 0 };
            add(&mut canvas);
            let held =
                framing.holding(Real::from_bits((canvas.reach_squared.isqrt() as i32 + 2) << REACH_SHIFT));
            match flatness {
                _ if held.scale < framing.scale => framing = held,
                Some(finer) if self.overflowed => flatness = (finer < Real::ONE / 4).then(|| finer * 2),
                _ => break,
            }
        }
        debug_assert!(!self.overflowed, "no room for a layer, in {EDGES} edges and {LAYERS} layers");
    }
}

impl<R: FillRule, const EDGES: usize, const LAYERS: usize> Canvas<'_, R, EDGES, LAYERS> {
    /// Makes a layer of what was added since the last.
    pub fn paint(&mut self, rgb: [u8; 3]) {
        self.list.paint(rgb);
    }

    /// Adds shapes that are meant to run off the glass.
    pub fn bleeding(&mut self, add: impl FnOnce(&mut Self)) {
        let before = self.reach_squared;
        add(self);
        self.reach_squared = before;
    }

    /// The sides of clockwise contours. They can come in any order, but must close.
    #[inline(never)]
    pub fn sides(&mut self, give: &dyn Fn(TakeSide<'_>)) {
        if self.is_native {
            give(&mut |from, to| self.list.side(from, to));
        } else if self.flatness.is_some() {
            self.join(give);
        } else {
            give(&mut |from, to| {
                self.measure(&[from]);
                self.list.side(self.framing.place(from), self.framing.place(to));
            });
        }
    }

    /// Puts sides end to end, since a corner can be rounded only when both of its sides are known.
    #[inline(never)]
    fn join(&mut self, give: &dyn Fn(TakeSide<'_>)) {
        let (mut starts, mut ends) = (Vec::<Point, LOOSE_SIDES>::new(), Vec::<Point, LOOSE_SIDES>::new());
        give(&mut |from, to| {
            self.list.overflowed |= from != to && (starts.push(from).is_err() || ends.push(to).is_err());
        });
        let mut first = 0;
        for last in 0..starts.len() {
            let next = starts[last + 1..].iter().position(|&start| start == ends[last]);
            if let Some(skipped) = next.filter(|_| ends[last] != starts[first]) {
                starts.swap(last + 1, last + 1 + skipped);
                ends.swap(last + 1, last + 1 + skipped);
            } else {
                unfold(&mut starts[first..=last]);
                self.outline(&starts[first..=last], true, true);
                first = last + 1;
            }
        }
    }

    #[inline(never)]
    fn outline(&mut self, points: &[Point], forwards: bool, keeps_corners: bool) {
        if self.is_native {
            for (&from, &to) in points.iter().zip(points.iter().skip(1).chain(points.first())) {
                if forwards { self.list.side(from, to) } else { self.list.side(to, from) }
            }
        } else {
            self.framed_outline(points, forwards, keeps_corners);
        }
    }

    #[inline(never)]
    fn framed_outline(&mut self, points: &[Point], forwards: bool, keeps_corners: bool) {
        self.measure(points);
        let Self { list, framing, flatness, .. } = self;
        let mut side = |from, to| if forwards { list.side(from, to) } else { list.side(to, from) };
        let (mut first, mut last) = (None, None);
        let mut line_to = |point| {
            let point = framing.place(point);
            match last.replace(point) {
                Some(from) => side(from, point),
                None => first = Some(point),
            }
        };
        match *flatness {
            Some(flatness) => Rounding { flatness, keeps_corners }.round(points, &mut line_to),
            None => points.iter().copied().for_each(line_to),
        }
        if let (Some(first), Some(last)) = (first, last) {
            side(last, first);
        }
    }

    fn measure(&mut self, points: &[Point]) {
        if !self.framing.is_round {
            return;
        }
        for &point in points {
            let Point { x, y } = point - self.framing.focus;
            let square = |length: Real| (length.to_bits().unsigned_abs() >> REACH_SHIFT).min(1 << 15).pow(2);
            self.reach_squared = self.reach_squared.max(square(x) + square(y));
        }
    }
}

impl<const EDGES: usize, const LAYERS: usize> Canvas<'_, EvenOdd, EDGES, LAYERS> {
    /// A whole layer, of one contour.
    pub fn add(&mut self, outline: &[Point], rgb: [u8; 3]) {
        self.add_contours(&[outline], rgb);
    }

    /// A whole layer. A contour inside another is a hole, and should be wound the other way.
    #[inline(never)]
    pub fn add_contours(&mut self, contours: &[&[Point]], rgb: [u8; 3]) {
        for contour in contours {
            self.outline(contour, true, true);
        }
        self.paint(rgb);
    }
}

impl<const EDGES: usize, const LAYERS: usize> Canvas<'_, NonZero, EDGES, LAYERS> {
    /// A contour that is wound either way.
    pub fn contour(&mut self, points: &[Point]) {
        self.outline(points, is_clockwise(points), true);
    }

    /// A contour that has no corners once it is large enough for them to show.
    pub fn soft_contour(&mut self, points: &[Point]) {
        self.outline(points, is_clockwise(points), false);
    }

    /// A hole in one contour.
    pub fn hole(&mut self, points: &[Point]) {
        self.outline(points, !is_clockwise(points), true);
    }
}

fn is_clockwise(points: &[Point]) -> bool {
    let triangles = points.windows(2).map(|side| Point::cross([points[0], side[0]], [points[0], side[1]]));
    triangles.fold(0, i32::wrapping_add) > 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Window;
    use crate::draw::raster::ellipse;
    use crate::draw::shapes::at;
    use crate::draw::testing::frame;

    fn bar(from: i16, to: i16) -> [Point; 4] {
        [at(from, 0), at(to, 0), at(to, 1), at(from, 1)]
    }

    fn reds<R: FillRule, const EDGES: usize>(
        framing: Framing,
        add: &dyn Fn(&mut Canvas<'_, R, EDGES, 2>),
    ) -> impl Iterator<Item = u8> + use<R, EDGES> {
        let mut list = DisplayList::new();
        list.compose(framing, add);
        let pixels = frame(framing.screen, 7, |strip| {
            strip.fill([0; 3]);
            list.draw(strip);
        });
        pixels.into_iter().map(|rgb| rgb[0])
    }

    #[test]
    fn by_the_even_odd_rule_an_overlap_is_a_hole() {
        let row = reds::<EvenOdd, 4>(Framing::native(Window::screen(5, 1)), &|canvas| {
            canvas.add_contours(&[&bar(0, 3), &bar(2, 4)], [1; 3]);
        });
        assert!(row.eq([1, 1, 0, 1, 0]));
    }

    #[test]
    fn contours_unite_and_holes_cut_however_they_are_wound() {
        let row = reds::<NonZero, 8>(Framing::native(Window::screen(7, 1)), &|canvas| {
            canvas.contour(&bar(0, 4));
            canvas.contour(&bar(5, 3));
            canvas.hole(&bar(1, 2));
            canvas.paint([1; 3]);
            canvas.contour(&bar(4, 6));
            canvas.paint([2; 3]);
        });
        assert!(row.eq([1, 0, 1, 1, 2, 2, 0]));
    }

    fn enlarged() -> Framing {
        Framing::fitting(Window::screen(100, 100), false, at(0, 0), at(10, 10))
    }

    #[test]
    fn loose_sides_are_rounded_as_their_contours_are() {
        let discs = [-5, 5].map(|x| ellipse::<8>(at(x, 0), at(4, 4)));
        let whole = reds::<NonZero, 99>(enlarged(), &|canvas| {
            canvas.contour(&discs[0]);
            canvas.contour(&discs[1]);
            canvas.paint([255; 3]);
        });
        let loose = reds::<NonZero, 99>(enlarged(), &|canvas| {
            canvas.sides(&|side| {
                for (index, disc) in (0..8).flat_map(|step| discs.map(|disc| (step * 3 % 8, disc))) {
                    side(disc[index], disc[(index + 1) % 8]);
                }
            });
            canvas.paint([255; 3]);
        });
        assert!(whole.eq(loose));
    }

    #[test]
    fn a_list_with_no_room_for_curves_still_draws_the_shape() {
        let pixels = reds::<EvenOdd, 8>(enlarged(), &|canvas| {
            canvas.add(&ellipse::<8>(at(0, 0), at(8, 8)), [255; 3]);
        });
        // The octagon's area is 2√2 r².
        assert!(pixels.map(u32::from).sum::<u32>().div_ceil(255).abs_diff(4525) < 3);
    }
}
