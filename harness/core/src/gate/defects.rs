//! The search for local defects.

use super::finding::WorstPixel;
use super::flips::Flips;
use super::neighbourhood::{Neighbourhood, Pixels, seen_at};
use super::rules::above;
use super::{Defect, Failure};
use crate::frame::{Depth, Rect};
use crate::measure::{Planes, lab};
use crate::settings::{Limit, Settings};

/// How many defects a judgement lists.
const LISTED: usize = 16;
/// An edge that is out of sight can bleed into the rim of what is seen, so a rim pixel counts for this much
/// of a patch and of a spot.
const RIM_PATCH_WEIGHT: f64 = 0.125;
const RIM_SPOT_WEIGHT: f32 = 0.5;
/// How much of an unblurred pixel's unexplained ΔE counts towards a spot.
const SPECK_WEIGHT: f32 = 0.5;
const COARSE_RECOLOUR_FACTOR: f32 = 2.0;
/// The least gap in L\* between the two colours of a one-bit screen.
const ONE_BIT_GAP: f32 = 20.0;

#[derive(Default)]
pub(super) struct Search {
    pub failures: Vec<Failure>,
    /// The worst, worst first.
    pub defects: Vec<Defect>,
    pub count: usize,
}

/// Searches frames that differ somewhere. `depth` is that of the shallower.
pub(super) fn search(planes: &Planes, rgb: Pixels<'_>, settings: &Settings, depth: Depth) -> Search {
    let found = if depth == Depth::Grey(1) || has_two_colours(planes, rgb) {
        one_bit_pixels(planes, rgb, settings)
    } else {
        shaded_pixels(planes, rgb, settings, depth)
    };
    let (failures, mut defects) = found.unwrap_or_default();
    let weight = |defect: &Defect| defect.worst.de * defect.pixels as f64;
    defects.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    let count = defects.len();
    defects.truncate(LISTED);
    Search { failures, defects, count }
}

/// Whether all that is seen of both frames is drawn in one light colour and one dark.
fn has_two_colours(planes: &Planes, rgb: Pixels<'_>) -> bool {
    let mut colours = rgb.into_iter().flat_map(|pixels| planes.seen.indexes().map(|index| pixels[index]));
    let Some(first) = colours.next() else { return false };
    let Some(second) = colours.find(|&colour| colour != first) else { return false };
    (lab::of(first)[0] - lab::of(second)[0]).abs() >= ONE_BIT_GAP
        && colours.all(|colour| colour == first || colour == second)
}

fn one_bit_pixels(
    planes: &Planes,
    rgb: Pixels<'_>,
    settings: &Settings,
) -> Option<(Vec<Failure>, Vec<Defect>)> {
    let (key, most) = (Limit::ONE_BIT.key, settings.limit(Limit::ONE_BIT)?);
    let flipped: Vec<usize> = planes.differs.indexes().collect();
    let count = flipped.len() as f64;
    (count > most).then(|| {
        let message = format!("one-bit frames differ in {count} px, over {key} = {most}");
        let mut defects = Vec::new();
        for_each_group(planes, &flipped, |group| defects.push(describe(planes, rgb, key, group)));
        (vec![Failure::over_limit(key, count, most, message)], defects)
    })
}

