//! From one of the gate's panels to the mipidsi model and the settings that drive it.

use framegate_core::wire::{Panel, Rotation};

#[derive(Clone, Copy)]
pub(super) struct Driver {
    controller: &'static str,
    pub model: &'static str,
    pub is_rgb666: bool,
    /// The model's start-up commands drive the columns in the other order.
    flips_columns: bool,
}

const fn driver(controller: &'static str, model: &'static str) -> Driver {
    Driver { controller, model, is_rgb666: false, flips_columns: false }
}

const DRIVERS: [Driver; 6] = [
    Driver { flips_columns: true, ..driver("GC9A01", "GC9A01") },
    driver("ST7789", "ST7789"),
    driver("ST7735", "ST7735s"),
    driver("ILI9341", "ILI9341Rgb565"),
    driver("ILI9342", "ILI9342CRgb565"),
    // It has no 16 bits over SPI.
    Driver { is_rgb666: true, ..driver("ILI9488", "ILI9488Rgb666") },
];

impl Driver {
    pub(super) fn of(panel: &Panel) -> Result<Self, String> {
        let controller = panel.controller();
        DRIVERS.into_iter().find(|driver| driver.controller == controller).ok_or_else(|| {
            let known = DRIVERS.map(|driver| driver.controller).join(", ");
            format!("the firmware's panel boards do not drive the {controller}; they drive the {known}")
        })
    }

    /// A `framegate_boards::panel::Glass`, as Rust, on which the picture is upright.
    pub(super) fn glass(self, panel: &Panel, rotate: Rotation) -> String {
        let ([width, height], [columns, rows], [x, y]) = (panel.size(), panel.memory(), panel.offset());
        let x = if self.flips_columns { columns - width - x } else { x };
        // mipidsi mirrors only the columns. Mirrored rows are that and half a turn.
        let [mirror_x, mirror_y] = panel.mirror();
        let mirrored = mirror_x ^ mirror_y ^ self.flips_columns;
        let degrees = (rotate.degrees() + 180 * u16::from(mirror_y)) % 360;
        let order = if panel.is_bgr() { "Bgr" } else { "Rgb" };
        let inversion = if panel.is_inverted() { "Inverted" } else { "Normal" };
        format!(
            "{{
    use framegate_boards::panel;
    panel::Glass {{
        size: ({width}, {height}),
        offset: ({x}, {y}),
        memory: Some(({columns}, {rows})),
        colour_order: panel::ColorOrder::{order},
        inversion: panel::ColorInversion::{inversion},
        orientation: panel::Orientation {{ rotation: panel::Rotation::Deg{degrees}, mirrored: {mirrored} }},
    }}
}}"
        )
    }
}
