//! What may need changing for your parts. `docs/firmware.md` maps symptoms to these; pins are in `bin/`.

use esp_hal::time::Rate;
use framegate_boards::cores3::{self, Axis};
use framegate_boards::oled;
use framegate_boards::panel::{self, VendorCommand};

/// The SSD1306 module.
pub const OLED: oled::Settings = oled::Settings { address: 0x3C, upside_down: false };

/// At 100 kHz a whole frame would take three gates.
pub const OLED_CLOCK: Rate = Rate::from_khz(400);

/// The start-up table from the vendor of your round panels, such as `&[(0xF0, &[0x28], 0), ...]`.
///
/// It sets voltages and gamma, and differs from glass to glass. Many panels stay dark without theirs.
pub const EYE_VENDOR_TABLE: &[VendorCommand] = &[];

/// The panel on the left of someone who faces the bear.
pub const LEFT_EYE: panel::Settings = panel::Settings::st77916(EYE_VENDOR_TABLE);

/// The other. To turn it over:
/// `panel::Settings { orientation: Orientation::new().rotate(Rotation::Deg180), ..LEFT_EYE }`.
pub const RIGHT_EYE: panel::Settings = LEFT_EYE;

/// Espressif's driver uses 40 MHz. The chip goes to 80.
pub const EYE_CLOCK: Rate = Rate::from_mhz(40);

/// Seeds the rhythm of the blinks, glances and moods.
pub const EYES_NAME: &str = framegate_renderer::eyes_idle::NAME;

/// The desk toy's screen.
pub const TOY_PANEL: panel::Settings = panel::Settings::CORES3;

/// As M5Stack's firmware has it.
pub const TOY_CLOCK: Rate = Rate::from_mhz(40);

/// The backlight and the servos. To move a zero: `tilt: Axis { zero: 650, ..Axis::TILT }`.
pub const TOY: cores3::Settings = cores3::Settings { backlight: 200, pan: Axis::PAN, tilt: Axis::TILT };