fn shaded_pixels(
    planes: &Planes,
    rgb: Pixels<'_>,
    settings: &Settings,
    depth: Depth,
) -> Option<(Vec<Failure>, Vec<Defect>)> {
    let [floor_de, shift_px, recolour_de, patch_px, spot_de] =
        [Limit::DEFECT_FLOOR, Limit::SHIFT, Limit::RECOLOUR, Limit::PATCH, Limit::SPOT]
            .map(|limit| settings.limit(limit));
    let (floor_de, shift_px, recolour_de) = (floor_de? as f32, shift_px? as f32, recolour_de? as f32);
    let (patch_px, spot_de) = (patch_px?, spot_de?);
    // Where each channel has only a few levels, narrowing itself pulls a blend off its line.
    let is_coarse = matches!(depth, Depth::Colour(bits) if bits.iter().any(|&bits| bits < 4));
    let recolour_de = if is_coarse { COARSE_RECOLOUR_FACTOR * recolour_de } else { recolour_de };

    let spot = |neighbourhood: &Neighbourhood<'_>, index| {
        let (stray, speck) = (
            neighbourhood.stray_de(settings.distance),
            SPECK_WEIGHT * neighbourhood.speck_de(settings.distance),
        );
        let peak = stray.max(speck);
        f64::from(if peak > 0.0 && is_on_rim(planes, index) { RIM_SPOT_WEIGHT * stray } else { peak })
    };
    let mut flips = Flips::default();
    let unexplained: Vec<usize> = (planes.over(floor_de).indexes())
        .filter(|&index| {
            let neighbourhood = Neighbourhood::around(planes, rgb, index);
            if !is_on_rim(planes, index) {
                flips.note(index, neighbourhood.change_and_contrast(), shift_px);
            }
            neighbourhood.shift_px() > shift_px
                || neighbourhood.is_recoloured(settings.distance, recolour_de)
                || spot(&neighbourhood, index) > spot_de
        })
        .collect();

    let (mut defects, mut largest, mut strongest) = (Vec::new(), 0.0_f64, 0.0_f64);
    for_each_group(planes, &unexplained, |group| {
        let area = group.iter().map(|&i| if is_on_rim(planes, i) { RIM_PATCH_WEIGHT } else { 1.0 }).sum();
        largest = largest.max(area);
        if area > patch_px {
            defects.push(describe(planes, rgb, Limit::PATCH.key, group));
            return;
        }
        let peak = group.iter().map(|&i| spot(&Neighbourhood::around(planes, rgb, i), i)).fold(0.0, f64::max);
        strongest = strongest.max(peak);
        if peak > spot_de {
            defects.push(describe(planes, rgb, Limit::SPOT.key, group));
        }
    });

    let mut failures = Vec::new();
    if largest > patch_px {
        let (key, area) = (Limit::PATCH.key, largest.ceil());
        let message = format!("a patch of {area} px is not anti-aliasing, over {key} = {patch_px}");
        failures.push(Failure::over_limit(key, largest, patch_px, message));
    }
    if strongest > spot_de {
        let (key, figure) = (Limit::SPOT.key, above(strongest, spot_de));
        let message = format!("a spot is ΔE {figure} from anything near it, over {key} = {spot_de}");
        failures.push(Failure::over_limit(key, strongest, spot_de, message));
    }
    // A patch or a spot flips pixels too, and is not named twice.
    if failures.is_empty() {
        let (key, most) = (Limit::FLIPPED.key, settings.limit(Limit::FLIPPED)?);
        let (all, count) = (flips.flipped.len(), flips.unexcused(planes.size) as f64);
        if count > most {
            let message = format!(
                "of {all} px flipped between ink and ground, anti-aliasing cannot excuse {count}, over {key} = {most}"
            );
            failures.push(Failure::over_limit(key, count, most, message));
            for_each_group(planes, &flips.flipped, |group| defects.push(describe(planes, rgb, key, group)));
        }
    }
    Some((failures, defects))
}

/// The eight pixels around `index`, and itself. Those that are not seen are `None`.
fn neighbours(planes: &Planes, index: usize) -> impl Iterator<Item = Option<usize>> {
    let (x, y) = (index % planes.size.width(), index / planes.size.width());
    (0..9).map(move |i| seen_at(planes, (x + i % 3).wrapping_sub(1), (y + i / 3).wrapping_sub(1)))
}

fn is_on_rim(planes: &Planes, index: usize) -> bool {
    !planes.seen.surrounds(index % planes.size.width(), index / planes.size.width(), 1)
}

/// Visits each set of `pixels` that touch at a side or a corner.
fn for_each_group(planes: &Planes, pixels: &[usize], mut visit: impl FnMut(&[usize])) {
    if pixels.is_empty() {
        return;
    }
    let mut waiting = vec![false; planes.size.pixels()];
    for &index in pixels {
        waiting[index] = true;
    }
    let mut take = |index: &usize| std::mem::take(&mut waiting[*index]);
    let mut group = Vec::new();
    for start in pixels {
        if !take(start) {
            continue;
        }
        group.clear();
        group.push(*start);
        let mut next = 0;
        while let Some(&index) = group.get(next) {
            group.extend(neighbours(planes, index).flatten().filter(&mut take));
            next += 1;
        }
        visit(&group);
    }
}

fn describe(planes: &Planes, rgb: Pixels<'_>, rule: &str, group: &[usize]) -> Defect {
    let (mut worst, mut low, mut high) = (group[0], [u32::MAX; 2], [0; 2]);
    for &index in group {
        let at = planes.size.point(index);
        low = [low[0].min(at.x), low[1].min(at.y)];
        high = [high[0].max(at.x), high[1].max(at.y)];
        if planes.distance(index) > planes.distance(worst) {
            worst = index;
        }
    }
    Defect {
        rule: rule.to_owned(),
        bounds: Rect { x: low[0], y: low[1], width: high[0] - low[0] + 1, height: high[1] - low[1] + 1 },
        pixels: group.len(),
        worst: WorstPixel {
            at: planes.size.point(worst),
            de: planes.distance(worst).into(),
            reference: rgb[0][worst],
            frame: rgb[1][worst],
        },
    }
}
