//! What a gate has to say of a frame that fails.

use serde::{Deserialize, Serialize};

use crate::frame::{Point, Rect, Rgb};

/// A rule that was broken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// The key of the limit, or the name of a rule that has none, such as `size`.
    pub rule: String,
    pub figure: Option<f64>,
    pub limit: Option<f64>,
    /// The same in words.
    pub message: String,
}

impl Failure {
    /// A rule with no figure.
    pub fn new(rule: &str, message: String) -> Self {
        Self { rule: rule.to_owned(), figure: None, limit: None, message }
    }

    pub fn over_limit(rule: &str, figure: f64, limit: f64, message: String) -> Self {
        Self { figure: Some(figure), limit: Some(limit), ..Self::new(rule, message) }
    }
}

/// A place where the frames differ by more than anti-aliasing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Defect {
    /// The rule that found it, as in [`Failure::rule`].
    pub rule: String,
    #[serde(rename = "box")]
    pub bounds: Rect,
    pub pixels: usize,
    pub worst: WorstPixel,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorstPixel {
    #[serde(flatten)]
    pub at: Point,
    pub de: f64,
    pub reference: Rgb,
    pub frame: Rgb,
}

/// A cause whose undoing makes the frames pass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    /// A fixed word for programs, such as `bytes-swapped`.
    pub cause: String,
    pub message: String,
}
