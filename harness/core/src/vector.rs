//! The vector instructions of this processor, found at run time. No result depends on them.

use fearless_simd::Level;

/// The widest that there are.
#[inline]
pub fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = tests::FORCED.get() {
        return level;
    }
    Level::new()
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
}
