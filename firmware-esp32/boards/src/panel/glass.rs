//! Where a panel's glass lies in its controller's memory.

use framegate_renderer::draw::Window;
use mipidsi::ConfigurationError;
use mipidsi::options::{ColorInversion, ColorOrder, ModelOptions, Orientation, Rotation};

/// The glass that is bonded to a controller, and how it is mounted. Pairs are columns, then rows, before any
/// rotation. All but `memory` mean what they do to mipidsi's `Builder`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glass {
    /// Its pixels.
    pub size: (u16, u16),
    /// Its first column and row in the memory.
    pub offset: (u16, u16),
    /// The part of the memory that is in use, if pins choose less than the model's, as on many ST7735s.
    pub memory: Option<(u16, u16)>,
    /// Whether it has red or blue first.
    pub colour_order: ColorOrder,
    /// Whether it needs its colours inverted, as most IPS glass does.
    pub inversion: ColorInversion,
    /// How it is mounted.
    pub orientation: Orientation,
}

impl Glass {
    /// Upright RGB glass in the corner of the memory.
    pub const fn new(width: u16, height: u16) -> Self {
        Self {
            size: (width, height),
            offset: (0, 0),
            memory: None,
            colour_order: ColorOrder::Rgb,
            inversion: ColorInversion::Normal,
            orientation: Orientation::new(),
        }
    }

    /// The picture's size, as it is mounted.
    pub const fn screen(&self) -> Window {
        let (width, height) = self.turned(self.size);
        Window::screen(width, height)
    }

    const fn turned(&self, (columns, rows): (u16, u16)) -> (u16, u16) {
        if self.orientation.rotation.is_vertical() { (rows, columns) } else { (columns, rows) }
    }

    /// The columns and rows of memory after the glass, if it fits.
    fn margins(&self, whole_memory: (u16, u16)) -> Option<(u16, u16)> {
        let (columns, rows) = self.memory.unwrap_or(whole_memory);
        let after = |memory: u16, size, offset| memory.checked_sub(size)?.checked_sub(offset);
        after(columns, self.size.0, self.offset.0)
            .zip(after(rows, self.size.1, self.offset.1))
            .filter(|_| columns <= whole_memory.0 && rows <= whole_memory.1 && self.screen().area() > 0)
    }

    pub(super) fn options(&self, whole_memory: (u16, u16)) -> Result<ModelOptions, ConfigurationError> {
        self.margins(whole_memory).ok_or(ConfigurationError::InvalidDisplaySize)?;
        let mut options = ModelOptions::with_all(self.size, self.offset);
        options.color_order = self.colour_order;
        options.invert_colors = self.inversion;
        options.orientation = self.orientation;
        Ok(options)
    }

    /// The address of the picture's top left. An axis that is reversed is counted from the memory's far end.
    pub(super) fn origin(&self, whole_memory: (u16, u16)) -> (u16, u16) {
        let Orientation { rotation, mirrored } = self.orientation;
        let reverses_columns = matches!(rotation, Rotation::Deg90 | Rotation::Deg180) != mirrored;
        let reverses_rows = matches!(rotation, Rotation::Deg180 | Rotation::Deg270);
        let margins = self.margins(whole_memory).unwrap_or_default();
        self.turned((
            if reverses_columns { margins.0 } else { self.offset.0 },
            if reverses_rows { margins.1 } else { self.offset.1 },
        ))
    }
}
