//! The rules that look at a pair's figures.

use super::Failure;
use crate::measure::Figures;
use crate::settings::{Gate, Limit, Settings};

pub(super) fn failures(figures: &Figures, settings: &Settings) -> Vec<Failure> {
    let differing = figures.differing_pixels;
    let any_difference = |rule, context: &str| {
        let pixels = if differing == 1 { "pixel differs" } else { "pixels differ" };
        let message = format!("{differing} {pixels}{context}");
        (differing > 0).then(|| Failure::over_limit(rule, differing as f64, 0.0, message))
    };
    if settings.gate == Gate::Exact {
        return any_difference("exact", "").into_iter().collect();
    }
    let over = |limit: Limit, what: &str, figure: Option<f64>| {
        let (figure, most) = (figure?, settings.limit(limit)?);
        let message = || format!("{what} is ΔE {}, over {} = {most}", above(figure, most), limit.key);
        (figure > most).then(|| Failure::over_limit(limit.key, figure, most, message()))
    };
    let field = match figures.field.p99 {
        None => any_difference("empty-field", ", and there is no field to measure"),
        p99 => over(Limit::FIELD_P99, "field p99", p99),
    };
    let edge_mean = over(Limit::EDGE_MEAN, "edge mean", figures.edge.mean);
    let edge_max = over(Limit::EDGE_MAX, "edge max", figures.edge.max);
    [field, edge_mean, edge_max].into_iter().flatten().collect()
}

/// `figure` with as many decimals as it takes to show that it is above `limit`.
pub(super) fn above(figure: f64, limit: f64) -> String {
    (2..17)
        .map(|decimals| format!("{figure:.decimals$}"))
        .find(|text| text.parse::<f64>().is_ok_and(|shown| shown > limit))
        .unwrap_or_else(|| figure.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_never_reads_as_equal_to_the_limit_it_broke() {
        assert_eq!(above(5.934, 3.0), "5.93");
        assert_eq!(above(3.0004, 3.0), "3.0004");
    }
}
