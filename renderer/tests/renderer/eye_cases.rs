//! The table of gated frames, and the reference engine's setting for the arched lid.

use std::collections::HashSet;

use framegate_renderer::characters::eye::{Eye, SCREEN};
use framegate_renderer::draw::Strip;
use framegate_renderer::eye::CASES;

#[test]
fn every_case_has_its_own_name_and_its_own_picture() {
    let (mut names, mut pictures) = (HashSet::new(), HashSet::new());
    for case in CASES {
        assert!(case.name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-'), "{}", case.name);
        let mut pixels = vec![[0_u8; 3]; SCREEN.area()];
        Eye::new(case.side, &case.expression).draw(&mut Strip::new(SCREEN, &mut pixels).unwrap());
        assert!(names.insert(case.name) && pictures.insert(pixels), "{}", case.name);
    }
    assert!(names.len() >= 36);
}

#[test]
fn no_case_is_out_of_range() {
    for case in CASES {
        // A blend clamps.
        assert_eq!(case.expression.blend(&case.expression, 0_u8.into()), case.expression, "{}", case.name);
    }
}

#[cfg(feature = "float")]
#[test]
fn the_mirrored_crown_moves_arched_lids_and_no_others() {
    use framegate_art::eye::Reference;

    for case in CASES {
        let pose = case.expression.numbers(case.side).into();
        let unmirrored = Reference { mirror_arched_crown: false }.draw(&pose);
        let moved = Reference::default().draw(&pose).iter().zip(&unmirrored).filter(|(a, b)| a != b).count();
        let as_expected = if case.expression.has_arched_lid() { moved > 5000 } else { moved == 0 };
        assert!(as_expected, "{}: {moved} pixels moved", case.name);
    }
}
