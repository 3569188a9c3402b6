//! Draws a scene at several sizes on one sheet, to be judged at native size.
//!
//! `cargo run -p framegate-renderer --features examples --example sizes -- OUT.png SCENE COUNT SIZE...`
//!
//! A size is `135x240`, or `240x240r` for round glass. Each is drawn `COUNT` times, and each tile has the next
//! seed and the next of the scene's named moments.

use std::error::Error;
use std::fs::File;

use framegate_renderer::characters::{CATALOGUE, Format, Options, Output, Scene};
use framegate_renderer::draw::{Blend, Rgb565Be};

const USAGE: &str = "usage: sizes OUT.png SCENE COUNT WIDTHxHEIGHT[r]...";
const SHEET_WIDTH: usize = 1480;
const GAP: usize = 8;
const PAPER: [u8; 3] = [96; 3];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [path, name, count, sizes @ ..] = arguments.as_slice() else { return Err(USAGE.into()) };
    let scene = CATALOGUE.iter().find(|scene| scene.name == name).ok_or("no scene has that name")?;
    let (count, mut moments) = (count.parse()?, Vec::new());
    scene.moments(&Options::USUAL, |_, at_ms| moments.push(at_ms));

    let (mut sheet, mut left, mut top) = (Vec::new(), 0, 0);
    for (index, size) in sizes.iter().flat_map(|size| std::iter::repeat_n(size, count)).enumerate() {
        let (width, height) = size.trim_end_matches('r').split_once('x').ok_or(USAGE)?;
        let seed = (index + 1).to_string();
        let mut options = Options::USUAL.with_seed(&seed).with_size(width.parse()?, height.parse()?);
        options.is_round = size.ends_with('r');
        let (width, height): (usize, usize) = (width.parse()?, height.parse()?);
        if !scene.sizes.contains(options.screen_or(scene.screen)) {
            return Err(format!("{name} has {}", scene.sizes).into());
        }
        let pixels = pixels(scene, &options, moments.get(index % moments.len().max(1)).map_or(0, |&at| at))?;
        if left + width > SHEET_WIDTH {
            (left, top) = (0, sheet.len() + GAP);
        }
        sheet.resize(sheet.len().max(top + height), [PAPER; SHEET_WIDTH]);
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let out = (2 * x + 1).abs_diff(width).pow(2) + (2 * y + 1).abs_diff(height).pow(2);
            if !options.is_round || out <= width.min(height).pow(2) {
                sheet[top + y][left + x] = pixels[y * width + x];
            }
        }
        left += width + GAP;
    }
    let file = File::create(path).map_err(|error| format!("{path}: {error}"))?;
    let mut encoder = png::Encoder::new(file, SHEET_WIDTH as u32, sheet.len() as u32);
    encoder.set_color(png::ColorType::Rgb);
    Ok(encoder.write_header()?.write_image_data(sheet.as_flattened().as_flattened())?)
}

/// A frame of the scene's preview, as it is gated.
fn pixels(scene: &Scene, options: &Options<'_>, at_ms: u32) -> Result<Vec<[u8; 3]>, Box<dyn Error>> {
    let case = scene.for_gate.preview().next().ok_or("that scene has no preview")?;
    let screen = options.screen_or(scene.screen);
    let (mut buffer, mut bytes) = (vec![Rgb565Be::default(); screen.area()], Vec::new());
    case.paint(at_ms, options, Output::new(&mut buffer, &mut |strip| bytes.extend_from_slice(strip)))?;
    let width = usize::from(screen.width);
    Ok(match scene.for_gate.format {
        Format::MonoPages => (0..screen.area())
            .map(|index| {
                [(bytes[index / width / 8 * width + index % width] >> (index / width % 8) & 1) * 255; 3]
            })
            .collect(),
        Format::Rgb565Be => {
            bytes.chunks(2).map(|pixel| bytemuck::pod_read_unaligned::<Rgb565Be>(pixel).to_rgb()).collect()
        }
        _ => bytes.as_chunks().0.to_vec(),
    })
}
