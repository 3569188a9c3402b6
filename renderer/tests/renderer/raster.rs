//! The rasteriser, against pictures and against geometry in floats.

use framegate_renderer::draw::Window;
use framegate_renderer::draw::raster::{Point, Polygon, ellipse};
use framegate_renderer::math::Real;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const SCREEN: Window = Window::screen(24, 16);

fn point((x, y): (f64, f64)) -> Point {
    Point::new(Real::from_num(x), Real::from_num(y))
}

fn polygon(contours: &[&[(f64, f64)]]) -> Polygon<16> {
    let mut polygon = Polygon::default();
    for contour in contours {
        polygon.add(&contour.iter().copied().map(point).collect::<Vec<_>>()).unwrap();
    }
    polygon
}

/// The window's pixels. Panics on overdraw, and on a run that is empty or strays.
fn levels<const N: usize>(polygon: &Polygon<N>, window: Window, smooth: bool) -> Vec<u8> {
    let mut pixels = vec![0; window.area()];
    let mut paint = |y: i32, columns: std::ops::Range<i32>, level| {
        assert!(!columns.is_empty() && level > 0 && polygon.rows().contains(&y));
        for x in columns {
            assert!(window.columns().contains(&(x as usize)) && window.rows().contains(&(y as usize)));
            let index = (y - i32::from(window.y)) * i32::from(window.width) + x - i32::from(window.x);
            assert_eq!(std::mem::replace(&mut pixels[index as usize], level), 0, "overdraw at {x}, {y}");
        }
    };
    if smooth {
        polygon.coverage(window, paint);
    } else {
        polygon.spans(window, |y, columns| paint(y, columns, 255));
    }
    pixels
}

fn assert_art(polygon: &Polygon<16>, art: &[&str]) {
    let pixels = levels(polygon, Window::screen(art[0].len() as u16, art.len() as u16), false);
    let text = |row: &[u8]| row.iter().map(|&level| if level > 0 { '#' } else { '.' }).collect::<String>();
    assert_eq!(pixels.chunks(art[0].len()).map(text).collect::<Vec<_>>(), art);
}

fn contains(contour: &[(f64, f64)], x: f64, y: f64) -> bool {
    let sides = contour.iter().zip(contour.iter().cycle().skip(1));
    let crossed = sides.filter(|(a, b)| (a.1 <= y) != (b.1 <= y));
    crossed.filter(|(a, b)| a.0 + (y - a.1) * (b.0 - a.0) / (b.1 - a.1) <= x).count() % 2 == 1
}

#[test]
fn a_centre_on_a_left_or_top_side_is_inside() {
    let square = polygon(&[&[(0.5, 0.5), (2.5, 0.5), (2.5, 2.5), (0.5, 2.5)]]);
    assert_art(&square, &["##.", "##.", "..."]);
}

#[test]
fn a_contour_inside_another_is_a_hole() {
    let square = |low, high| [(low, low), (high, low), (high, high), (low, high)];
    let ring = polygon(&[&square(0.0, 4.0), &square(1.0, 3.0)]);
    assert_art(&ring, &["####.", "#..#.", "#..#.", "####."]);
    assert_eq!(levels(&ring, SCREEN, true), levels(&ring, SCREEN, false));
}

#[test]
fn a_contour_that_does_not_fit_changes_nothing() {
    let mut full = polygon(&[&[(0.0, 0.0), (4.0, 0.0), (0.0, 2.0)]]);
    let error = full.add(&ellipse::<15>(point((2.0, 2.0)), point((2.0, 2.0)))).unwrap_err();
    assert_eq!(error.to_string(), "the polygon has room for only 16 edges");
    assert_art(&full, &["###.", "#..."]);
}

#[test]
fn a_wide_ellipse_covers_its_area() {
    let wide = Polygon::from(ellipse::<64>(point((300.3, 20.6)), point((290.0, 18.0))));
    let sum: f64 = levels(&wide, Window::screen(600, 40), true).into_iter().map(f64::from).sum();
    let area = 32.0 * (std::f64::consts::TAU / 64.0).sin() * 290.0 * 18.0;
    assert!((sum / 255.0 - area).abs() < 2.0, "{sum} against {area}");
}

fn near_the_screen() -> impl Strategy<Value = (f64, f64)> {
    (-2000..8000, -2000..6000).prop_map(|(x, y)| (f64::from(x) / 256.0, f64::from(y) / 256.0))
}

fn anywhere() -> impl Strategy<Value = Point> {
    let real =
        || prop_oneof![any::<i32>(), Just(i32::MIN), Just(i32::MAX), 0..1 << 20].prop_map(Real::from_bits);
    (real(), real()).prop_map(|(x, y)| Point::new(x, y))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn spans_hold_the_centres_that_are_inside(contour in prop::collection::vec(near_the_screen(), 0..16)) {
        for (index, level) in levels(&polygon(&[&contour]), SCREEN, false).into_iter().enumerate() {
            let (x, y) = ((index % 24) as f64 + 0.5, (index / 24) as f64 + 0.5);
            let within_a_subpixel = [-0.004, 0.0, 0.004].map(|nudge| contains(&contour, x + nudge, y));
            prop_assert!(within_a_subpixel.contains(&(level > 0)), "{x}, {y}");
        }
    }

    #[test]
    fn coverage_is_the_area_inside(triangle in prop::array::uniform3(near_the_screen())) {
        for (index, level) in levels(&polygon(&[&triangle]), SCREEN, true).into_iter().enumerate() {
            let at = |pixel: usize, part: i32| pixel as f64 + (f64::from(part) + 0.5) / 16.0;
            let samples = (0..256).filter(|n| contains(&triangle, at(index % 24, n % 16), at(index / 24, n / 16)));
            prop_assert!(samples.count().abs_diff(level.into()) <= 16, "pixel {index} is {level}");
        }
    }

    #[test]
    fn any_polygon_is_the_same_in_any_window(
        contour in prop::array::uniform7(anywhere()), x in 0..24_u16, y in 0..16_u16, smooth: bool,
    ) {
        let polygon = Polygon::from(contour);
        let whole = levels(&polygon, SCREEN, smooth);
        let part = levels(&polygon, Window { x, y, width: 24 - x, height: 16 - y }, smooth);
        let expected = whole.chunks(24).skip(y.into()).flat_map(|row| &row[x.into()..]);
        prop_assert!(part.iter().eq(expected));
        levels(&polygon, Window { x: u16::MAX, y: 32_760, width: 300, height: 16 }, smooth);
        levels(&polygon, Window { x: 32_700, y: u16::MAX, width: 300, height: 2 }, smooth);
    }
}
