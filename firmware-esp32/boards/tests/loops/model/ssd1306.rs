//! An SSD1306 on a common 128×64 module: one of framegate's virtual panels.

use framegate_core::wire::LivePanel;

use super::i2c::Chip;

pub struct Ssd1306 {
    panel: LivePanel,
    pub data_bytes: usize,
}

impl Ssd1306 {
    pub fn powered_up() -> Self {
        Self { panel: LivePanel::new("ssd1306-128x64".parse().unwrap()), data_bytes: 0 }
    }

    /// Which pixels are lit, row after row. Empty if it was never lit, or shows unknown memory.
    pub fn picture(&self) -> Vec<bool> {
        super::glass(&self.panel, |pixel| pixel[0] > 0)
    }
}

impl Chip for Ssd1306 {
    fn write(&mut self, bytes: &[u8]) {
        self.panel.i2c(bytes);
        self.data_bytes = self.panel.cost().pixels as usize / 8;
    }

    fn read(&mut self, _: &mut [u8]) {
        panic!("it cannot be read over I2C");
    }
}
