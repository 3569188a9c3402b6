//! The gate is for the renderer, not the screen.

use super::*;

const SIDE: usize = 64;

/// A disc with a soft rim on a gradient. The fault is a small square of the wrong colour.
fn scene(has_fault: bool) -> Vec<[u8; 3]> {
    let pixel = |index: usize| {
        let (x, y) = ((index % SIDE) as f32, (index / SIDE) as f32);
        if has_fault && (4.0..8.0).contains(&x) && (4.0..8.0).contains(&y) {
            return [250, 240, 120];
        }
        let cover = (18.0 - (x - 36.0).hypot(y - 36.0)).clamp(0.0, 1.0);
        [(7.0 + x, 240.0), (15.0 + y, 200.0 - x), (70.0 - y, 95.0)]
            .map(|(back, disc)| (back + (disc - back) * cover) as u8)
    };
    (0..SIDE * SIDE).map(pixel).collect()
}

fn narrow(value: u8, bits: u32, rounds: bool) -> u16 {
    let rounded = (f32::from(value) * ((1 << bits) - 1) as f32 / 255.0).round();
    if rounds { rounded as u16 } else { u16::from(value) >> (8 - bits) }
}

/// The pixels in each kind of shallow file, with the flags that it needs.
fn dumps(pixels: &[[u8; 3]], rounds: bool) -> Vec<(Vec<u8>, &'static str)> {
    let words = |[red, green, blue]: [u32; 3]| {
        pixels.iter().map(move |&[r, g, b]| {
            (narrow(r, red, rounds) << green | narrow(g, green, rounds)) << blue | narrow(b, blue, rounds)
        })
    };
    // With the weights that LVGL uses.
    let luma =
        |&[r, g, b]: &[u8; 3]| ((77 * u16::from(r) + 151 * u16::from(g) + 28 * u16::from(b)) >> 8) as u8;
    let greys = |bits| pixels.iter().map(|pixel| narrow(luma(pixel), bits, rounds) as u8).collect::<Vec<_>>();
    let packed = |bits: u32| {
        let pack = |codes: &[u8]| codes.iter().fold(0, |byte, code| byte << bits | code);
        greys(bits).chunks(8 / bits as usize).map(pack).collect::<Vec<u8>>()
    };
    let rgb565: Vec<u8> = words([5, 6, 5]).flat_map(u16::to_le_bytes).collect();
    let shifted = |word: u16| [word >> 11 << 3, word >> 5 << 2, word << 3].map(|value| value as u8);
    vec![
        (lvgl(0x12, 0, [64, 64, 128], &rgb565), ""),
        (bmp16(64, -64, 3, &[0xf800, 0x07e0, 0x001f], &rgb565), ""),
        (rgb565, "--size 64x64 --pixels rgb565le"),
        (rgb(64, &words([5, 6, 5]).map(shifted).collect::<Vec<_>>()), "--depth rgb565"),
        (words([3, 3, 2]).map(|word| word as u8).collect(), "--size 64x64 --pixels rgb332"),
        (greys(8), "--size 64x64 --pixels gray8"),
        (packed(4), "--size 64x64 --pixels gray4-msb"),
        (packed(1), "--size 64x64 --pixels mono-msb"),
        ([b"P4 64 64\n".to_vec(), packed(1)].concat(), "--invert --depth mono"),
    ]
}

#[test]
fn a_shallow_dump_passes_against_its_24_bit_golden_unless_it_has_a_fault() {
    let golden = rgb(64, &scene(false));
    for (has_fault, rounds) in [(false, false), (false, true), (true, false), (true, true)] {
        for (dump, flags) in dumps(&scene(has_fault), rounds) {
            for gate in ["perceptual", "exact"] {
                assert_status(has_fault.into(), &golden, &dump, &format!("{flags} --gate {gate}"));
            }
        }
    }
}

#[test]
fn a_blank_dump_fails_a_golden_whose_picture_narrows_to_one_level() {
    let stripes = |ink, ground| {
        rgb(64, &(0..SIDE * SIDE).map(|i| if i % 16 < 2 { ink } else { ground }).collect::<Vec<_>>())
    };
    let mut nearly_blank = vec![60; SIDE * SIDE];
    nearly_blank[99] = 61;
    for (ink, ground, dump, format) in [
        ([220, 0, 0], [0, 0, 80], vec![0; 512], "mono-msb"),
        ([255; 3], [255, 200, 0], vec![255; 512], "mono-msb"),
        ([44; 3], [0; 3], vec![0; 1024], "gray2-msb"),
        ([200, 0, 0], [0, 102, 0], nearly_blank, "gray8"),
    ] {
        for gate in ["perceptual", "exact"] {
            let flags = format!("--size 64x64 --pixels {format} --gate {gate}");
            assert_status(1, &stripes(ink, ground), &dump, &flags);
            assert_status(0, &stripes(ground, ground), &vec![dump[0]; dump.len()], &flags);
        }
    }
}

#[test]
fn two_greys_either_side_of_the_threshold_are_not_a_one_bit_screen() {
    let stripes = |ink, ground| {
        rgb(64, &(0..SIDE * SIDE).map(|i| [if i % 16 < 2 { ink } else { ground }; 3]).collect::<Vec<_>>())
    };
    let output = assert_status(1, &stripes(255, 0), &stripes(135, 120), "--depth mono");
    assert!(output.contains("colours that mono cannot hold"), "{output}");
}

#[test]
fn a_png_that_lost_its_colour_is_not_taken_for_a_grey_screen() {
    let greys = &dumps(&scene(false), true)[5].0;
    let file = png_with([64, 64], (ColorType::Grayscale, BitDepth::Eight), greys, &[]);
    assert_status(1, &rgb(64, &scene(false)), &file, "");
    assert_status(0, &rgb(64, &scene(false)), &file, "--depth gray8");
}

#[test]
fn a_depth_that_the_frame_does_not_have_forgives_nothing() {
    let swapped: Vec<_> = scene(false).into_iter().map(|[r, g, b]| [r, g, b / 2]).collect();
    let output = assert_status(1, &rgb(64, &scene(false)), &rgb(64, &swapped), "--depth mono");
    assert!(output.contains("colours that mono cannot hold"), "{output}");
}
