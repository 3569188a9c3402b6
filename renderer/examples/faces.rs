//! Draws the manual's pictures of the blobs and the desk toy into a folder.

use std::error::Error;
use std::fs::File;
use std::path::{Path, PathBuf};

use framegate_renderer::characters::blob::{self, Blob, Expression};
use framegate_renderer::characters::desk_toy::{self, Emotion, Face, Gauge, Style};
use framegate_renderer::draw::{Strip, Window};
use framegate_renderer::math::Real;

const NAMES: [&str; 16] = [
    "maple", "mochi", "mint", "kiwi", "boba", "udon", "pickle", "soba", "bean", "opal", "toast", "moss",
    "poni", "lark", "peach", "yuzu",
];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: faces FOLDER")?);
    sheet(&folder.join("blobs.png"), blob::SCREEN, [4, 4], |index, strip| {
        let (blob, mut drawing) = (Blob::new(NAMES[index]), blob::Drawing::default());
        drawing.update(&blob, &blob.pose(Expression::ALL[index], 500, Real::ONE));
        drawing.draw(strip);
    })?;
    sheet(&folder.join("desk-toy.png"), desk_toy::SCREEN, [5, 2], |index, strip| {
        let (emotion, mut drawing) = (Emotion::ALL[index], desk_toy::Drawing::default());
        let gauge = (emotion == Emotion::Tired).then_some(Gauge { percent: 12, charging: false });
        drawing.update(&Face { style: Style::of(emotion), beat: Real::lit("0.2"), gauge, ..Face::default() });
        drawing.draw(strip);
    })
}

fn sheet(
    path: &Path,
    screen: Window,
    [columns, rows]: [usize; 2],
    draw: impl Fn(usize, &mut Strip<'_, [u8; 3]>),
) -> Result<(), Box<dyn Error>> {
    let (width, height) = (usize::from(screen.width), usize::from(screen.height));
    let mut tiles = vec![vec![[0; 3]; screen.area()]; columns * rows];
    for (index, tile) in tiles.iter_mut().enumerate() {
        draw(index, &mut Strip::new(screen, tile)?);
    }
    let mut pixels = Vec::new();
    for y in 0..rows * height {
        for tile in &tiles[y / height * columns..][..columns] {
            pixels.extend_from_slice(&tile[y % height * width..][..width]);
        }
    }
    let mut encoder =
        png::Encoder::new(File::create(path)?, (columns * width) as u32, (rows * height) as u32);
    encoder.set_color(png::ColorType::Rgb);
    Ok(encoder.write_header()?.write_image_data(pixels.as_flattened())?)
}
