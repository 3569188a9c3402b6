//! Draws a pose at three times the size and filters it down.

use super::lids::Edge;
use super::{
    Art, CATCHLIGHT_LAG, CROWN, DARKEST, FULL_DIM, Layer, Lid, LidProfile, Material, Pose, Ramp, SIZE,
    SUPERSAMPLE, material, sample_centre,
};
use crate::curve::{coverage, length, lerp};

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
        self.draw_with(Art::of(SIZE), &Material::ALL.map(Material::ramp), pose)
    }

    /// Draws at any size, with a ramp for each [`Material`]. The pose is in pixels of that size.
    pub fn draw_with(&self, art: &Art, ramps: &[Ramp; 3], pose: &Pose) -> Vec<[u8; 3]> {
        let crown = if self.mirror_arched_crown && pose.upper.bend < 0.0 { CROWN } else { -CROWN };
        let (scene, size) = (Scene::new(art, ramps, pose, crown), art.size());
        let mut frame = Vec::with_capacity(size * size);
        for y in 0..size {
            let mut sums = vec![[0.0; 3]; size];
            for row in (0..SUPERSAMPLE).map(|dy| scene.row(y * SUPERSAMPLE + dy)) {
                for (x, sum) in sums.iter_mut().enumerate().filter(|(x, _)| art.on_glass(*x, y)) {
                    for dx in 0..SUPERSAMPLE {
                        let colour = row.colour(x * SUPERSAMPLE + dx);
                        *sum = std::array::from_fn(|c| sum[c] + colour[c]);
                    }
                }
            }
            frame.extend(sums.iter().map(|sum| sum.map(|c| (c / SUPERSAMPLE.pow(2) as f32 + 0.5) as u8)));
        }
        frame
    }
}

/// A pose, with what every row shares worked out.
struct Scene<'a> {
    art: &'a Art,
    palette: [Vec<Colour>; 3],
    pose: &'a Pose,
    profiles: [LidProfile; 2],
    upper: Vec<Edge>,
    lower: Vec<Edge>,
    gaze: [i32; 2],
}

impl<'a> Scene<'a> {
    fn new(art: &'a Art, ramps: &[Ramp; 3], pose: &'a Pose, crown: f32) -> Self {
        let edges = |lid, crown| {
            (0..art.size() * SUPERSAMPLE)
                .map(|x| Edge::of(art, lid, crown, pose.nose * (sample_centre(x) / art.radius() - 1.0)))
                .collect()
        };
        let shades = (0..=(DARKEST * PALETTE_STEPS) as usize).map(|step| step as f32 / PALETTE_STEPS);
        Self {
            art,
            palette: ramps.map(|ramp| shades.clone().map(|shade| material::colour(&ramp, shade)).collect()),
            pose,
            profiles: art.lids(),
            upper: edges(pose.upper, crown),
            lower: edges(pose.lower, 0.0),
            gaze: pose.gaze.map(nearest_pixel),
        }
    }

    fn row(&self, y: usize) -> Row<'_> {
        let art = self.art;
        let lights = self.gaze.map(|at| at - (at + CATCHLIGHT_LAG / 2).div_euclid(CATCHLIGHT_LAG));
        Row {
            palette: &self.palette,
            pose: self.pose,
            profiles: &self.profiles,
            white: art.samples(Layer::White).row(y),
            iris: SpriteRow::new(art, Layer::Iris, self.gaze, y),
            iris_mask: SpriteRow::new(art, Layer::IrisMask, self.gaze, y),
            catchlights: SpriteRow::new(art, Layer::Catchlights, lights, y),
            upper: LidRow::new(art, self.pose.upper, &self.upper, y),
            lower: LidRow::new(art, self.pose.lower, &self.lower, art.size() * SUPERSAMPLE - 1 - y),
            pupil_x: art.radius() + self.gaze[0] as f32,
            below_pupil: sample_centre(y) - art.radius() - self.gaze[1] as f32,
            pupil_edge: art.pupil_edge(),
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
    fn new(art: &'a Art, layer: Layer, offset: [i32; 2], y: usize) -> Self {
        let (plane, samples) = (art.samples(layer), art.size() * SUPERSAMPLE);
        let [left, top] =
            offset.map(|at| at as isize * SUPERSAMPLE as isize + (samples - plane.width) as isize / 2);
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
    fn new(art: &'a Art, lid: Lid, edges: &'a [Edge], y: usize) -> Self {
        let fur = art.samples(Layer::Fur);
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
    profiles: &'a [LidProfile; 2],
    white: &'a [f32],
    iris: SpriteRow<'a>,
    iris_mask: SpriteRow<'a>,
    catchlights: SpriteRow<'a>,
    upper: LidRow<'a>,
    lower: LidRow<'a>,
    pupil_x: f32,
    below_pupil: f32,
    pupil_edge: f32,
}

impl Row<'_> {
    fn colour(&self, x: usize) -> Colour {
        let [upper, lower] = self.profiles;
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
            over(coverage(inside, self.pupil_edge), pupil, || {
                self.paint(Material::Iris, shade + self.iris.at(x))
            })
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
