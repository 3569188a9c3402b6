//! The driver's settings that a `[firmware]` table becomes, given to mipidsi and played on that same panel.

use framegate_core::frame::Frame;
use mipidsi::models;
use mipidsi::options::{Orientation, Rotation};

use super::drivers::{Setup, over_spi};
use super::{assert_passes, colour_card, wiring};
use crate::common::Sandbox;

/// The numbers on the line that has `label`, after it.
fn numbers(rust: &str, label: &str) -> Vec<u16> {
    let line = rust.split_once(label).unwrap().1.lines().next().unwrap();
    line.split(|letter: char| !letter.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
}

fn setup(rust: &str) -> Setup {
    let [size, offset] = [" size: ", " offset: "].map(|label| numbers(rust, label));
    let rotation = Rotation::try_from_degree(numbers(rust, "Rotation::Deg")[0].into()).unwrap();
    Setup {
        size: (size[0], size[1]),
        offset: (offset[0], offset[1]),
        is_bgr: rust.contains("ColorOrder::Bgr"),
        is_inverted: rust.contains("ColorInversion::Inverted"),
        orientation: Orientation { rotation, mirrored: rust.contains("mirrored: true") },
    }
}

#[test]
fn any_glass_on_each_controller_is_driven_upright() {
    type Drive = fn(Setup, &Frame) -> String;
    let drivers: [(&str, &str, Drive); 6] = [
        ("gc9a01,round=false", "GC9A01", |it, card| over_spi(models::GC9A01, it, card)),
        ("st7789", "ST7789", |it, card| over_spi(models::ST7789, it, card)),
        ("st7735", "ST7735s", |it, card| over_spi(models::ST7735s, it, card)),
        ("ili9341", "ILI9341Rgb565", |it, card| over_spi(models::ILI9341Rgb565, it, card)),
        ("ili9342", "ILI9342CRgb565", |it, card| over_spi(models::ILI9342CRgb565, it, card)),
        ("ili9488", "ILI9488Rgb666", |it, card| over_spi(models::ILI9488Rgb666, it, card)),
    ];
    let (sandbox, card) = (Sandbox::new(), colour_card(128, 160));
    let mountings =
        [(0, "128x160"), (180, "128x160,mirror_y"), (90, "160x128,mirror_x"), (270, "160x128,mirror_y")];
    for (controller, model, drive) in drivers {
        // The ST7735's memory is too narrow for this picture on its side.
        for (rotate, glass) in &mountings[..if controller == "st7735" { 2 } else { 4 }] {
            let panel = format!("{controller},offset=3x2,size={glass}");
            let firmware = format!("[firmware]\npanel = '{panel}'\nrotate = {rotate}");
            sandbox
                .write("cases/mine.toml", format!("format = 1\n[reference]\nscene = 'portrait'\n{firmware}"));
            let rust = sandbox.run(&["list", "--look", "mine"]).exits(0).stdout.clone();
            assert!(rust.contains(&format!("models::{model};")), "{rust}");
            assert_passes(&card, &drive(setup(&rust), &card), &wiring(&panel, *rotate));
        }
    }
}
