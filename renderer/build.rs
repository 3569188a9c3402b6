//! Bakes the eye's layers, curves and palette from `framegate-art`, so that they are never stale.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::{env, fs};

use framegate_art::eye::{self, Layer, LidProfile, Material, Plane};

/// Steps of the ports' shade to one of the art's.
const SHADE_STEPS: f32 = 2.0;
/// Entries of a curve to a pixel, and in all.
const DEPTH_STEPS: usize = 16;
const CURVE_LEN: usize = 1024;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result {
    // Cargo also runs this again whenever the art crate changes.
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let mut code = String::new();
    constants(&mut code)?;
    palette(&mut code)?;
    profile(&mut code, "UPPER_LID", &LidProfile::UPPER)?;
    profile(&mut code, "LOWER_LID", &LidProfile::LOWER)?;

    layer(&mut code, &out, "WHITE", Layer::White)?;
    layer(&mut code, &out, "IRIS", Layer::Iris)?;
    layer(&mut code, &out, "FUR", Layer::Fur)?;
    for (name, mask) in [("IRIS_MASK", Layer::IrisMask), ("CATCHLIGHTS", Layer::Catchlights)] {
        let plane = layer(&mut code, &out, name, mask)?;
        let extents: Vec<_> = plane.values.chunks(plane.width).map(extent).collect();
        writeln!(code, "pub static {name}_EXTENTS: [[u16; 4]; {}] = {extents:?};", extents.len())?;
    }
    let margins: Vec<_> =
        (0..eye::SIZE).map(|y| (0..eye::SIZE).take_while(|&x| !eye::on_glass(x, y)).count()).collect();
    writeln!(code, "pub static GLASS_MARGINS: [u8; SIZE] = {margins:?};")?;
    Ok(fs::write(out.join("eye.rs"), code)?)
}

fn constants(code: &mut String) -> Result {
    writeln!(code, "pub const SIZE: usize = {};", eye::SIZE)?;
    writeln!(code, "pub const SHADE_STEPS: u32 = {SHADE_STEPS};")?;
    writeln!(code, "pub const DEPTH_STEPS: i32 = {DEPTH_STEPS};")?;
    writeln!(code, "pub const CURVE_LEN: usize = {CURVE_LEN};")?;
    writeln!(code, "pub const CATCHLIGHT_LAG: i32 = {};", eye::CATCHLIGHT_LAG)?;
    for (name, value) in [
        ("REST_CURVE", eye::REST_CURVE),
        ("CROWN", eye::CROWN),
        ("PUPIL_EDGE", eye::PUPIL_EDGE),
        ("FULL_DIM", eye::FULL_DIM),
    ] {
        writeln!(code, "pub const {name}: Real = Real::lit(\"{value}\");")?;
    }
    Ok(())
}

fn palette(code: &mut String) -> Result {
    let darkest = (eye::DARKEST * SHADE_STEPS).ceil() as usize;
    let ramps = Material::ALL.map(|material| {
        let packed = |step| {
            let [r, g, b] = material.colour(step as f32 / SHADE_STEPS).map(|channel| channel.round() as u8);
            u32::from_be_bytes([0, r, g, b])
        };
        (0..=darkest).map(packed).collect::<Vec<_>>()
    });
    writeln!(code, "pub const DARKEST: usize = {darkest};")?;
    Ok(writeln!(code, "pub static PALETTE: [[u32; DARKEST + 1]; 3] = {ramps:?};")?)
}

fn profile(code: &mut String, name: &str, lid: &LidProfile) -> Result {
    let roll = curve(SHADE_STEPS, |depth| lid.roll(depth));
    let taper = curve(SHADE_STEPS * 256.0, |depth| lid.taper(depth));
    let surface: Vec<_> = roll.into_iter().zip(taper).collect();
    let shadow = curve(SHADE_STEPS, |distance| lid.shadow(distance));

    // The fast paths skip a curve beyond its reach, so the reach is read from the table itself.
    let plain_fur = (0, (SHADE_STEPS * 256.0) as u16);
    let reach = reach_of(&surface, &plain_fur).ok_or(format!("{name} does not end in plain fur"))?;
    let shadow_reach = reach_of(&shadow, &0).ok_or(format!("the shadow of {name} does not end"))?;
    Ok(writeln!(
        code,
        "pub static {name}: Profile = \
         Profile {{ reach: {reach}, shadow_reach: {shadow_reach}, surface: {surface:?}, shadow: {shadow:?} }};"
    )?)
}

/// Tabulates a curve as a whole pixel sees it.
fn curve(scale: f32, value: impl Fn(f32) -> f32) -> Vec<u16> {
    let filtered = |step: usize| {
        let tap =
            |tap: usize| value((step + tap) as f32 / DEPTH_STEPS as f32 + 0.5 / DEPTH_STEPS as f32 - 0.5);
        (0..DEPTH_STEPS).map(tap).sum::<f32>() / DEPTH_STEPS as f32
    };
    (0..CURVE_LEN).map(|step| (filtered(step) * scale).round() as u16).collect()
}

/// The whole pixels, at least one, after which a table holds nothing but `rest`.
fn reach_of<T: PartialEq>(table: &[T], rest: &T) -> Option<usize> {
    let used = table.iter().rposition(|entry| entry != rest).map_or(1, |last| last + 1);
    (used < table.len()).then_some(used.div_ceil(DEPTH_STEPS))
}

fn layer(code: &mut String, out: &Path, name: &str, layer: Layer) -> Result<Plane> {
    let plane = layer.export();
    fs::write(out.join(name), plane.values.iter().map(|value| value.round() as u8).collect::<Vec<_>>())?;
    writeln!(
        code,
        "pub static {name}: &[[u8; {}]] = include_bytes!(concat!(env!(\"OUT_DIR\"), \"/{name}\")).as_chunks().0;",
        plane.width
    )?;
    Ok(plane)
}

/// Where a row of a mask starts, where its first opaque run starts and ends, and where the row ends.
fn extent(row: &[f32]) -> [usize; 4] {
    let (shows, opaque) = (|value: &f32| value.round() > 0.0, |value: &f32| value.round() >= 255.0);
    let start = row.iter().position(shows).unwrap_or(0);
    let end = row.iter().rposition(shows).map_or(0, |last| last + 1);
    let core = row.iter().position(opaque).unwrap_or(end);
    [start, core, core + row[core..].iter().take_while(|value| opaque(value)).count(), end]
}
