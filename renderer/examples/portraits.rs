//! Draws a sheet of generated people.
//!
//! `cargo run -p framegate-renderer --features examples --example portraits -- OUT.png [FIRST] [MS]`.
//!
//! The sheet has the 24 seeds from `FIRST` (1 unless given), each at the time `MS` (0 unless given).

use std::error::Error;
use std::fs::File;

use framegate_renderer::characters::portrait::{Person, Portrait, SCREEN};
use framegate_renderer::draw::Strip;

const COLUMNS: usize = 8;
const ROWS: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("usage: portraits OUT.png [FIRST] [MS]")?;
    let first: u32 = arguments.next().map_or(Ok(1), |text| text.parse())?;
    let at_ms: u64 = arguments.next().map_or(Ok(0), |text| text.parse())?;

    let (width, height) = (usize::from(SCREEN.width), usize::from(SCREEN.height));
    let mut sheet = vec![[0; 3]; COLUMNS * ROWS * SCREEN.area()];
    let (mut portrait, mut buffer) = (Portrait::new(), vec![[0; 3]; SCREEN.area()]);
    for (index, seed) in (0..COLUMNS * ROWS).zip(u64::from(first)..) {
        let person = Person::new(&seed.to_string());
        portrait.update(&person, &person.pose_at(at_ms));
        let mut strip = Strip::new(SCREEN, &mut buffer)?;
        portrait.draw(&mut strip);
        for (y, row) in strip.rows_mut() {
            let start = ((index / COLUMNS * height + y) * COLUMNS + index % COLUMNS) * width;
            sheet[start..start + width].copy_from_slice(row);
        }
    }
    let file = File::create(&path).map_err(|error| format!("{path}: {error}"))?;
    let mut encoder = png::Encoder::new(file, (COLUMNS * width) as u32, (ROWS * height) as u32);
    encoder.set_color(png::ColorType::Rgb);
    Ok(encoder.write_header()?.write_image_data(sheet.as_flattened())?)
}
