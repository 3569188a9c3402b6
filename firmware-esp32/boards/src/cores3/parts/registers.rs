//! Chips whose first byte chooses a register.
//!
//! The crates for the CoreS3's chips block, which on a shared executor would hold up every other part.

use embedded_hal_async::i2c::I2c;

/// A chip's address on the I2C bus.
#[derive(Clone, Copy)]
pub(super) struct Chip(pub u8);

impl Chip {
    pub async fn read<I: I2c, const N: usize>(self, i2c: &mut I, first: u8) -> Result<[u8; N], I::Error> {
        let mut values = [0; N];
        i2c.write_read(self.0, &[first], &mut values).await?;
        Ok(values)
    }

    /// Writes pairs of register and value, one at a time.
    pub async fn write<I: I2c>(self, i2c: &mut I, pairs: &[[u8; 2]]) -> Result<(), I::Error> {
        for pair in pairs {
            i2c.write(self.0, pair).await?;
        }
        Ok(())
    }

    /// Sets or clears some bits of a register, and keeps the rest.
    pub async fn set<I: I2c>(self, i2c: &mut I, register: u8, bits: u8, on: bool) -> Result<(), I::Error> {
        let [old] = self.read(i2c, register).await?;
        i2c.write(self.0, &[register, if on { old | bits } else { old & !bits }]).await
    }
}
