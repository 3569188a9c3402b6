//! Where a row has changed.

use core::ops::Range;

/// The shortest range outside which two rows of one length are equal.
pub(crate) fn differing<T: PartialEq>(old: &[T], new: &[T]) -> Range<usize> {
    let pairs = || old.iter().zip(new);
    let Some(first) = pairs().position(|(old, new)| old != new) else { return 0..0 };
    first..pairs().rposition(|(old, new)| old != new).unwrap_or(first) + 1
}
