//! Bakes the eye's layers, curves and colours from `framegate-art`, so that they are never stale.

#[path = "src/characters/eye/bake.rs"]
mod bake;
#[path = "src/characters/eye/tables.rs"]
mod tables;

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

use framegate_art::eye::{self, Material};

use self::tables::{DARKEST, LEAST_SIZE, Layers, MOST_SIZE, Mask, Profile, SHADE_STEPS, White};

/// The shorter side of each screen that the eye will be drawn on, with commas between.
const SIZES_VARIABLE: &str = "FRAMEGATE_EYE_SIZES";

const _: () = assert!(DARKEST == (eye::DARKEST * SHADE_STEPS as f32) as usize);

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    // Cargo also runs this again whenever the art crate changes.
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed={SIZES_VARIABLE}");
    if let Err(error) = write_tables() {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn write_tables() -> Result {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let listed = listed_sizes()?;
    let mut code = String::new();
    constants(&mut code)?;
    colours(&mut code)?;

    // The usual size is always there, for `Eye::new`. The linker drops it from a program that has no such call.
    let baked: BTreeSet<_> = listed.iter().copied().chain([eye::SIZE]).collect();
    for &size in &baked {
        writeln!(code, "static LAYERS_{size}: Layers = {};", layers(&bake::layers(size)))?;
    }
    let names: Vec<_> = listed.iter().map(|size| format!("&LAYERS_{size}")).collect();
    writeln!(code, "pub static USUAL: &Layers = &LAYERS_{};", eye::SIZE)?;
    writeln!(code, "static LISTED: &[&Layers] = &[{}];", names.join(", "))?;
    writeln!(code, "const LISTED_SIZES: &[usize] = &{:?};", Vec::from_iter(listed))?;
    writeln!(code, "const LARGEST_BAKED: usize = {};", baked.last().unwrap_or(&eye::SIZE))?;
    Ok(fs::write(out.join("eye.rs"), code)?)
}

fn listed_sizes() -> Result<BTreeSet<usize>> {
    let Some(list) = env::var_os(SIZES_VARIABLE).filter(|list| !list.is_empty()) else {
        return Ok([eye::SIZE].into());
    };
    let size = |word: &str| {
        match word.trim().parse::<usize>() {
        Ok(size @ LEAST_SIZE..=MOST_SIZE) => Ok(size / 2 * 2),
        _ => Err(format!(
            "{SIZES_VARIABLE} has {word:?}: it takes sizes from {LEAST_SIZE} to {MOST_SIZE}, as in 240 or 160,240"
        )
        .into()),
    }
    };
    list.to_string_lossy().split(',').map(size).collect()
}

fn constants(code: &mut String) -> Result {
    writeln!(code, "pub const USUAL_SIZE: usize = {};", eye::SIZE)?;
    writeln!(code, "pub const CATCHLIGHT_LAG: i32 = {};", eye::CATCHLIGHT_LAG)?;
    for (name, value) in [("CROWN", eye::CROWN), ("FULL_DIM", eye::FULL_DIM)] {
        writeln!(code, "pub const {name}: Real = Real::lit(\"{value}\");")?;
    }
    Ok(())
}

/// The usual ramps, and the steps at which their floats do not round as whole numbers do.
fn colours(code: &mut String) -> Result {
    let ramps = Material::ALL.map(Material::ramp);
    writeln!(code, "pub(super) static USUAL_RAMPS: [Ramp; 3] = {ramps:?};")?;
    writeln!(code, "pub static HALVES_ROUNDED_DOWN: [&[(u16, [u8; 3])]; 3] = [")?;
    for (material, ramp) in Material::ALL.into_iter().zip(ramps) {
        let steps = DARKEST / (ramp.len() - 1);
        let differing = (0..DARKEST).filter_map(|step| {
            let (from, to, part) = (ramp[step / steps], ramp[step / steps + 1], step % steps);
            let sum = |c: usize| usize::from(from[c]) * (steps - part) + usize::from(to[c]) * part;
            let exact = [0, 1, 2].map(|c| ((sum(c) + steps / 2) / steps) as u8);
            let art = material.colour(step as f32 / SHADE_STEPS as f32).map(|channel| channel.round() as u8);
            (art != exact).then_some((step, art))
        });
        writeln!(code, "&{:?},", differing.collect::<Vec<_>>())?;
    }
    Ok(writeln!(code, "];")?)
}

fn layers(layers: &Layers) -> String {
    let Layers { size, rest_curve, pupil_edge, fur_rows, fibre_rows, .. } = layers;
    let [margins, fur, fibres] = [layers.margins, layers.fur, layers.fibres].map(bytes);
    let [upper, lower] = [&layers.upper, &layers.lower].map(profile);
    let [iris, catchlights] = [&layers.iris, &layers.catchlights].map(mask);
    let white = white(&layers.white);
    format!(
        "Layers {{ size: {size}, rest_curve: {rest_curve}, pupil_edge: {pupil_edge}, margins: {margins},
            upper: {upper}, lower: {lower}, white: {white}, fur: {fur}, fur_rows: {fur_rows}, iris: {iris},
            fibres: {fibres}, fibre_rows: &{fibre_rows:?}, catchlights: {catchlights} }}"
    )
}

fn profile(Profile { reach, shadow_reach, surface, shadow }: &Profile) -> String {
    let shadow = bytes(*shadow);
    format!(
        "Profile {{ reach: {reach}, shadow_reach: {shadow_reach}, surface: &{surface:?}, shadow: {shadow} }}"
    )
}

fn mask(Mask { rows, edges }: &Mask) -> String {
    format!("Mask {{ rows: &{rows:?}, edges: {} }}", bytes(edges))
}

fn white(White { bands, runs, words }: &White) -> String {
    let runs: Vec<_> = runs.iter().map(|(coding, count)| format!("(Coding::{coding:?}, {count})")).collect();
    format!("White {{ bands: &{bands:?}, runs: &[{}], words: &{words:?} }}", runs.join(", "))
}

/// As one literal, which compiles far faster than a list.
fn bytes(bytes: &[u8]) -> String {
    format!("b\"{}\"", bytes.escape_ascii())
}
