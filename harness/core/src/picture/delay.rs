//! Delays as APNG holds them: a fraction of a second, with 16 bits above and below.

use std::time::Duration;

const NANOS_PER_SECOND: u64 = 1_000_000_000;
/// Stands for a frame that has no timing. To any other reader it is a delay of 0.
const UNTIMED: (u16, u16) = (0, u16::MAX);

pub(super) fn from_fraction(fraction: (u16, u16)) -> Option<Duration> {
    (fraction != UNTIMED).then(|| duration(fraction))
}

fn duration((numerator, denominator): (u16, u16)) -> Duration {
    // The APNG specification reads a denominator of 0 as 100.
    let denominator = if denominator == 0 { 100 } else { u64::from(denominator) };
    Duration::from_nanos((u64::from(numerator) * NANOS_PER_SECOND + denominator / 2) / denominator)
}

/// The nearest fraction, in its lowest terms.
pub(super) fn to_fraction(delay: Option<Duration>) -> (u16, u16) {
    let Some(delay) = delay else { return UNTIMED };
    let delay = delay.min(Duration::from_secs(u16::MAX.into()));
    let mut best = (Duration::MAX, (0, 1));
    for denominator in 1..=u16::MAX {
        let numerator =
            (delay.as_nanos() as u64 * u64::from(denominator) + NANOS_PER_SECOND / 2) / NANOS_PER_SECOND;
        let Ok(numerator) = u16::try_from(numerator) else { break };
        let error = duration((numerator, denominator)).abs_diff(delay);
        if error < best.0 {
            best = (error, (numerator, denominator));
        }
        if error.is_zero() {
            break;
        }
    }
    best.1
}

/// What `delay` becomes in a golden. Whole milliseconds up to a minute stay as they are.
pub(super) fn storable(delay: Duration) -> Duration {
    duration(to_fraction(Some(delay)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_delays_are_exact() {
        for delay in (0..2_000).chain([59_999, 655_350]).map(Duration::from_millis) {
            assert_eq!(from_fraction(to_fraction(Some(delay))), Some(delay));
        }
        assert_eq!(to_fraction(Some(Duration::from_secs(1) / 30)), (1, 30));
        assert_eq!(from_fraction(to_fraction(None)), None);
        assert_eq!(from_fraction((7, 0)), Some(Duration::from_millis(70)));
    }

    #[test]
    fn any_other_delay_moves_once_and_by_little() {
        for delay in [1, 16_667, 33_333, 1_000_001, 70_000_001].map(Duration::from_micros) {
            let stored = storable(delay);
            assert!(stored.abs_diff(delay) <= Duration::from_micros(8), "{delay:?} became {stored:?}");
            assert_eq!(storable(stored), stored);
        }
        assert_eq!(storable(Duration::MAX), Duration::from_secs(65_535));
    }
}
