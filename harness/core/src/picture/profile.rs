//! Warnings for files that say they are not sRGB. Their pixels are never converted.

use moxcms::{ColorProfile, DataColorSpace, ToneReprCurve};

/// Wider than the gaps between the sRGB profiles in use, and well under the gap to Display P3.
const TOLERANCE: f32 = 0.01;
const SRGB_GAMMA: f32 = 1.0 / 2.2;
/// x and y of white, red, green and blue.
const SRGB_CHROMATICITIES: [f32; 8] = [0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06];
/// The primaries and transfer function of sRGB in ITU-T H.273.
const SRGB_CODE_POINTS: (u8, u8) = (1, 13);

fn warning(what: &str) -> String {
    format!("its colour profile ({what}) is not sRGB; its pixels are compared as they are, as if it were")
}

fn is_near(a: f32, b: f32) -> bool {
    (a - b).abs() <= TOLERANCE
}

/// Goes by the chunks in the order of precedence that the PNG specification gives them.
pub(super) fn of_png(info: &png::Info<'_>) -> Option<String> {
    if let Some(points) = info.coding_independent_code_points {
        return ((points.color_primaries, points.transfer_function) != SRGB_CODE_POINTS)
            .then(|| warning("cICP"));
    }
    if let Some(icc) = &info.icc_profile {
        return of_icc(icc);
    }
    if info.srgb.is_some() {
        return None;
    }
    if let Some(gamma) = info.gama_chunk.map(png::ScaledFloat::into_value)
        && !is_near(gamma, SRGB_GAMMA)
    {
        return Some(warning(&format!("gamma {gamma:.2}")));
    }
    let png::SourceChromaticities { white, red, green, blue } = info.chrm_chunk?;
    let stated = [white, red, green, blue].into_iter().flat_map(|(x, y)| [x.into_value(), y.into_value()]);
    (!stated.zip(SRGB_CHROMATICITIES).all(|(a, b)| is_near(a, b))).then(|| warning("cHRM"))
}

/// Goes by primaries and curves: names such as "Display P3 with sRGB transfer" mislead.
pub(super) fn of_icc(icc: &[u8]) -> Option<String> {
    let srgb = ColorProfile::new_srgb();
    let is_srgb = ColorProfile::new_from_slice(icc).is_ok_and(|profile| {
        let has_srgb_curve = |curve: Option<&ToneReprCurve>| {
            let pairs = samples(curve).zip(samples(srgb.red_trc.as_ref()));
            pairs.is_some_and(|(a, b)| a.into_iter().zip(b).all(|(a, b)| is_near(a, b)))
        };
        if profile.color_space == DataColorSpace::Gray {
            return has_srgb_curve(profile.gray_trc.as_ref());
        }
        primaries(&profile).zip(primaries(&srgb)).all(|(a, b)| is_near(a, b))
            && [&profile.red_trc, &profile.green_trc, &profile.blue_trc]
                .map(Option::as_ref)
                .into_iter()
                .all(has_srgb_curve)
    });
    (!is_srgb).then(|| warning("ICC"))
}

fn primaries(profile: &ColorProfile) -> impl Iterator<Item = f32> {
    let colorants = [profile.red_colorant, profile.green_colorant, profile.blue_colorant];
    colorants.into_iter().flat_map(|xyz| [xyz.x as f32, xyz.y as f32, xyz.z as f32])
}

fn samples(curve: Option<&ToneReprCurve>) -> Option<[f32; 3]> {
    let curve = curve?.make_linear_evaluator().ok()?;
    Some([0.25, 0.5, 0.75].map(|value| curve.evaluate_value(value)))
}
