//! The palette: what colour each material has at each shade.

use crate::curve::lerp;

/// The shade at which every material has become the colour of the pupil.
pub const DARKEST: f32 = 400.0;

/// RGB565 has this colour exactly, so the panel does not tint it.
const PUPIL: [f32; 3] = [8.0, 8.0, 16.0];

/// Something that the eye is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    /// The eye white and the catchlights: cool in shadow.
    White,
    /// Glacier blue.
    Iris,
    /// The lids: cream, and warm in shadow.
    Fur,
}

impl Material {
    /// Every material, in the order of their declaration.
    pub const ALL: [Self; 3] = [Self::White, Self::Iris, Self::Fur];

    /// The sRGB colour at a shade, with channels from 0 to 255.
    pub fn colour(self, shade: f32) -> [f32; 3] {
        let stops = self.stops();
        let at = (shade / DARKEST).clamp(0.0, 1.0) * (stops.len() - 1) as f32;
        let index = (at as usize).min(stops.len() - 2);
        std::array::from_fn(|c| lerp(stops[index][c], stops[index + 1][c], at - index as f32))
    }

    /// Evenly spaced. The ports' layers hold whole shades, so a step of shade should stay near one code.
    fn stops(self) -> [[f32; 3]; 6] {
        match self {
            Self::White => [
                [255.0, 255.0, 254.0],
                [200.0, 205.0, 218.0],
                [138.0, 144.0, 166.0],
                [80.0, 84.0, 106.0],
                [36.0, 37.0, 52.0],
                PUPIL,
            ],
            Self::Iris => [
                [150.0, 232.0, 232.0],
                [62.0, 168.0, 204.0],
                [26.0, 102.0, 156.0],
                [16.0, 52.0, 98.0],
                [11.0, 23.0, 50.0],
                PUPIL,
            ],
            Self::Fur => [
                [255.0, 251.0, 241.0],
                [216.0, 202.0, 184.0],
                [160.0, 141.0, 126.0],
                [102.0, 85.0, 78.0],
                [52.0, 41.0, 42.0],
                PUPIL,
            ],
        }
    }
}
