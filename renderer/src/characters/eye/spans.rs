//! Cuts a row into spans, so that each can be drawn with only the terms that it needs.

use core::ops::Range;

use super::iris::DiscZone;
use super::lid::LidZone;
use super::runs::Runs;

/// What a span shows.
#[derive(Clone, Copy)]
pub(super) enum Span {
    UpperLid {
        roll: bool,
    },
    LowerLid {
        roll: bool,
        shadow: bool,
    },
    White(Shadows),
    Iris(Shadows),
    Pupil,
    /// Where the pupil meets the iris, and nothing else does.
    PupilEdge(Shadows),
    /// The edge of the iris or of a catchlight.
    WhiteEdge(Shadows),
    LidEdge,
}

/// Which lids' shadows fall on a span.
#[derive(Clone, Copy)]
pub(super) struct Shadows {
    pub upper: bool,
    pub lower: bool,
}

/// The zones of every part of the eye along one row.
pub(super) struct Zones {
    pub upper: Runs<LidZone, 9>,
    pub lower: Runs<LidZone, 9>,
    pub eyeball: EyeballZones,
}

pub(super) struct EyeballZones {
    pub iris: Runs<DiscZone, 5>,
    pub catchlights: Runs<DiscZone, 5>,
    pub pupil: Runs<DiscZone, 5>,
}

impl Zones {
    /// Visits the spans of some columns, from the left. Each part is cut only where those above it let it show.
    #[inline]
    pub(super) fn each_span(self, columns: Range<usize>, mut visit: impl FnMut(Span, Range<usize>)) {
        let Self { mut upper, mut lower, mut eyeball } = self;
        upper.each(columns, |zone, at| match zone {
            LidZone::Fur | LidZone::Roll => visit(Span::UpperLid { roll: zone == LidZone::Roll }, at),
            LidZone::Edge => visit(Span::LidEdge, at),
            LidZone::Shadow | LidZone::Clear => {
                let shadow = zone == LidZone::Shadow;
                lower.each(at, |zone, at| match zone {
                    LidZone::Fur | LidZone::Roll => {
                        visit(Span::LowerLid { roll: zone == LidZone::Roll, shadow }, at);
                    }
                    LidZone::Edge => visit(Span::LidEdge, at),
                    LidZone::Shadow | LidZone::Clear => {
                        let shadows = Shadows { upper: shadow, lower: zone == LidZone::Shadow };
                        eyeball.each_span(at, shadows, &mut visit);
                    }
                });
            }
        });
    }
}

impl EyeballZones {
    #[inline]
    fn each_span(
        &mut self,
        columns: Range<usize>,
        shadows: Shadows,
        visit: &mut impl FnMut(Span, Range<usize>),
    ) {
        let Self { iris, catchlights, pupil } = self;
        iris.each(columns, |zone, at| match zone {
            DiscZone::Outside => visit(Span::White(shadows), at),
            DiscZone::Edge => visit(Span::WhiteEdge(shadows), at),
            DiscZone::Inside => catchlights.each(at, |zone, at| match zone {
                DiscZone::Inside => visit(Span::White(shadows), at),
                DiscZone::Edge => visit(Span::WhiteEdge(shadows), at),
                DiscZone::Outside => pupil.each(at, |zone, at| match zone {
                    DiscZone::Inside => visit(Span::Pupil, at),
                    DiscZone::Edge => visit(Span::PupilEdge(shadows), at),
                    DiscZone::Outside => visit(Span::Iris(shadows), at),
                }),
            }),
        });
    }
}

impl Span {
    /// The bytes of the baked layers that each pixel reads: exact inside a part, and at most on an edge.
    pub(super) fn layer_bytes(self) -> usize {
        match self {
            Self::Pupil => 0,
            Self::White(_) => 1,
            Self::UpperLid { .. } | Self::LowerLid { .. } | Self::Iris(_) | Self::PupilEdge(_) => 2,
            Self::WhiteEdge(_) => 4,
            Self::LidEdge => 6,
        }
    }
}
