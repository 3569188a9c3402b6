//! One bit for each pixel of a frame.

use std::iter;
use std::ops::Range;

use crate::frame::Size;

/// The pixels of a row are taken in runs of this many, and a word has a bit for each.
pub(super) const RUN_PX: usize = 64;

/// Each row starts a new word, whose lowest bit is the leftmost pixel. Bits past a row's end are 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Bitmap {
    size: Size,
    pub(super) words: Vec<u64>,
}

pub(super) fn runs_per_row(size: Size) -> usize {
    size.width().div_ceil(RUN_PX)
}

/// The bits of a row's last word that are pixels.
pub(super) fn last_run_bits(size: Size) -> u64 {
    u64::MAX >> (runs_per_row(size) * RUN_PX - size.width())
}

/// The places of the bits that are set, lowest first.
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

impl Bitmap {
    pub(super) fn from_words(size: Size, mut words: Vec<u64>) -> Self {
        let runs = runs_per_row(size);
        assert_eq!(words.len(), runs * size.height(), "the words must fill the frame");
        words.chunks_exact_mut(runs).for_each(|row| row[runs - 1] &= last_run_bits(size));
        Self { size, words }
    }

    pub(super) fn full(size: Size) -> Self {
        Self::from_words(size, vec![u64::MAX; runs_per_row(size) * size.height()])
    }

    /// `x` and `y` must be in the frame.
    #[inline]
    pub fn at(&self, x: usize, y: usize) -> bool {
        self.words[y * runs_per_row(self.size) + x / RUN_PX] >> (x % RUN_PX) & 1 != 0
    }

    /// The bit of the pixel at `index` in row order.
    #[inline]
    pub fn has(&self, index: usize) -> bool {
        self.at(index % self.size.width(), index / self.size.width())
    }

    /// Whether the square that reaches `reach` pixels around `x`, `y` is in the frame and all set.
    #[inline]
    pub fn surrounds(&self, x: usize, y: usize, reach: usize) -> bool {
        let (runs, side) = (runs_per_row(self.size), 2 * reach + 1);
        let fits = |centre: usize, length: usize| centre >= reach && centre + reach < length;
        fits(x, self.size.width())
            && fits(y, self.size.height())
            && (y - reach..=y + reach).all(|y| {
                let [first, last] = [x - reach, x + reach].map(|x| self.words[y * runs + x / RUN_PX]);
                let bits = (u128::from(last) << RUN_PX | u128::from(first)) >> ((x - reach) % RUN_PX);
                (bits as u64).trailing_ones() as usize >= side
            })
    }

    pub(super) fn set(&mut self, x: usize, y: usize, is_set: bool) {
        let word = &mut self.words[y * runs_per_row(self.size) + x / RUN_PX];
        *word = *word & !(1 << (x % RUN_PX)) | u64::from(is_set) << (x % RUN_PX);
    }

    pub(super) fn clear(&mut self, columns: Range<usize>, y: usize) {
        let row = &mut self.words[y * runs_per_row(self.size)..];
        for (run, word) in
            row[..columns.end.div_ceil(RUN_PX)].iter_mut().enumerate().skip(columns.start / RUN_PX)
        {
            let from = |x: usize| u64::MAX.unbounded_shl(x.saturating_sub(run * RUN_PX) as u32);
            *word &= !from(columns.start) | from(columns.end);
        }
    }

    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The index in row order of the first pixel of word `run`.
    pub(super) fn start_of(&self, run: usize) -> usize {
        let runs = runs_per_row(self.size);
        run / runs * self.size.width() + run % runs * RUN_PX
    }

    /// The pixels that are set, by their indexes in row order.
    pub fn indexes(&self) -> impl Iterator<Item = usize> {
        (self.words.iter().enumerate()).filter(|(_, word)| **word != 0).flat_map(|(run, &word)| {
            let start = self.start_of(run);
            ones(word).map(move |x| start + x)
        })
    }

    /// `combine(ours, theirs)`, a word at a time.
    pub(super) fn with(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self::from_words(
            self.size,
            self.words.iter().zip(&other.words).map(|(&a, &b)| combine(a, b)).collect(),
        )
    }

    pub(super) fn inverse(&self) -> Self {
        Self::from_words(self.size, self.words.iter().map(|word| !word).collect())
    }

    /// Grown in a square by `reach` pixels, which is less than a run.
    pub(super) fn grown(&self, reach: usize) -> Self {
        let runs = runs_per_row(self.size);
        let mut wide = self.words.clone();
        for (from, to) in self.words.chunks_exact(runs).zip(wide.chunks_exact_mut(runs)) {
            for (run, &word) in from.iter().enumerate().filter(|(_, word)| **word != 0) {
                for px in 1..=reach {
                    to[run] |= word << px | word >> px;
                    if run > 0 {
                        to[run - 1] |= word << (RUN_PX - px);
                    }
                    if run + 1 < runs {
                        to[run + 1] |= word >> (RUN_PX - px);
                    }
                }
            }
        }
        let mut grown = wide.clone();
        for shift in (1..=reach.min(self.size.height() - 1)).map(|rows| rows * runs) {
            grown.iter_mut().zip(&wide[shift..]).for_each(|(to, from)| *to |= from);
            grown[shift..].iter_mut().zip(&wide).for_each(|(to, from)| *to |= from);
        }
        Self::from_words(self.size, grown)
    }
}
