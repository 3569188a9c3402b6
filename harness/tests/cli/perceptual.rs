//! The `perceptual` gate.

use serde_json::{Value, json};

use crate::common::{Sandbox, png};

pub(crate) type Rgb = [u8; 3];

pub(crate) const WIDTH: u32 = 96;
pub(crate) const HEIGHT: u32 = 80;

/// A dial with a ring, a needle and a lamp, as a renderer with `samples`² samples a pixel draws it.
#[derive(Clone, Copy)]
pub(crate) struct Dial {
    pub(crate) samples: u8,
    pub(crate) offset: f32,
    pub(crate) ring: Rgb,
    pub(crate) needle_slope: f32,
    pub(crate) has_lamp: bool,
}

pub(crate) const DIAL: Dial =
    Dial { samples: 8, offset: 0.0, ring: [60, 200, 140], needle_slope: 0.4, has_lamp: true };
pub(crate) const PORT: Dial = Dial { samples: 3, ..DIAL };

impl Dial {
    fn colour(self, x: f32, y: f32) -> [f32; 3] {
        let (dx, dy) = (x - 44.0 - self.offset, y - 38.0);
        let colour = if (dx.hypot(dy) - 30.0).abs() < 1.5 {
            self.ring
        } else if (0.0..25.0).contains(&dx) && (dy + self.needle_slope * dx).abs() < 1.2 {
            [255, 90, 50]
        } else if self.has_lamp && (dx + 8.0).hypot(dy - 14.0) < 1.6 {
            [255, 210, 40]
        } else {
            return [20.0, 26.0 + y / 4.0, 50.0 + x / 4.0];
        };
        colour.map(f32::from)
    }

    pub(crate) fn pixel(self, x: u32, y: u32) -> Rgb {
        let n = self.samples;
        let at = |pixel: u32, sample: u8| pixel as f32 + (f32::from(sample) + 0.5) / f32::from(n);
        let sum = (0..n * n)
            .map(|i| self.colour(at(x, i % n), at(y, i / n)))
            .fold([0.0; 3], |sum, colour| [0, 1, 2].map(|c| sum[c] + colour[c]));
        sum.map(|sum| (sum / f32::from(n * n)).round() as u8)
    }

    pub(crate) fn png(self) -> Vec<u8> {
        draw(|x, y| self.pixel(x, y))
    }

    /// With `paint` applied to a box.
    fn marked(self, [left, top, width, height]: [u32; 4], paint: impl Fn(Rgb) -> Rgb) -> Vec<u8> {
        let is_inside = |x, y| (left..left + width).contains(&x) && (top..top + height).contains(&y);
        draw(|x, y| if is_inside(x, y) { paint(self.pixel(x, y)) } else { self.pixel(x, y) })
    }
}

pub(crate) fn draw(colour: impl Fn(u32, u32) -> Rgb) -> Vec<u8> {
    png(WIDTH, HEIGHT, colour)
}

pub(crate) fn lighter(by: u8) -> impl Fn(Rgb) -> Rgb {
    move |pixel| pixel.map(|channel| channel.saturating_add(by))
}

pub(crate) fn compare(reference: &[u8], frame: &[u8], flags: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("a.png", reference);
    sandbox.write("b.png", frame);
    let words: Vec<&str> = "compare a.png b.png --json".split(' ').chain(flags.split_whitespace()).collect();
    let run = sandbox.run(&words);
    run.exits(i32::from(run.json()["verdict"] != "pass")).json()
}

pub(crate) fn each(result: &Value, list: &str, key: &str) -> Vec<String> {
    result[list].as_array().unwrap().iter().map(|item| item[key].as_str().unwrap().to_owned()).collect()
}

/// The rules that are broken, which must be the same, figure for figure, in both orders.
#[track_caller]
pub(crate) fn broken(one: &[u8], other: &[u8], flags: &str) -> Vec<String> {
    let (forwards, backwards) = (compare(one, other, flags), compare(other, one, flags));
    assert_eq!(forwards["failures"], backwards["failures"]);
    each(&forwards, "failures", "rule")
}

pub(crate) const NONE: [&str; 0] = [];

#[test]
fn anti_aliasing_and_noise_pass() {
    let noisy = draw(|x, y| lighter(((x * 7 + y * 13) % 2) as u8)(PORT.pixel(x, y)));
    for frame in [PORT.png(), Dial { samples: 1, ..DIAL }.png(), Dial { offset: 0.25, ..PORT }.png(), noisy] {
        assert_eq!(broken(&DIAL.png(), &frame, ""), NONE);
        assert_eq!(broken(&DIAL.png(), &frame, "--gate exact"), ["exact"]);
    }
}

