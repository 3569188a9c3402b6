//! Draws a pose at three times the size and filters it down.

use std::sync::LazyLock;

use super::lids::Edge;
use super::{
    CATCHLIGHT_LAG, CROWN, DARKEST, FULL_DIM, Layer, Lid, LidProfile, Material, PUPIL_EDGE, Plane, Pose,
    RADIUS, SIZE, SUPERSAMPLE, on_glass, sample_centre,
};
use crate::curve::{coverage, length, lerp};

const SAMPLES: usize = SIZE * SUPERSAMPLE;

/// Colours are looked up at this many steps to a shade, far finer than eight bits can show.
const PALETTE_STEPS: f32 = 16.0;

type Colour = [f32; 3];

/// The reference engine, whose frames are the goldens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reference {
    /// Whether an arched upper lid (a negative bend) has its crown mirrored towards the nose, which keeps
    /// the inner corner from dropping.
    ///
    /// It is on by default, and the ports always do it. Turning it off changes the reference alone, and only
    /// in frames with an arched lid.
    pub mirror_arched_crown: bool,
}

impl Default for Reference {
    fn default() -> Self {
        Self { mirror_arched_crown: true }
    }
}

impl Reference {
    /// Draws [`SIZE`] rows of [`SIZE`] sRGB pixels.
    pub fn draw(&self, pose: &Pose) -> Vec<[u8; 3]> {
        let crown = if self.mirror_arched_crown && pose.upper.bend < 0.0 { CROWN } else { -CROWN };
        let scene = Scene::new(pose, crown);
        let mut frame = Vec::with_capacity(SIZE * SIZE);
        for y in 0..SIZE {
            let mut sums = [[0.0; 3]; SIZE];
            for row in (0..SUPERSAMPLE).map(|dy| scene.row(y * SUPERSAMPLE + dy)) {
                for (x, sum) in sums.iter_mut().enumerate().filter(|(x, _)| on_glass(*x, y)) {
                    for dx in 0..SUPERSAMPLE {
                        let colour = row.colour(x * SUPERSAMPLE + dx);
                        *sum = std::array::from_fn(|c| sum[c] + colour[c]);
                    }
                }
            }
            frame.extend(sums.map(|sum| sum.map(|c| (c / SUPERSAMPLE.pow(2) as f32 + 0.5) as u8)));
        }
        frame
    }
}

/// A pose, with what every row shares worked out.
struct Scene<'a> {
    pose: &'a Pose,
    upper: Vec<Edge>,
    lower: Vec<Edge>,
    gaze: [i32; 2],
}

impl<'a> Scene<'a> {
    fn new(pose: &'a Pose, crown: f32) -> Self {
        let edges = |lid, crown| {
            (0..SAMPLES)
                .map(|x| Edge::of(lid, crown, pose.nose * (sample_centre(x) / RADIUS - 1.0)))
                .collect()
        };
        let gaze = pose.gaze.map(nearest_pixel);
        Self { pose, upper: edges(pose.upper, crown), lower: edges(pose.lower, 0.0), gaze }
    }

    fn row(&self, y: usize) -> Row<'_> {
        static PALETTE: LazyLock<[Vec<Colour>; 3]> = LazyLock::new(|| {
            let shades = (0..=(DARKEST * PALETTE_STEPS) as usize).map(|step| step as f32 / PALETTE_STEPS);
            Material::ALL.map(|material| shades.clone().map(|shade| material.colour(shade)).collect())
        });
        let lights = self.gaze.map(|at| at - (at + CATCHLIGHT_LAG / 2).div_euclid(CATCHLIGHT_LAG));
        Row {
            palette: &PALETTE,
            pose: self.pose,
            white: Layer::White.samples().row(y),
            iris: SpriteRow::new(Layer::Iris.samples(), self.gaze, y),
            iris_mask: SpriteRow::new(Layer::IrisMask.samples(), self.gaze, y),
            catchlights: SpriteRow::new(Layer::Catchlights.samples(), lights, y),
            upper: LidRow::new(self.pose.upper, &self.upper, y),
            lower: LidRow::new(self.pose.lower, &self.lower, SAMPLES - 1 - y),
            pupil_x: RADIUS + self.gaze[0] as f32,
            below_pupil: sample_centre(y) - RADIUS - self.gaze[1] as f32,
        }
    }
}

