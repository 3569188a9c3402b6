//! The list of cases, and drawing them in whatever buffer there is.

use std::collections::BTreeSet;

use framegate_renderer::draw::{Pixel, Rgb565Be};
use framegate_selftest::{ALL, CORES3, Detail, EYES, OLED, Section, run, samples};

fn names(scenes: &[&'static Section]) -> BTreeSet<String> {
    samples(scenes).map(|case| case.to_string()).collect()
}

#[test]
fn names_are_unique_and_no_board_has_a_case_of_its_own() {
    assert_eq!(names(ALL).len(), samples(ALL).count());
    assert!(names(&[OLED, EYES, CORES3].concat()).is_subset(&names(ALL)));
}

#[test]
fn the_log_does_not_depend_on_the_buffer() {
    let log = |pixels, stale| {
        let mut lines = Vec::new();
        let buffer = &mut vec![Rgb565Be::from_rgb(stale); pixels];
        run(ALL, Detail::Checksums, buffer, |line| lines.push(line.to_owned())).unwrap();
        lines
    };
    let whole = log(360 * 360, [0; 3]);
    assert_eq!(whole.len(), samples(ALL).count() + 1);
    assert_eq!(log(512, [255, 0, 255]), whole);
}

#[test]
fn a_short_buffer_is_refused_before_a_checksum_is_printed() {
    for &scene in ALL {
        let buffer = &mut [Rgb565Be::default(); 8];
        assert!(run(&[scene], Detail::Checksums, buffer, |line| panic!("printed {line}")).is_err());
    }
}
