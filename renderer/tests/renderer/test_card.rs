//! The test cards for round and for one-bit panels.

use framegate_renderer::characters::test_card;
use framegate_renderer::draw::{Strip, Window};

const WHITE: [u8; 3] = [255; 3];

fn frame(screen: Window, draw: fn(Window, &mut Strip<'_, [u8; 3]>)) -> Vec<[u8; 3]> {
    let mut pixels = vec![[1, 2, 3]; screen.area()];
    draw(screen, &mut Strip::new(screen, &mut pixels).unwrap());
    pixels
}

#[test]
fn round_glass_shows_a_ring_at_its_edge_and_the_whole_card() {
    let round = frame(Window::screen(360, 360), test_card::draw_round);
    let at = |(x, y): (usize, usize)| round[y * 360 + x];
    assert_eq!([(0, 180), (359, 180), (180, 0), (180, 359)].map(at), [WHITE; 4]);
    assert_eq!([(0, 0), (2, 180), (180, 357)].map(at), [[0; 3]; 3]);
    let inside = (60..300).flat_map(|y| (60..300).map(move |x| (x, y))).map(at);
    assert!(inside.eq(frame(Window::screen(240, 240), test_card::draw)));
}

#[test]
fn no_screen_is_too_small_for_the_round_card() {
    for (width, height) in (0..9).flat_map(|width| (0..9).map(move |height| (width, height))) {
        assert!(!frame(Window::screen(width, height), test_card::draw_round).contains(&[1, 2, 3]));
    }
}

#[test]
fn the_one_bit_card_has_its_border_wedge_and_stripes() {
    let mut pages = [[0xFF; 128]; 8];
    test_card::draw_pages(&mut pages);
    let column = |x: usize| u64::from_le_bytes(pages.map(|page| page[x]));
    assert_eq!([0, 1, 127].map(column), [u64::MAX, 1 << 63 | 1, u64::MAX]);
    // From the bottom: the border, stripes in rows 60 to 48, the wedge in rows 11 to 3, and the border.
    assert_eq!(column(4), 0x9555_0000_0000_0FF9);
}