fn nearest_pixel(at: f32) -> i32 {
    (at + 0.5).floor().clamp(-(SIZE as f32), SIZE as f32) as i32
}

/// One row of a square layer that is offset from the screen's centre.
struct SpriteRow<'a> {
    values: &'a [f32],
    left: isize,
}

impl<'a> SpriteRow<'a> {
    fn new(plane: &'a Plane, offset: [i32; 2], y: usize) -> Self {
        let [left, top] =
            offset.map(|at| at as isize * SUPERSAMPLE as isize + (SAMPLES - plane.width) as isize / 2);
        let row = y.checked_add_signed(-top).filter(|&row| row < plane.height());
        Self { values: row.map_or(&[], |row| plane.row(row)), left }
    }

    fn at(&self, x: usize) -> f32 {
        self.values.get(x.wrapping_add_signed(-self.left)).copied().unwrap_or(0.0)
    }
}

/// One row of a lid, counted from the lid's own rim.
struct LidRow<'a> {
    edges: &'a [Edge],
    fur: &'a [f32],
    y: f32,
}

impl<'a> LidRow<'a> {
    fn new(lid: Lid, edges: &'a [Edge], y: usize) -> Self {
        let fur = Layer::Fur.samples();
        let slid = y as i32 + nearest_pixel(lid.open) * SUPERSAMPLE as i32;
        Self { edges, fur: fur.row(slid.rem_euclid(fur.height() as i32) as usize), y: sample_centre(y) }
    }

    /// The depth of a sample, and how much of it the lid covers.
    fn depth_and_cover(&self, x: usize) -> (f32, f32) {
        let edge = self.edges[x];
        let depth = edge.at - self.y;
        (depth, coverage(depth, edge.stretch / SUPERSAMPLE as f32))
    }

    fn shade(&self, profile: &LidProfile, x: usize, depth: f32) -> f32 {
        if depth >= profile.reach {
            return self.fur[x];
        }
        profile.roll(depth) + self.fur[x] * profile.taper(depth)
    }
}

/// One row of samples.
struct Row<'a> {
    palette: &'a [Vec<Colour>; 3],
    pose: &'a Pose,
    white: &'a [f32],
    iris: SpriteRow<'a>,
    iris_mask: SpriteRow<'a>,
    catchlights: SpriteRow<'a>,
    upper: LidRow<'a>,
    lower: LidRow<'a>,
    pupil_x: f32,
    below_pupil: f32,
}

impl Row<'_> {
    fn colour(&self, x: usize) -> Colour {
        let (upper, lower) = (&LidProfile::UPPER, &LidProfile::LOWER);
        let shade = self.white[x];
        let (depth, cover) = self.upper.depth_and_cover(x);
        let upper_lid = || self.paint(Material::Fur, shade + self.upper.shade(upper, x, depth));
        over(cover, upper_lid, || {
            let shade = shade + upper.shadow(-depth);
            let (depth, cover) = self.lower.depth_and_cover(x);
            let lower_lid = || self.paint(Material::Fur, shade + self.lower.shade(lower, x, depth));
            over(cover, lower_lid, || self.eyeball(x, shade + lower.shadow(-depth)))
        })
    }

    fn eyeball(&self, x: usize, shade: f32) -> Colour {
        let shade = shade + self.pose.dim * FULL_DIM;
        let iris = || {
            let inside = self.pose.pupil - length(sample_centre(x) - self.pupil_x, self.below_pupil);
            let pupil = || self.paint(Material::Iris, DARKEST);
            over(coverage(inside, PUPIL_EDGE), pupil, || self.paint(Material::Iris, shade + self.iris.at(x)))
        };
        let cover = self.iris_mask.at(x) * (255.0 - self.catchlights.at(x)) / (255.0 * 255.0);
        over(cover, iris, || self.paint(Material::White, shade))
    }

    fn paint(&self, material: Material, shade: f32) -> Colour {
        self.palette[material as usize][(shade.min(DARKEST) * PALETTE_STEPS + 0.5) as u32 as usize]
    }
}

/// Lays `top` over `bottom`, working out only what shows.
fn over(cover: f32, top: impl FnOnce() -> Colour, bottom: impl FnOnce() -> Colour) -> Colour {
    if cover >= 1.0 {
        return top();
    }
    let bottom = bottom();
    if cover <= 0.0 {
        return bottom;
    }
    let top = top();
    std::array::from_fn(|c| lerp(bottom[c], top[c], cover))
}
