//! Two frames in, a verdict with its reasons out. Nothing here reads a file or prints.

pub mod comparison;
mod defects;
pub mod explain;
mod finding;
mod flips;
mod hints;
mod neighbourhood;
mod rules;
mod views;

pub use self::finding::{Defect, Failure, Hint};
pub use self::hints::hints;
use crate::frame::{Depth, Frame, Size};
use crate::measure::{Figures, Planes};
use crate::settings::{Gate, Settings};

/// A gate's view of two frames of one size.
pub struct Judgement {
    /// The pixels that the figures were taken from.
    pub planes: Planes,
    pub figures: Figures,
    /// Empty when the frames pass.
    pub failures: Vec<Failure>,
    /// The worst defects, worst first.
    pub defects: Vec<Defect>,
    /// How many there are, listed or not.
    pub defect_count: usize,
}

/// Why two frames could not be judged.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Unjudged {
    /// A difference, where the others are trouble.
    #[error("the frame is {frame} where {reference} was expected")]
    Sizes { reference: Size, frame: Size },
    #[error("the mask is {mask}, but the frames are {frames}")]
    MaskSize { mask: Size, frames: Size },
    #[error("every pixel is ignored, so nothing was compared")]
    NothingSeen,
}

#[derive(Clone, Copy, PartialEq)]
enum Want {
    Verdict,
    Reasons,
}

impl Judgement {
    pub fn passes(&self) -> bool {
        self.failures.is_empty()
    }

    /// Orders judgements from better to worse.
    pub fn badness(&self) -> impl PartialOrd + Copy + use<> {
        let Figures { field, edge, differing_pixels } = self.figures;
        (!self.passes(), field.p99.unwrap_or(0.0) + edge.mean.unwrap_or(0.0), differing_pixels)
    }

    fn of_opaque(reference: &Frame, frame: &Frame, settings: &Settings, depth: Depth, want: Want) -> Self {
        let planes = Planes::new(reference, frame, settings);
        let figures = Figures::of(&planes);
        let mut failures = rules::failures(&figures, settings);
        let is_settled = figures.differing_pixels == 0 || (want == Want::Verdict && !failures.is_empty());
        let search = if settings.gate == Gate::Perceptual && !is_settled {
            defects::search(&planes, [reference.pixels(), frame.pixels()], settings, depth)
        } else {
            defects::Search::default()
        };
        failures.extend(search.failures);
        Self { planes, figures, failures, defects: search.defects, defect_count: search.count }
    }
}

/// Judges `frame` against `reference`. Swapping them changes no figure and no verdict.
pub fn judge(reference: &Frame, frame: &Frame, settings: &Settings) -> Result<Judgement, Unjudged> {
    judge_for(Want::Reasons, reference, frame, settings)
}

/// Whether [`judge`] would pass the frames. It stops at the first rule that they break.
pub fn passes(reference: &Frame, frame: &Frame, settings: &Settings) -> bool {
    judge_for(Want::Verdict, reference, frame, settings).is_ok_and(|judgement| judgement.passes())
}

fn judge_for(
    want: Want,
    reference: &Frame,
    frame: &Frame,
    settings: &Settings,
) -> Result<Judgement, Unjudged> {
    let size = reference.size();
    if size != frame.size() {
        return Err(Unjudged::Sizes { reference: size, frame: frame.size() });
    }
    if let Some(mask) = settings.mask.as_ref().filter(|mask| mask.size != size) {
        return Err(Unjudged::MaskSize { mask: mask.size, frames: size });
    }
    let depth = std::cmp::min_by_key(reference.depth(), frame.depth(), |depth| depth.bits_per_pixel());
    let backdrops = views::backdrops([reference, frame]);
    views::readings([reference, frame], settings)
        .filter_map(|[reference, frame]| {
            backdrops
                .iter()
                .map(|&behind| {
                    Judgement::of_opaque(&reference.over(behind), &frame.over(behind), settings, depth, want)
                })
                .reduce(|worst, next| if next.badness() > worst.badness() { next } else { worst })
        })
        .reduce(|best, next| if next.badness() < best.badness() { next } else { best })
        .filter(|judgement| judgement.figures.counted_pixels() > 0)
        .ok_or(Unjudged::NothingSeen)
}
