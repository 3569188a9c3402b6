//! Which pixels are field, which are edge, and which count nowhere.

use super::lab::Lab;
use crate::geometry::Size;
use crate::settings::{Glass, Settings};

/// The height of a step in L\* above which it is an edge.
const EDGE_STEP: f32 = 5.0;
/// How far the edge mask is grown, in a square.
const EDGE_GROWTH_PX: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Region {
    /// Off the glass, or ignored by the suite.
    Unseen,
    Field,
    Edge,
}

/// The region of each pixel, given the Lab planes of both frames.
pub(super) fn classify(size: Size, planes: [&[Lab]; 2], settings: &Settings) -> Vec<Region> {
    let mut steps = vec![false; size.pixels()];
    for plane in planes {
        mark_steps(size, plane, &mut steps);
    }
    if !settings.ignore.is_empty() || settings.mask.is_some() {
        let kept = seen(size, &Settings { glass: Glass::Rect, ..settings.clone() });
        unmark_ignored_steps(size, planes, &kept, &mut steps);
    }
    let near_step = grow(size, &steps);
    let region = |(seen, near_step)| match (seen, near_step) {
        (false, _) => Region::Unseen,
        (true, false) => Region::Field,
        (true, true) => Region::Edge,
    };
    seen(size, settings).into_iter().zip(near_step).map(region).collect()
}

/// Whether each pixel is on the glass and not ignored.
pub(crate) fn seen(size: Size, settings: &Settings) -> Vec<bool> {
    let mut seen = vec![true; size.pixels()];
    if settings.glass == Glass::Round {
        for (y, row) in seen.chunks_exact_mut(size.width()).enumerate() {
            let outside = (0..size.width() / 2).take_while(|&x| !is_inside_ellipse(size, x, y)).count();
            row[..outside].fill(false);
            row[size.width() - outside..].fill(false);
        }
    }
    for row in settings.ignore.iter().flat_map(|rect| rect.rows_within(size)) {
        seen[row].fill(false);
    }
    if let Some(mask) = &settings.mask {
        seen.iter_mut().zip(&mask.ignored).for_each(|(seen, ignored)| *seen &= !ignored);
    }
    seen
}

fn is_inside_ellipse(size: Size, x: usize, y: usize) -> bool {
    let (width, height) = (size.width() as i64, size.height() as i64);
    let (across, down) = (2 * x as i64 + 1 - width, 2 * y as i64 + 1 - height);
    (across * height).pow(2) + (down * width).pow(2) <= (width * height).pow(2)
}

/// Marks the pixels where the Sobel magnitude of L\*, with the border replicated, shows a step.
fn mark_steps(size: Size, plane: &[Lab], steps: &mut [bool]) {
    let (width, last_row) = (size.width(), size.height() - 1);
    let row = |y: usize| &plane[y * width..][..width];
    // Sobel is separable: each column is first smoothed and differenced downwards.
    let (mut smooth, mut slope) = (vec![0.0; width + 2], vec![0.0; width + 2]);
    for (y, steps) in steps.chunks_exact_mut(width).enumerate() {
        let (above, here, below) = (row(y.saturating_sub(1)), row(y), row((y + 1).min(last_row)));
        for x in 0..width {
            smooth[x + 1] = above[x][0] + 2.0 * here[x][0] + below[x][0];
            slope[x + 1] = below[x][0] - above[x][0];
        }
        for padded in [&mut smooth, &mut slope] {
            padded[0] = padded[1];
            padded[width + 1] = padded[width];
        }
        for (step, (smooth, slope)) in steps.iter_mut().zip(smooth.windows(3).zip(slope.windows(3))) {
            let (across, down) = (smooth[2] - smooth[0], slope[0] + 2.0 * slope[1] + slope[2]);
            *step |= is_step(across, down);
        }
    }
}

