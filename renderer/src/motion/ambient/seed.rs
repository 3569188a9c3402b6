//! Repeatable chance, from a name.

use core::ops::Range;

use crate::math::{Real, lerp};

/// A source of traits. Each is drawn by a key of its own, so a new key disturbs none of the old ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seed(u32);

impl Seed {
    pub(crate) const fn of(name: &str) -> Self {
        Self(fnv1a(name))
    }

    /// The draw for `key`, which is a seed in its turn.
    pub(crate) const fn key(self, key: &str) -> Self {
        Self(mulberry32(self.0 ^ fnv1a(key)))
    }

    /// One of an endless series of draws.
    pub(crate) const fn nth(self, index: u64) -> Self {
        Self(mulberry32(mulberry32(self.0 ^ index as u32) ^ (index >> 32) as u32))
    }

    pub(crate) const fn within(self, range: Range<u32>) -> u32 {
        range.start + ((self.0 as u64 * (range.end - range.start) as u64) >> 32) as u32
    }

    /// At least 0 and less than 1.
    pub(crate) const fn fraction(self) -> Real {
        Real::from_bits((self.0 >> 16) as i32)
    }

    pub(crate) fn between(self, least: Real, most: Real) -> Real {
        lerp(least, most, self.fraction())
    }
}

const fn fnv1a(text: &str) -> u32 {
    let (mut hash, mut rest) = (0x811C_9DC5_u32, text.as_bytes());
    while let [byte, tail @ ..] = rest {
        (hash, rest) = ((hash ^ *byte as u32).wrapping_mul(0x0100_0193), tail);
    }
    hash
}

/// The generator's first output.
const fn mulberry32(state: u32) -> u32 {
    let mut z = state.wrapping_add(0x6D2B_79F5);
    z = (z ^ z >> 15).wrapping_mul(z | 1);
    z ^= z.wrapping_add((z ^ z >> 7).wrapping_mul(z | 0x3D));
    z ^ z >> 14
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hash_and_the_generator_give_their_known_values() {
        assert_eq!(["", "a", "foobar"].map(fnv1a), [0x811C_9DC5, 0xE40C_292C, 0xBF9C_F968]);
        assert_eq!([0, 1].map(mulberry32), [1_144_304_738, 2_693_262_067]);
    }

    #[test]
    fn a_series_is_spread_evenly() {
        let mut counts = [0; 10];
        for index in 0..10_000 {
            counts[Seed::of("even").nth(index).within(0..10) as usize] += 1;
        }
        assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
    }
}
