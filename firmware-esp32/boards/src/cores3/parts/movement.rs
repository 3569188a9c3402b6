//! Where two of the camera's pictures differ.

use framegate_renderer::characters::desk_toy::{HeadPose, SCREEN, Spot};
use framegate_renderer::math::{Real, nearest};

const PATCH_PIXELS: usize = 10;
const COLUMNS: usize = 16;
const ROWS: usize = 12;
const WIDTH: usize = COLUMNS * PATCH_PIXELS;
const PATCHES: usize = COLUMNS * ROWS;

/// By how much a patch's mean must change, out of 255, beyond what the whole picture did.
const CHANGE: i32 = 12;
/// One patch may be noise, and half of them are the toy being moved or a lamp.
const CHANGED_PATCHES: core::ops::Range<i32> = 2..PATCHES as i32 / 2;
/// The lens sees about 64° across.
const DEGREES_PER_PATCH: i32 = 4;
/// The camera is in the head, and a turn of more than a pixel moves every edge.
const STILL_DEGREES: Real = Real::lit("0.4");
/// How far the head turns towards the side of the screen, and towards its top.
const REACH_DEGREES: [i32; 2] = [24, 8];

/// A 160×120 picture, as the sum of each patch.
#[derive(Clone, Copy)]
pub(super) struct View {
    sums: [u16; PATCHES],
    pixels: usize,
    /// Where the head was before the picture began.
    aim: HeadPose,
}

impl View {
    pub const fn new(aim: HeadPose) -> Self {
        Self { sums: [0; _], pixels: 0, aim }
    }

    pub fn take(&mut self, bytes: &[u8]) {
        for &brightness in bytes {
            let (x, y) = (self.pixels % WIDTH, self.pixels / WIDTH);
            if let Some(sum) = self.sums.get_mut(y / PATCH_PIXELS * COLUMNS + x / PATCH_PIXELS) {
                *sum += u16::from(brightness);
            }
            self.pixels = self.pixels.saturating_add(1);
        }
    }

    pub const fn is_whole(&self) -> bool {
        self.pixels == PATCHES * PATCH_PIXELS.pow(2)
    }
}

/// The spot that would turn the head towards what has moved. `aim` is where the head is now.
pub(super) fn find(before: &View, after: &View, aim: HeadPose, is_mirrored: bool) -> Option<Spot> {
    let has_turned = |then: HeadPose| then.pan.dist(aim.pan).max(then.tilt.dist(aim.tilt)) > STILL_DEGREES;
    if has_turned(before.aim) || has_turned(after.aim) {
        return None;
    }
    let mut changes: [i32; PATCHES] =
        core::array::from_fn(|patch| i32::from(after.sums[patch]) - i32::from(before.sums[patch]));
    let in_place = changes;
    // The median is what the exposure did, however large the thing that moved.
    let (_, &mut exposure, _) = changes.select_nth_unstable(PATCHES / 2);

    // In half patches from the middle of the picture.
    let (mut count, mut right, mut down) = (0, 0, 0);
    for (patch, change) in in_place.into_iter().enumerate() {
        if (change - exposure).abs() > CHANGE * PATCH_PIXELS.pow(2) as i32 {
            count += 1;
            right += 2 * (patch % COLUMNS) as i32 + 1 - COLUMNS as i32;
            down += 2 * (patch / COLUMNS) as i32 + 1 - ROWS as i32;
        }
    }
    if !CHANGED_PATCHES.contains(&count) {
        return None;
    }
    let degrees = |halves: i32| Real::from_num(halves * DEGREES_PER_PATCH) / (2 * count);
    // The camera faces the viewer, so the viewer's right is on the left of a photograph.
    let right = aim.pan + degrees(if is_mirrored { right } else { -right });
    let down = HeadPose::REST.tilt - aim.tilt + degrees(down);
    let along = |degrees: Real, reach: i32, size: u16| {
        let half = i32::from(size / 2);
        (half + nearest(degrees / reach * half)).clamp(0, i32::from(size) - 1) as u16
    };
    Some(Spot {
        x: along(right, REACH_DEGREES[0], SCREEN.width),
        y: along(down, REACH_DEGREES[1], SCREEN.height),
    })
}
