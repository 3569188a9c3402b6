//! The round eye, by each of its three engines.

use framegate_art::eye::Reference;
use framegate_core::frame::Frame;
use framegate_core::picture::Picture;
use framegate_renderer::eye::{self, CASES, Expression, Eye, SCREEN, STRIP_ROWS, Side};
use framegate_renderer::math::Real;

use super::{Motion, in_strips, size_of_screen};
use crate::project::origin::{Cases, Origin};

type Engine = fn(Side, &Expression) -> Frame;

pub(super) fn fixed_point(side: Side, expression: &Expression) -> Frame {
    let eye = Eye::new(side, expression);
    in_strips(SCREEN, STRIP_ROWS, |strip| eye.draw(strip))
}

pub(super) fn float(side: Side, expression: &Expression) -> Frame {
    in_strips(SCREEN, STRIP_ROWS, |strip| eye::float::draw(side, expression, strip))
}

pub(super) fn reference(side: Side, expression: &Expression) -> Frame {
    Frame::new(size_of_screen(SCREEN), Reference::default().draw(&expression.numbers(side).into()))
}

pub(super) fn cases(engine: Engine) -> Cases {
    let origin =
        |case: &'static eye::Case| Origin::drawn(move || Picture::still(engine(case.side, &case.expression)));
    CASES.iter().map(|case| (case.name.to_owned(), origin(case))).collect()
}

/// The left eye holds each of its cases, then blends into the next.
pub(super) fn tour(engine: Engine) -> Motion {
    const HOLD_MS: u32 = 480;
    const BLEND_MS: u32 = 160;
    const STOP_MS: u32 = HOLD_MS + BLEND_MS;
    let stops: Vec<_> = CASES.iter().filter(|case| case.side == Side::Left).collect();
    let poses =
        (0..).zip(stops.clone()).map(|(stop, case)| (case.name.trim_end_matches("-left"), stop * STOP_MS));
    let motion = Motion::new(stops.len() as u32 * STOP_MS, 40, move |at_ms| {
        let [from, to] =
            [0, 1].map(|ahead| stops[(at_ms / STOP_MS + ahead) as usize % stops.len()].expression);
        let amount = Real::from_num((at_ms % STOP_MS).saturating_sub(HOLD_MS)) / BLEND_MS as i32;
        engine(Side::Left, &from.blend(&to, amount))
    });
    motion.with_poses(poses)
}
