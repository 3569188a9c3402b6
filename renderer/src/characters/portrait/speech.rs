//! From text to the shape of the mouth.

use super::Pose;
use crate::math::{Real, hundredths, lerp, smoothstep};

const LETTER_MS: u64 = 80;

impl Pose {
    /// How long `text` takes to say: 80 ms for each byte of it, and as long again to close the mouth.
    pub const fn speaking_ms(text: &str) -> u64 {
        (text.len() as u64).saturating_add(1).saturating_mul(LETTER_MS)
    }

    /// The same pose, `since_ms` into saying `text`. The mouth is closed at the start and after the end.
    #[must_use]
    pub fn saying(self, text: &str, since_ms: u64) -> Self {
        let said = since_ms / LETTER_MS;
        let letter = |index: Option<u64>| text.as_bytes().get(usize::try_from(index?).ok()?).copied();
        let [from, to] = [said.checked_sub(1), Some(said)].map(|index| shape(letter(index).unwrap_or(b' ')));
        let progress = smoothstep(Real::from_num(since_ms % LETTER_MS) / LETTER_MS as i32);
        let [jaw, pucker] = [0, 1].map(|part| lerp(hundredths(from[part]), hundredths(to[part]), progress));
        Self { jaw, pucker, ..self }
    }
}

/// The jaw and the pucker, in hundredths.
fn shape(byte: u8) -> [i16; 2] {
    const VOWELS: [u8; 5] = *b"aeiou";
    match byte.to_ascii_lowercase() {
        b'a' => [100, 10],
        b'e' => [62, 0],
        b'i' | b'y' => [45, 0],
        b'o' => [88, 75],
        b'u' | b'w' | b'q' => [45, 100],
        b'b' | b'm' | b'p' => [0, 20],
        b'f' | b'v' => [12, 10],
        // Digits, and the rest of a character beyond ASCII after its first byte, are some vowel.
        b'0'..=b'9' | 0x80..=0xBF => shape(VOWELS[usize::from(byte) % VOWELS.len()]),
        b'a'..=b'z' | 0xC0.. => [28, 20],
        _ => [0, 0],
    }
}
