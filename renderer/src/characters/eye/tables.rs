//! The form in which the art is baked. The build script compiles this file too.
//!
//! Layers hold whole shades. Curves and the palette count `SHADE_STEPS` to a shade, and curves have
//! `DEPTH_STEPS` entries to a pixel. Whatever a row reads lies together, since flash is fetched by the line.

pub const SHADE_STEPS: u32 = 2;
pub const DEPTH_STEPS: i32 = 16;
pub const CURVE_LEN: usize = 1024;
/// The last step of the palette.
pub const DARKEST: usize = 800;

/// The diameters that there is art for. Each is even.
pub const LEAST_SIZE: usize = 64;
pub const MOST_SIZE: usize = 480;

/// The art for one diameter.
pub struct Layers {
    pub size: usize,
    /// In 65,536ths of a pixel.
    pub rest_curve: i32,
    pub pupil_edge: i32,
    /// For each row, the pixels at either end that are off the glass.
    pub margins: &'static [u8],
    pub upper: Profile,
    pub lower: Profile,
    pub white: White,
    /// `fur_rows` rows of `size`, and padding so that each can be taken for one of `MOST_SIZE`.
    pub fur: &'static [u8],
    pub fur_rows: u32,
    pub iris: Mask,
    /// The shade of the iris where its mask shows, and where each row starts in that.
    pub fibres: &'static [u8],
    pub fibre_rows: &'static [u32],
    pub catchlights: Mask,
}

/// By depth: the shade of the roll and its lines, and the fur's taper in 256ths of a step.
pub type Surface = [(u16, u16); CURVE_LEN];
/// By distance from the edge.
pub type Shadow = [u8; CURVE_LEN];

/// How a lid is shaded across its edge.
pub struct Profile {
    /// From this depth on, in pixels, the lid is plain fur.
    pub reach: i32,
    /// From this distance on, in pixels, there is no shadow.
    pub shadow_reach: i32,
    pub surface: &'static Surface,
    pub shadow: &'static Shadow,
}

/// A square of coverage, of which only the edges are kept.
pub struct Mask {
    /// The columns at which a row starts, its opaque run starts and ends, and it ends; then its place in `edges`.
    pub rows: &'static [[u16; 5]],
    /// The coverage on either side of each opaque run.
    pub edges: &'static [u8],
}

/// The rows of the white that are packed together. A column of them is a word, with the top row lowest.
pub const BAND_ROWS: usize = 4;

/// The white, without loss, in under two bits a pixel.
///
/// It is smooth, so a column is kept as its small steps from the one before. One addition makes four pixels.
pub struct White {
    /// Each band's first column, and its places in `runs` and `words`. One more marks the end.
    pub bands: &'static [[u16; 3]],
    /// Each has a count of words, or of columns if it is flat.
    pub runs: &'static [(Coding, u8)],
    pub words: &'static [u32],
}

/// What a run's words hold. With steps of N bits, each byte has its row's next 8 / N steps, from the low end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coding {
    /// Nothing: each column is the one before.
    Flat,
    /// A column as it is.
    Raw,
    Down1,
    Down2,
    Down4,
    Up1,
    Up2,
    Up4,
}

/// How far a band's last word may run past the screen.
pub const OVERRUN: usize = 8;
