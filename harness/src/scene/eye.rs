//! The round eye, by each of its three engines.

use framegate_art::eye::Reference;
use framegate_renderer::eye::{self, CASES, Case, Eye, SCREEN, STRIP_ROWS};

use super::{in_strips, size_of_screen};
use crate::frame::Frame;
use crate::picture::Picture;
use crate::source::{Cases, Origin};

pub(super) fn fixed_point() -> Cases {
    cases(|case| {
        let eye = Eye::new(case.side, &case.expression);
        in_strips(SCREEN, STRIP_ROWS, |strip| eye.draw(strip))
    })
}

pub(super) fn float() -> Cases {
    cases(|case| in_strips(SCREEN, STRIP_ROWS, |strip| eye::float::draw(case.side, &case.expression, strip)))
}

pub(super) fn reference() -> Cases {
    cases(|case| {
        let pixels = Reference::default().draw(&case.expression.numbers(case.side).into());
        Frame::new(size_of_screen(SCREEN), pixels)
    })
}

fn cases(draw: fn(&Case) -> Frame) -> Cases {
    CASES
        .iter()
        .map(|case| (case.name.to_owned(), Origin::drawn(move || Picture::still(draw(case)))))
        .collect()
}
