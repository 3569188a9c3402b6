//! From the face's numbers to pixels.

use super::{Face, Gauge};
use crate::draw::raster::{DisplayList, EvenOdd, Point};
use crate::draw::shapes::{POINTS, Pebble, at, below, heart, swell, tear, tint, zed};
use crate::draw::{Blend, Draw, Strip};
use crate::math::{Angle, Real, lerp, nearest, unit, whole};

/// RGB565 has this colour exactly.
const BACKGROUND: [u8; 3] = [8, 12, 24];
const WHITE: [u8; 3] = [255; 3];
const BLUSH: [u8; 3] = [214, 82, 115];
const WATER: [u8; 3] = [181, 227, 255];

const BETWEEN_EYES: Point = at(160, 108);
const EYE_SPACING: i32 = 70;
const MOUTH: Point = at(160, 184);

/// Every feature and ornament at once.
const SHAPES: usize = 23;

/// A face, ready to be drawn. It takes about 23 KB, so keep one and update it.
///
/// Drawing changes nothing, so windows can be drawn in any order, and drawn again.
#[derive(Clone, Debug, Default)]
pub struct Drawing(DisplayList<EvenOdd, { SHAPES * POINTS }, SHAPES>);

// These stay out of line: LLVM's Xtensa back end fails on code inlined into a stack frame of this size.
impl Drawing {
    /// Works out the shapes of a face.
    #[inline(never)]
    pub fn update(&mut self, face: &Face) {
        let face = face.clamped();
        let colour = [face.style.red, face.style.green, face.style.blue].map(|value| nearest(value) as u8);
        // The features slide with the gaze, the mouth least, as they would on a head that turns.
        let shift =
            |x: i32, y: i32| Point::new(face.offset[0] + face.gaze[0] * x, face.offset[1] + face.gaze[1] * y);
        self.0.clear();
        for side in [-1, 1] {
            let centre =
                BETWEEN_EYES + shift(18, 10) + Point::new(Real::ONE * side * EYE_SPACING, Real::ZERO);
            self.eye(&face, centre, side, colour);
            self.brow(&face, centre, side, colour);
            if face.style.blush > 0 {
                let cheek = Pebble::oval(centre + Point::new(whole(24) * side, whole(58)), at(23, 11));
                self.0.add(&cheek.outline(), tint(BACKGROUND, BLUSH, face.style.blush));
            }
        }
        self.mouth(&face, MOUTH + shift(13, 7), colour);
        self.ornaments(&face, BETWEEN_EYES + shift(18, 10), colour);
        if let Some(gauge) = face.gauge {
            self.gauge(gauge);
        }
    }

    /// Paints every pixel of a strip.
    #[inline(never)]
    pub fn draw<P: Blend>(&self, strip: &mut Strip<'_, P>) {
        strip.fill(P::from_rgb(BACKGROUND));
        self.0.draw(strip);
    }

    fn eye(&mut self, face: &Face, centre: Point, side: i32, colour: [u8; 3]) {
        let style = &face.style;
        let beat = Angle::from_turns(face.beat * 3);
        if style.hearts > 0 {
            self.0.add(&heart(centre, style.hearts * (whole(48) + beat.sin() * 3)), colour);
        }
        // An eye that is already a stroke has nothing to blink with.
        let blink = face.blink * unit((style.eye_height - whole(12)) / 12) * (Real::ONE - style.swirl);
        let size = Real::ONE - style.hearts;
        let half = Point::new(style.eye_width + blink * 3, lerp(style.eye_height, whole(5), blink)) * size;
        let sag = lerp(style.eye_sag, whole(9), blink) * size;
        let centre = centre + Point::new(Real::ZERO, blink * 12 - sag / 2);
        let openness = unit((half.y - whole(10)) / 24);

        let slope = -style.frown * side * openness * unit(style.lid * 8);
        let cover = half.y * 2 * style.lid * openness;
        let lid_y = cover - half.y + sag.min(Real::ZERO) - (Real::ONE - unit(style.lid * 8) * openness) * 8;
        let lid = below(centre + Point::new(Real::ZERO, lid_y), slope);
        let radius = lerp(whole(36), whole(44), style.swirl);
        self.0.add(&Pebble { sag, ..Pebble::rounded(centre, half, radius) }.outline().map(lid), colour);

        // The pupil is the background's colour, so a lid hides it with no clipping.
        let reach = Point::new(style.pupil.min(half.x - whole(6)), style.pupil.min(half.y - whole(10)));
        if reach.x.min(reach.y) <= 0 {
            return;
        }
        let room = Point::new(half.x - reach.x - whole(6), (half.y - reach.y - whole(6)) * openness);
        let look =
            Point::new(face.gaze[0] * room.x - room.x * side / 6, face.gaze[1] * room.y * 3 / 4 + cover / 5);
        let spin = if side < 0 { beat } else { -beat };
        let orbit = Point::new(spin.cos(), spin.sin());
        let pupil = centre + Point::new(Real::ZERO, sag) + look.lerp(orbit * whole(4), style.swirl);
        self.0.add(&Pebble::oval(pupil, reach).outline(), BACKGROUND);

        // A dizzy eye's catchlights grow into rings.
        let light = |offset: Point, size: i32, ring_offset: i16, ring_size: i32| {
            let place = Point::new(reach.x * offset.x, reach.y * offset.y) * (Real::ONE / 100);
            let scale = lerp(Real::ONE * size / 100, Real::ONE * ring_size / 100, style.swirl);
            let place = place.lerp(orbit * whole(ring_offset), style.swirl);
            Pebble::oval(pupil + place, reach * scale).outline().map(lid)
        };
        self.0.add(&light(at(-34, -36), 30, -4, 72), tint(WHITE, colour, style.swirl));
        self.0.add(&light(at(38, 40), 13, 0, 42), tint(colour, BACKGROUND, style.swirl));
    }

