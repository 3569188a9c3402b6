//! How much of the glass `ignore` and `mask` leave to compare.

use framegate_core::frame::Size;
use framegate_core::measure::seen_pixels;
use framegate_core::settings::{Limit, Settings};

/// Under these shares, a run warns and an audit fails.
pub(crate) const WARNED: f64 = 0.5;
pub(crate) const AUDITED: f64 = 0.05;

/// From 0 to 1. A mask must have this size.
pub(crate) fn compared(size: Size, settings: &Settings) -> f64 {
    if settings.ignore.is_empty() && settings.mask.is_none() {
        return 1.0;
    }
    let glass = Settings { glass: settings.glass, ..Settings::default() };
    seen_pixels(size, settings).count() as f64 / seen_pixels(size, &glass).count() as f64
}

/// What to say of a `share` under `least`, unless the suite says that it is meant.
pub(crate) fn complaint(share: f64, least: f64, settings: &Settings) -> Option<String> {
    // In thousandths, as the message gives it, so that the advice always works.
    let ignored = ((1.0 - share) * 1e3 - 1e-6).ceil() / 1e3;
    let is_meant = settings.limit(Limit::IGNORED_SHARE).is_some_and(|meant| meant + 1e-9 >= 1.0 - share);
    (share < least && !is_meant).then(|| {
        let (percent, key) = (percent(share), Limit::IGNORED_SHARE.key);
        format!("`mask` and `ignore` leave {percent} of the glass to compare; if that is meant, set `{key} = {ignored}`")
    })
}

/// Rounded down, so that only the whole glass reads as 100%.
pub(crate) fn percent(share: f64) -> String {
    format!("{}%", (share * 1e3 + 1e-6).floor() / 10.0)
}