#[test]
fn what_p99_cannot_see_fails() {
    let faults = [
        ("no lamp", Dial { has_lamp: false, ..PORT }.png(), "patch_px"),
        ("recoloured ring", Dial { ring: [100, 200, 110], ..PORT }.png(), "patch_px"),
        ("moved needle", Dial { needle_slope: 0.48, ..PORT }.png(), "patch_px"),
        ("moved by a pixel", Dial { offset: 1.0, ..PORT }.png(), "patch_px"),
        ("faint patch", PORT.marked([84, 8, 3, 3], lighter(10)), "patch_px"),
        ("last row", PORT.marked([0, HEIGHT - 1, WIDTH, 1], |_| [0; 3]), "patch_px"),
        ("one pixel", PORT.marked([84, 8, 1, 1], lighter(45)), "spot_de"),
        ("corner pixel", PORT.marked([0, 0, 1, 1], |_| [255; 3]), "spot_de"),
    ];
    for (name, frame, rule) in faults {
        assert_eq!(broken(&DIAL.png(), &frame, "--gate p99"), NONE, "{name}");
        assert!(broken(&DIAL.png(), &frame, "").iter().any(|broken| broken == rule), "{name}");
    }
}

#[test]
fn a_failure_gives_its_figure_its_limit_and_each_defect() {
    let frame = DIAL.marked([82, 6, 5, 4], |_| [255, 0, 255]);
    let result = compare(&DIAL.png(), &frame, "");
    let (failure, defect) = (&result["failures"][0], &result["defects"][0]);
    assert_eq!([&failure["figure"], &failure["limit"]], [20.0, 8.0]);
    assert_eq!(defect["box"], json!({"x": 82, "y": 6, "width": 5, "height": 4}));
    assert_eq!([&defect["pixels"], &result["defect_count"]], [20, 1]);
    let [x, y] = ["x", "y"].map(|key| defect["worst"][key].as_u64().unwrap() as u32);
    assert_eq!(defect["worst"]["reference"], json!(DIAL.pixel(x, y)));
    assert_eq!(defect["worst"]["frame"], json!([255, 0, 255]));
    assert_eq!(result["hints"], json!([]));
}

#[test]
fn each_limit_moves_the_verdict() {
    let speck = DIAL.marked([82, 6, 5, 4], |_| [255, 0, 255]);
    for (frame, flags) in [
        (&speck, "--limit patch_px=20 --limit spot_de=200 --limit flipped_px=20 --limit fade_percent=100"),
        (&speck, "--limit defect_floor_de=200"),
        (&Dial { offset: 1.0, ..DIAL }.png(), "--limit shift_px=1.5"),
        (&Dial { ring: [80, 200, 120], ..DIAL }.png(), "--limit recolour_de=30"),
    ] {
        assert_ne!(broken(&DIAL.png(), frame, ""), NONE, "{flags}");
        assert_eq!(broken(&DIAL.png(), frame, flags), NONE, "{flags}");
    }
    let edges = "--limit edge_mean_de=0.01 --limit edge_max_de=1";
    assert_eq!(broken(&DIAL.png(), &PORT.png(), edges), ["edge_mean_de", "edge_max_de"]);
}

#[test]
fn every_limit_of_the_search_has_a_value_until_it_is_set() {
    let speck = DIAL.marked([82, 6, 5, 4], |_| [255, 0, 255]);
    let limits = compare(&DIAL.png(), &speck, "")["limits"].clone();
    for key in [
        "defect_floor_de",
        "shift_px",
        "recolour_de",
        "patch_px",
        "spot_de",
        "flipped_px",
        "fade_percent",
        "one_bit_px",
    ] {
        assert!(limits[key].is_number(), "{key}");
        // No one rule is the whole search.
        if key != "defect_floor_de" {
            assert_ne!(broken(&DIAL.png(), &speck, &format!("--limit {key}=1e30")), NONE, "{key}");
        }
    }
}

#[test]
fn one_run_names_every_limit_that_is_exceeded() {
    let frame =
        draw(|x, y| if (20..26).contains(&x) && y < 30 { [255; 3] } else { lighter(14)(DIAL.pixel(x, y)) });
    let result = compare(&DIAL.png(), &frame, "");
    assert_eq!(each(&result, "failures", "rule"), ["field_p99_de", "patch_px", "spot_de", "flipped_px"]);
    let raised =
        |failure: &Value| format!("--limit {}={}", failure["rule"].as_str().unwrap(), failure["figure"]);
    let flags: Vec<String> = result["failures"].as_array().unwrap().iter().map(raised).collect();
    assert_eq!(broken(&DIAL.png(), &frame, &flags.join(" ")), NONE);
}

