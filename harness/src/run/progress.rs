//! Work across threads, with a bar once it has taken long enough to need one.

use std::sync::Once;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rayon::prelude::*;

const PATIENCE: Duration = Duration::from_millis(400);

/// Maps `items` in parallel and keeps their order. The bar is drawn only on a terminal.
pub(crate) fn map_with_progress<T: Sync, R: Send>(
    doing: &'static str,
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let style = ProgressStyle::with_template("{msg} [{bar:32}] {pos}/{len}, {eta} left")
        .map_or_else(|_| ProgressStyle::default_bar(), |style| style.progress_chars("=> "));
    let bar = ProgressBar::with_draw_target(Some(items.len() as u64), ProgressDrawTarget::hidden())
        .with_style(style)
        .with_message(doing);
    let (started, shown) = (Instant::now(), Once::new());
    let step = |item| {
        let result = work(item);
        if started.elapsed() > PATIENCE {
            shown.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        bar.inc(1);
        result
    };
    // One at a time: an animation is hundreds of times the work of the still beside it.
    let results = items.par_iter().with_max_len(1).map(step).collect();
    bar.finish_and_clear();
    results
}