/// Takes away the steps that owe anything to pixels that are not `kept`, which may hold any colour.
fn unmark_ignored_steps(size: Size, planes: [&[Lab]; 2], kept: &[bool], steps: &mut [bool]) {
    let (width, height) = (size.width(), size.height());
    let ignored: Vec<bool> = kept.iter().map(|kept| !kept).collect();
    for (index, _) in grow(size, &ignored).into_iter().enumerate().filter(|&(_, is_near)| is_near) {
        let (x, y) = (index % width, index / width);
        let has_step = |plane: &[Lab]| {
            let at = |dx: isize, dy: isize| {
                let near = y.saturating_add_signed(dy).min(height - 1) * width
                    + x.saturating_add_signed(dx).min(width - 1);
                plane[if kept[near] { near } else { index }][0]
            };
            let smooth = |dx| at(dx, -1) + 2.0 * at(dx, 0) + at(dx, 1);
            let slope = |dx| at(dx, 1) - at(dx, -1);
            is_step(smooth(1) - smooth(-1), slope(-1) + 2.0 * slope(0) + slope(1))
        };
        steps[index] = kept[index] && planes.into_iter().any(has_step);
    }
}

#[inline]
fn is_step(across: f32, down: f32) -> bool {
    across * across + down * down > (4.0 * EDGE_STEP).powi(2)
}

fn grow(size: Size, marks: &[bool]) -> Vec<bool> {
    fn spread(from: &[bool], to: &mut [bool], stride: usize) {
        for shift in (1..=EDGE_GROWTH_PX).map(|px| px * stride).filter(|&shift| shift < from.len()) {
            to.iter_mut().zip(&from[shift..]).for_each(|(to, from)| *to |= from);
            to[shift..].iter_mut().zip(from).for_each(|(to, from)| *to |= from);
        }
    }
    let mut wide = marks.to_vec();
    for (from, to) in marks.chunks_exact(size.width()).zip(wide.chunks_exact_mut(size.width())) {
        spread(from, to, 1);
    }
    let mut grown = wide.clone();
    spread(&wide, &mut grown, size.width());
    grown
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Rect;

    fn draw(size: &str, lightness: impl Fn(u32, u32) -> f32, settings: &Settings) -> Vec<String> {
        let size: Size = size.parse().unwrap();
        let plane: Vec<Lab> =
            (0..size.pixels()).map(|i| size.point(i)).map(|p| [lightness(p.x, p.y), 0.0, 0.0]).collect();
        let flat = vec![[0.0; 3]; size.pixels()];
        let regions = classify(size, [&flat, &plane], settings);
        assert_eq!(regions, classify(size, [&plane, &flat], settings));
        let symbol = |region: &Region| [' ', '.', '#'][*region as usize];
        regions.chunks(size.width()).map(|row| row.iter().map(symbol).collect()).collect()
    }

    #[test]
    fn a_step_above_five_is_an_edge_two_pixels_wide_and_grown_by_two() {
        let step = |height: f32| move |x, _| if x < 5 { 50.0 } else { 50.0 + height };
        assert_eq!(draw("10x1", step(5.1), &Settings::default()), ["..######.."]);
        assert_eq!(draw("10x1", step(4.9), &Settings::default()), [".........."]);
    }

    #[test]
    fn edges_grow_in_a_square_and_do_not_wrap() {
        let corner = |x, y| if (x, y) == (5, 0) { 100.0 } else { 0.0 };
        let expected = ["..####", "..####", "..####", "..####", "......"];
        assert_eq!(draw("6x5", corner, &Settings::default()), expected);
    }

    #[test]
    fn round_glass_and_ignored_boxes_count_nowhere() {
        let ignore = vec![Rect { x: 3, y: 1, width: 2, height: 1 }];
        let settings = Settings { glass: Glass::Round, ignore, ..Settings::default() };
        assert_eq!(draw("8x4", |_, _| 0.0, &settings), [" ...... ", "...  ...", "........", " ...... "]);
    }

    #[test]
    fn an_ignored_pixel_makes_no_edge_but_a_step_beside_it_does() {
        let settings =
            Settings { ignore: vec![Rect { x: 4, y: 0, width: 2, height: 1 }], ..Settings::default() };
        assert_eq!(draw("12x1", |x, _| if x == 5 { 100.0 } else { 0.0 }, &settings), ["....  ......"]);
        assert_eq!(draw("12x1", |x, _| if x == 6 { 100.0 } else { 0.0 }, &settings), ["....  ####.."]);
    }

    #[test]
    fn the_round_panel_has_its_known_area() {
        let settings = Settings { glass: Glass::Round, ..Settings::default() };
        let seen = seen(Size::new(360, 360).unwrap(), &settings);
        assert_eq!(seen.iter().filter(|&&seen| seen).count(), 101_780);
    }
}
