//! Cuts a row into spans, so that each can be drawn with only the terms that it needs.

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
    pub iris: Runs<DiscZone, 5>,
    pub catchlights: Runs<DiscZone, 5>,
    pub pupil: Runs<DiscZone, 5>,
}

impl Zones {
    /// The span that starts at `x`, and its end. Parts are asked from the top down, until one hides the rest.
    #[inline]
    pub(super) fn span_at(&mut self, x: usize) -> (Span, usize) {
        let (upper, end) = self.upper.at(x);
        match upper {
            LidZone::Fur | LidZone::Roll => return (Span::UpperLid { roll: upper == LidZone::Roll }, end),
            LidZone::Edge => return (Span::LidEdge, end),
            LidZone::Shadow | LidZone::Clear => {}
        }
        let shadow = upper == LidZone::Shadow;

        let (lower, lower_end) = self.lower.at(x);
        let end = end.min(lower_end);
        match lower {
            LidZone::Fur | LidZone::Roll => {
                return (Span::LowerLid { roll: lower == LidZone::Roll, shadow }, end);
            }
            LidZone::Edge => return (Span::LidEdge, end),
            LidZone::Shadow | LidZone::Clear => {}
        }
        let shadows = Shadows { upper: shadow, lower: lower == LidZone::Shadow };

        let (iris, iris_end) = self.iris.at(x);
        let end = end.min(iris_end);
        match iris {
            DiscZone::Outside => return (Span::White(shadows), end),
            DiscZone::Edge => return (Span::WhiteEdge(shadows), end),
            DiscZone::Inside => {}
        }

        let (light, light_end) = self.catchlights.at(x);
        let end = end.min(light_end);
        match light {
            DiscZone::Inside => return (Span::White(shadows), end),
            DiscZone::Edge => return (Span::WhiteEdge(shadows), end),
            DiscZone::Outside => {}
        }

        let (pupil, pupil_end) = self.pupil.at(x);
        let span = match pupil {
            DiscZone::Inside => Span::Pupil,
            DiscZone::Edge => Span::PupilEdge(shadows),
            DiscZone::Outside => Span::Iris(shadows),
        };
        (span, end.min(pupil_end))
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