#[test]
fn a_few_stray_pixels_can_be_allowed() {
    let strays =
        |count| draw(|x, y| if y == 4 && x % 9 == 4 && x / 9 < count { [255; 3] } else { DIAL.pixel(x, y) });
    for gate in ["perceptual", "exact"] {
        let flags = format!("--gate {gate} --limit stray_px=3");
        assert_ne!(broken(&DIAL.png(), &strays(1), &format!("--gate {gate}")), NONE);
        assert_eq!(broken(&DIAL.png(), &strays(3), &flags), NONE);
        let result = compare(&DIAL.png(), &strays(4), &flags);
        let last = result["failures"].as_array().unwrap().last().unwrap();
        assert_eq!([&last["figure"], &last["limit"]], [4.0, 3.0]);
    }
}

#[test]
fn a_frame_that_is_all_edge_may_be_a_code_off_but_not_tinted() {
    let pattern = |x: u32, y: u32| [40 + (x * 37 % 160) as u8, 40 + (y * 59 % 160) as u8, 90];
    let off_by = |codes| draw(|x, y| lighter(codes)(pattern(x, y)));
    assert_eq!(compare(&off_by(0), &off_by(1), "")["field"]["pixels"], 0);
    assert_eq!(broken(&off_by(0), &off_by(1), ""), NONE);
    assert_eq!(broken(&off_by(0), &off_by(1), "--gate p99"), ["empty-field"]);
    assert_eq!(broken(&off_by(0), &off_by(14), "")[0], "empty-field");
}

#[test]
fn frames_of_two_sizes_fail_on_size_and_show_what_else_differs() {
    let taller =
        |speck| png(WIDTH - 1, HEIGHT + 2, |x, y| if (x, y) == speck { [255; 3] } else { DIAL.pixel(x, y) });
    let result = compare(&DIAL.png(), &taller((84, 8)), "");
    let (sizes, common) = (&result["size_mismatch"], &result["size_mismatch"]["common"]);
    assert_eq!(each(&result, "failures", "rule"), ["size"]);
    assert_eq!([&sizes["reference"]["width"], &sizes["frame"]["height"]], [96, 82]);
    assert_eq!(common["size"], json!({"width": 95, "height": 80}));
    assert_eq!([&common["differing_pixels"], &common["defect_count"]], [1, 1]);
    assert_eq!(common["defects"][0]["box"], json!({"x": 84, "y": 8, "width": 1, "height": 1}));
    for (speck, flags) in [((84, 81), ""), ((84, 8), "--ignore 80,0,9,9"), ((84, 8), "--glass round")] {
        assert_eq!(
            compare(&DIAL.png(), &taller(speck), flags)["size_mismatch"]["common"]["differing_pixels"],
            0
        );
    }

    let sandbox = Sandbox::new();
    sandbox.write("a.png", DIAL.png());
    sandbox.write("b.png", taller((84, 8)));
    let lines = "in the 95x80 at the top left of both, 1 pixel differs\n    defect 1x1 at (84, 8)";
    sandbox.run(&["compare", "a.png", "b.png"]).exits(1).prints(lines);
}

#[test]
fn ciede2000_forgives_a_change_of_chroma_that_cie76_does_not() {
    let [one, other] = [[0, 0, 255], [0, 0, 247]].map(|colour| draw(|_, _| colour));
    assert_eq!(broken(&one, &other, ""), ["field_p99_de", "patch_px"]);
    assert_eq!(broken(&one, &other, "--distance ciede2000"), NONE);
}

#[test]
fn any_pixel_of_a_one_bit_screen_is_a_defect() {
    for (lit, dark) in [([255; 3], [0; 3]), ([0, 210, 255], [0, 20, 40])] {
        let bar = |corner| draw(|x, y| if x < 20 && y < 20 || (x, y) == corner { lit } else { dark });
        assert_eq!(broken(&bar((0, 0)), &bar((20, 10)), ""), ["one_bit_px"]);
        assert_eq!(broken(&bar((0, 0)), &bar((20, 10)), "--limit one_bit_px=1"), NONE);
    }
    assert_eq!(broken(&draw(|_, _| [90; 3]), &draw(|_, _| [91; 3]), ""), NONE);
}

/// Glyphs of 3×5 pixels, a row in each octal digit.
const GLYPHS: [(char, u32); 8] = [
    ('0', 0o75557),
    ('5', 0o74717),
    ('6', 0o74757),
    ('8', 0o75757),
    ('+', 0o02720),
    ('-', 0o00700),
    ('.', 0o00002),
    (' ', 0),
];

