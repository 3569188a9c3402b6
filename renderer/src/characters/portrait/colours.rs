//! A person's palette.

use super::Rgb;
use super::person::Traits;
use crate::draw::mix;

pub(super) const INK: Rgb = [34, 22, 26];
pub(super) const WHITE: Rgb = [250, 246, 240];

/// From the lightest to the deepest. A person's is anywhere along it.
const SKINS: [Rgb; 6] =
    [[255, 224, 200], [246, 202, 168], [228, 176, 130], [198, 140, 96], [158, 104, 68], [116, 76, 54]];
/// The darkest come first.
#[rustfmt::skip]
const HAIRS: [Rgb; 9] = [
    [30, 26, 34], [44, 32, 30], [62, 40, 32], [88, 44, 34], [112, 74, 46], [160, 66, 36], [204, 110, 48],
    [182, 138, 78], [226, 186, 104],
];
const GREYS: [Rgb; 3] = [[132, 130, 136], [184, 182, 186], [232, 230, 228]];
const DYES: [Rgb; 3] = [[206, 76, 128], [52, 112, 160], [112, 70, 156]];
const IRISES: [Rgb; 6] =
    [[66, 40, 28], [104, 62, 34], [140, 100, 44], [76, 128, 84], [70, 124, 176], [112, 132, 146]];
#[rustfmt::skip]
const CLOTHS: [Rgb; 10] = [
    [196, 62, 58], [226, 130, 48], [222, 180, 60], [84, 142, 84], [36, 128, 132], [56, 104, 178], [44, 56, 98],
    [124, 80, 156], [212, 104, 140], [70, 74, 82],
];

#[derive(Clone, Debug)]
pub(super) struct Colours {
    pub backdrop: Rgb,
    pub skin: Rgb,
    pub shade: Rgb,
    /// The skin where it is thin: nose and cheeks.
    pub flush: Rgb,
    pub lips: Rgb,
    pub hair: Rgb,
    /// The hair's own colour, whatever it is dyed.
    pub whiskers: Rgb,
    pub iris: Rgb,
    pub cloth: Rgb,
    pub hat: Rgb,
}

impl Colours {
    pub fn new(traits: Traits, rugged: bool, older: bool) -> Self {
        let depth = traits.whole("skin", 0, 256 * (SKINS.len() as i32 - 1) - 1) as usize;
        let skin = mix(SKINS[depth / 256], SKINS[depth / 256 + 1], depth as u8);
        let deep = depth > 700;
        let grey = traits.chance("grey", if older { 55 } else { 12 });
        let whiskers = traits.pick(
            "hair",
            if grey {
                &GREYS
            } else if deep {
                &HAIRS[..3]
            } else {
                &HAIRS
            },
        );
        let dyed = !older && traits.chance("dyed", 9);
        let painted = !rugged && traits.chance("lipstick", 45);
        let cloth = traits.whole("cloth", 0, CLOTHS.len() as i32 - 1) as usize;
        let other_cloth = |key| CLOTHS[(cloth + traits.whole(key, 2, 8) as usize) % CLOTHS.len()];
        Self {
            backdrop: mix(other_cloth("backdrop"), [226, 238, 240], 168),
            skin,
            shade: shaded(skin),
            flush: mix(skin, [232, 96, 84], 34),
            lips: if painted { mix(skin, [184, 28, 56], 200) } else { mix(skin, [160, 56, 62], 104) },
            hair: if dyed { traits.pick("dye", &DYES) } else { whiskers },
            whiskers,
            iris: traits.pick("iris", if deep { &IRISES[..3] } else { &IRISES }),
            cloth: CLOTHS[cloth],
            hat: other_cloth("hat"),
        }
    }
}

/// Skin out of the light, which is also redder. It scales, so that deep skin keeps its modelling.
pub(super) fn shaded([r, g, b]: Rgb) -> Rgb {
    [(r, 218), (g, 200), (b, 198)].map(|(level, share)| ((u16::from(level) * share) >> 8) as u8)
}

pub(super) fn darker(rgb: Rgb) -> Rgb {
    mix(rgb, INK, 84)
}
