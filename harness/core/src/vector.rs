//! The vector instructions of this processor, found at run time. No result depends on them.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, u32x4};

static CHOSEN: LazyLock<Level> = LazyLock::new(|| {
    let widest = Level::new();
    #[cfg(target_arch = "x86_64")]
    if std::env::var_os("FRAMEGATE_VECTORS").is_some_and(|name| name == "avx2") {
        return widest.as_avx2().map_or(widest, Level::Avx2);
    }
    widest
});

/// The widest that there are, unless a benchmark asks for no more than AVX2.
#[inline]
pub fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = tests::FORCED.get() {
        return level;
    }
    *CHOSEN
}

/// The columns of four rows of words.
#[inline(always)]
#[expect(clippy::inline_always, reason = "vector code takes its instruction set from its caller")]
pub fn transposed<S: Simd>([a, b, c, d]: [u32x4<S>; 4]) -> [u32x4<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (a.interleave(c), b.interleave(d));
    let ((first, second), (third, fourth)) = (ac_low.interleave(bd_low), ac_high.interleave(bd_high));
    [first, second, third, fourth]
}

#[cfg(test)]
pub mod tests {
    use std::cell::Cell;

    use super::*;

    thread_local! {
        pub(super) static FORCED: Cell<Option<Level>> = const { Cell::new(None) };
    }

    /// Runs `test` with each instruction set that this processor has.
    pub fn at_every_level(mut test: impl FnMut()) {
        let widest = Level::new();
        #[cfg(target_arch = "x86_64")]
        let narrower = [
            widest.as_sse2().map(Level::Sse2),
            widest.as_sse4_2().map(Level::Sse4_2),
            widest.as_avx512().and(widest.as_avx2()).map(Level::Avx2),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let narrower = [None];
        for level in narrower.into_iter().flatten().chain([widest]) {
            FORCED.set(Some(level));
            test();
        }
        FORCED.set(None);
    }

    /// Every 64-bit Arm processor has NEON. Without it the other tests would pass on scalar code.
    #[cfg(target_arch = "aarch64")]
    #[test]
    fn neon_is_chosen_and_tested() {
        let is_neon = || assert!(level().as_neon().is_some(), "{:?}", level());
        is_neon();
        at_every_level(is_neon);
        println!("vector instructions: {:?}", level());
    }
}
