//! Drawing with embedded-graphics into strips, and strips into its targets.

use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_6X10};
use embedded_graphics::pixelcolor::{BinaryColor, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle, Rectangle};
use embedded_graphics::text::Text;
use framegate_renderer::characters::portrait::{Person, Portrait};
use framegate_renderer::draw::{Pages, Pixel as _, Rgb565Be, Sprite, Strip, Window};

/// Text and a disc, each of which runs off a 64×64 screen.
fn overlay<T: DrawTarget>(target: &mut T, [ink, fill]: [T::Color; 2]) {
    assert!(
        Circle::new(Point::new(-9, 30), 45).into_styled(PrimitiveStyle::with_fill(fill)).draw(target).is_ok()
    );
    assert!(
        Text::new("Hello, little\nscreen", Point::new(-2, 28), MonoTextStyle::new(&FONT_6X10, ink))
            .draw(target)
            .is_ok()
    );
}

/// The overlay on embedded-graphics' own target.
fn expected<C: PixelColor>(colours: [C; 2]) -> impl Fn(usize, usize) -> Option<C> {
    let mut display = MockDisplay::new();
    display.set_allow_overdraw(true);
    display.set_allow_out_of_bounds_drawing(true);
    overlay(&mut display, colours);
    move |x, y| display.get_pixel(Point::new(x as i32, y as i32))
}

fn assert_overlay_in_strips<P: Copy + PartialEq + std::fmt::Debug, C: PixelColor>(
    under: P,
    colours: [C; 2],
    pixel: impl Fn(C) -> P,
) where
    for<'a> Strip<'a, P>: DrawTarget<Color = C>,
{
    let expected = expected(colours);
    for window in (Window { x: 3, y: 5, width: 50, height: 59 }).strips(7) {
        let mut buffer = [under; 50 * 7];
        let mut strip = Strip::new(window, &mut buffer).unwrap();
        overlay(&mut strip, colours);
        let places = window.rows().flat_map(|y| window.columns().map(move |x| (x, y)));
        assert_eq!(
            strip.pixels(),
            places.map(|(x, y)| expected(x, y).map_or(under, &pixel)).collect::<Vec<_>>()
        );
    }
}

#[test]
fn text_and_shapes_cross_strips_and_leave_the_rest_alone() {
    let channels = |colour: Rgb888| [colour.r(), colour.g(), colour.b()];
    assert_overlay_in_strips([9; 3], [Rgb888::new(1, 2, 3), Rgb888::CSS_TEAL], channels);
    let rounded = |colour: Rgb565| Rgb565Be::from_rgb(channels(colour.into()));
    assert_overlay_in_strips(Rgb565Be::from_rgb([99; 3]), [Rgb565::new(1, 2, 3), Rgb565::RED], rounded);
}

#[test]
fn text_and_shapes_light_and_darken_pages() {
    let (colours, mut bytes) = ([BinaryColor::Off, BinaryColor::On], [[0; 64]; 8]);
    overlay(&mut Pages::new(&mut bytes), colours);
    let expected = expected(colours);
    for (x, y) in (0..64).flat_map(|y| (0..64).map(move |x| (x, y))) {
        assert_eq!(bytes[y / 8][x] >> (y % 8) & 1 == 1, expected(x, y) == Some(BinaryColor::On), "{x}, {y}");
    }
}

#[test]
fn whatever_is_far_outside_a_strip_is_dropped() {
    let mut buffer = [[0; 3]; 3];
    let mut strip = Strip::new(Window { x: 1, y: 1, width: 2, height: 1 }, &mut buffer).unwrap();
    assert_eq!(strip.bounding_box(), Rectangle::new(Point::new(1, 1), Size::new(2, 1)));
    let everything = Size::new_equal(u32::MAX);
    strip.fill_solid(&Rectangle::new(Point::new_equal(i32::MIN), everything), Rgb888::RED).unwrap();
    strip.fill_solid(&Rectangle::new(Point::new(2, 1), everything), Rgb888::BLUE).unwrap();
    strip.draw_iter([i32::MIN, 0, 3, i32::MAX].map(|x| Pixel(Point::new(x, 1), Rgb888::GREEN))).unwrap();
    assert_eq!(buffer, [[255, 0, 0], [0, 0, 255], [0; 3]]);
}

#[test]
fn a_sprite_draws_each_pixel_of_its_window_once() {
    let (person, mut portrait) = (Person::new("7"), Portrait::new());
    portrait.update(&person, &person.pose_at(0));
    let window = Window { x: 40, y: 50, width: 60, height: 55 };
    let (sprite, mut display) = (Sprite::new(&portrait, window), MockDisplay::<Rgb888>::new());
    sprite.draw(&mut display.translated(Point::new(-40, -50))).unwrap();
    assert_eq!(display.affected_area(), sprite.bounding_box().translate(Point::new(-40, -50)));

    let mut pixels = vec![[0; 3]; window.area()];
    portrait.draw(&mut Strip::new(window, &mut pixels).unwrap());
    let shown = display.affected_area().points().map(|point| display.get_pixel(point));
    assert!(shown.eq(pixels.iter().map(|&[r, g, b]| Some(Rgb888::new(r, g, b)))));
}