/// The dial with a line of text below it.
fn labelled(dial: Dial, text: &str) -> Vec<u8> {
    let rows = |letter| GLYPHS.iter().find(|glyph| glyph.0 == letter).unwrap().1;
    draw(|x, y| {
        let (x_in, y_in) = (x.wrapping_sub(70), y.wrapping_sub(70));
        let letter = text.chars().nth(x_in as usize / 4).filter(|_| x_in % 4 < 3 && y_in < 5);
        let is_ink = letter.is_some_and(|letter| rows(letter) >> (14 - 3 * y_in - x_in % 4) & 1 == 1);
        if is_ink { [240; 3] } else { dial.pixel(x, y) }
    })
}

#[test]
fn a_wrong_glyph_fails_whichever_rasteriser_drew_the_rest() {
    let golden = labelled(DIAL, "+58.5");
    for dial in [DIAL, PORT] {
        assert_eq!(broken(&golden, &labelled(dial, "+58.5"), ""), NONE);
        for text in ["+58.6", "+50.5", "-58.5"] {
            assert_eq!(broken(&golden, &labelled(dial, text), ""), ["flipped_px"], "{text}");
        }
        assert_eq!(broken(&golden, &labelled(dial, "+58 5"), ""), ["spot_de", "flipped_px"]);
    }
    let frame = labelled(DIAL, "+50.5");
    assert_eq!(
        compare(&golden, &frame, "")["defects"][0]["box"],
        json!({"x": 79, "y": 72, "width": 1, "height": 1})
    );
    assert_eq!(broken(&golden, &frame, "--limit flipped_px=1"), NONE);
}

#[test]
fn a_wrong_glyph_is_listed_beside_a_larger_defect() {
    let result = compare(&labelled(DIAL, "+58.5"), &labelled(Dial { has_lamp: false, ..DIAL }, "+50.5"), "");
    assert_eq!(each(&result, "defects", "rule"), ["patch_px", "flipped_px"]);
}

#[test]
fn a_rasteriser_that_is_rough_everywhere_may_flip_a_pixel() {
    let aliased = Dial { samples: 1, ..DIAL };
    assert_eq!(broken(&labelled(DIAL, "8"), &labelled(aliased, "0"), ""), NONE);
}

#[test]
fn ignored_pixels_neither_cause_nor_hide_a_defect() {
    let clock = |speck: bool, ink: u8| {
        draw(move |x, y| match (x, y) {
            (60..80, 10..30) => [ink * ((x + y) % 2) as u8; 3],
            (81..84, 5..8) | (80..83, 20..23) if speck => lighter(40)(PORT.pixel(x, y)),
            _ => PORT.pixel(x, y),
        })
    };
    for speck in [false, true] {
        let [dark, light] =
            [0, 255].map(|ink| compare(&DIAL.png(), &clock(speck, ink), "--ignore 60,10,20,20"));
        assert_eq!(dark["defect_count"], if speck { 2 } else { 0 });
        for key in ["field", "edge", "failures", "defects"] {
            assert_eq!(dark[key], light[key], "{key}");
        }
    }
    assert_eq!(broken(&DIAL.png(), &PORT.marked([0, 0, 9, 9], |_| [255; 3]), "--glass round"), NONE);
}

/// The pixel as a screen of that depth shows it.
pub(crate) fn narrowed(pixel: Rgb, bits: [u8; 3], rounds: bool) -> Rgb {
    [0, 1, 2].map(|c| {
        let (value, top) = (u32::from(pixel[c]), (1 << bits[c]) - 1);
        let code = if rounds { (value * top + 127) / 255 } else { value >> (8 - bits[c]) };
        ((code * 255 + top / 2) / top) as u8
    })
}

fn grey([r, g, b]: Rgb) -> Rgb {
    [((299 * u32::from(r) + 587 * u32::from(g) + 114 * u32::from(b) + 500) / 1000) as u8; 3]
}

#[test]
fn a_shallow_dump_passes_when_it_is_right_and_fails_when_it_is_not() {
    let depths = [
        ("rgb565", [5, 6, 5]),
        ("rgb444", [4; 3]),
        ("rgb332", [3, 3, 2]),
        ("gray4", [4; 3]),
        ("mono", [1; 3]),
    ];
    for (depth, bits) in depths {
        for rounds in [true, false] {
            let verdict = |dial: Dial| {
                let tone = |pixel| if depth.starts_with("rgb") { pixel } else { grey(pixel) };
                let dump = draw(|x, y| narrowed(tone(dial.pixel(x, y)), bits, rounds));
                compare(&DIAL.png(), &dump, &format!("--depth {depth}"))["verdict"].clone()
            };
            assert_eq!(verdict(DIAL), "pass", "{depth}");
            assert_eq!(verdict(PORT), if depth == "mono" { "fail" } else { "pass" }, "{depth}");
            assert_eq!(verdict(Dial { has_lamp: false, ..DIAL }), "fail", "{depth}");
        }
    }
}