    fn brow(&mut self, face: &Face, eye: Point, side: i32, colour: [u8; 3]) {
        let style = &face.style;
        let lift = style.eye_height + style.brow_lift + style.brow_skew * side / 2 - face.blink * 3;
        let sag = (style.frown.abs() * 18 - whole(6)).min(Real::ZERO);
        let slope = -style.frown * side - style.brow_skew / 90;
        let brow = Pebble::stroke(eye + Point::new(whole(2) * side, -lift), at(26, 4), sag, slope);
        self.0.add(&brow.outline(), tint(BACKGROUND, colour, const { Real::lit("0.7") }));
    }

    fn mouth(&mut self, face: &Face, centre: Point, colour: [u8; 3]) {
        let (style, speech) = (&face.style, face.speech);
        let width = lerp(style.mouth_width, whole(21), speech * 3 / 4);
        let height = lerp(style.mouth_height, whole(21), speech);
        let smile = style.smile * (Real::ONE - speech * 3 / 4);
        let wobble = Angle::from_turns(face.beat * 3).sin() * style.swirl / 4;
        let mouth = Pebble::stroke(
            centre - Point::new(Real::ZERO, smile / 2 + style.jaw / 4),
            Point::new(width, height),
            smile,
            wobble,
        );
        self.0.add(&Pebble { belly: style.jaw * (Real::ONE - speech * 3 / 4), ..mouth }.outline(), colour);
    }

    fn ornaments(&mut self, face: &Face, between_eyes: Point, colour: [u8; 3]) {
        if face.style.tear > 0 {
            let progress = (face.beat * 2).frac();
            let place = at(-98, 54).lerp(at(-101, 104), progress * progress);
            self.0.add(&tear(between_eyes + place, face.style.tear * swell(progress) * 13), WATER);
        }
        if face.style.snore > 0 {
            for lag in 0..3 {
                let progress = (face.beat + Real::ONE * lag / 3).frac();
                let size = face.style.snore * swell(progress) * (whole(4) + progress * 7);
                self.0.add(&zed(at(256, 80).lerp(at(310, 26), progress), size), colour);
            }
        }
    }

    fn gauge(&mut self, gauge: Gauge) {
        const CASE: [u8; 3] = [140, 150, 173];
        let charge = if gauge.charging { [99, 223, 132] } else { [255, 81, 66] };
        let level = whole(1) + whole(12) * i32::from(gauge.percent.min(100)) / 100;
        let boxes = [
            (at(309, 16), at(3, 3), 1, CASE),
            (at(291, 16), at(17, 9), 4, CASE),
            (at(291, 16), at(15, 7), 2, BACKGROUND),
            (Point::new(whole(278) + level, whole(16)), Point::new(level, whole(5)), 1, charge),
        ];
        for (centre, half, radius, colour) in boxes {
            self.0.add(&Pebble::rounded(centre, half, whole(radius)).outline(), colour);
        }
    }
}

impl<P: Blend> Draw<P> for Drawing {
    fn draw(&self, strip: &mut Strip<'_, P>) {
        Self::draw(self, strip);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::characters::desk_toy::{Emotion, SCREEN, Style};
    use crate::characters::testing::{Dice, frame, is_clear_at_the_border};

    fn drawing(face: &Face) -> Drawing {
        let mut drawing = Drawing::default();
        drawing.update(face);
        drawing
    }

    #[test]
    fn any_face_is_drawn_and_the_same_in_any_strips() {
        let mut dice = Dice::new("faces");
        for round in 0..3000 {
            let mut any = |most: i16| dice.around(whole(-most), whole(most));
            let face = Face {
                blink: any(1),
                gaze: [any(1), any(1)],
                offset: [any(40), any(40)],
                speech: any(1),
                beat: any(2),
                gauge: Some(Gauge { percent: round as u8, charging: round % 2 == 0 }),
                style: Style::from_ranges(|least, most| dice.around(least, most)),
                ..Face::default()
            };
            let drawing = drawing(&face);
            if round % 20 == 0 {
                let [whole, cut] = [240, 7].map(|rows| frame(SCREEN, rows, |strip| drawing.draw(strip)));
                assert!(whole == cut, "{face:?}");
            }
        }
    }

    #[test]
    fn no_emotion_leaves_the_screen_wherever_it_looks() {
        for &emotion in Emotion::ALL {
            for (x, y) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
                let (gaze, offset) = ([whole(x), whole(y)], [whole(2 * x), whole(3 * y)]);
                let face =
                    Face { style: Style::of(emotion), gaze, offset, speech: Real::ONE, ..Face::default() };
                let pixels = frame(SCREEN, 48, |strip| drawing(&face).draw(strip));
                assert!(is_clear_at_the_border(SCREEN, &pixels), "{emotion:?} {x} {y}");
            }
        }
    }

    #[test]
    fn a_blink_leaves_two_thin_strokes() {
        let lit_in_the_eye = |blink| {
            let pixels = frame(SCREEN, 48, |strip| drawing(&Face { blink, ..Face::default() }).draw(strip));
            (60..160).filter(|y| pixels[y * 320 + 60] != BACKGROUND).count()
        };
        assert!(lit_in_the_eye(Real::ZERO) > 60);
        assert!((8..=12).contains(&lit_in_the_eye(Real::ONE)));
    }
}
