//! The authored performances. All begin and end in one pose, so any can follow any other.

use super::Performance;
use crate::motion::stage::Entry;

/// The registry for a [`Stage`](crate::motion::stage::Stage), and the list of gated cases.
pub static PERFORMANCES: [Entry<&Performance>; 4] = [
    Entry::new("head-turn", HEAD_TURN.duration_ms, &HEAD_TURN),
    Entry::new("idle", IDLE.duration_ms, &IDLE),
    Entry::new("profile", PROFILE.duration_ms, &PROFILE).manual_only(),
    Entry::new("nod", NOD.duration_ms, &NOD).manual_only(),
];

/// Notices something on the left, studies it, swings across to the right, then finds the viewer and grins.
#[rustfmt::skip]
pub const HEAD_TURN: Performance = Performance {
    duration_ms: 9600,
    yaw: &[
        (910, 0), (1560, -34), (1880, -30), (3300, -30), (3500, -33), (4280, 32), (5900, 32), (6560, -3),
        (6900, 0),
    ],
    pitch: &[
        (910, 0), (1240, 4), (1700, -2), (3400, -2), (3860, 6), (4400, -4), (5900, -4), (6250, 3), (6700, 0),
        (7050, 0), (7280, -5), (7600, 7), (7950, -2), (8300, 0),
    ],
    roll: &[(1850, 0), (2400, -9), (3300, -9), (4050, 0), (4650, 5), (5950, 5), (6700, 0), (7700, 0), (8150, -4),
        (8500, -4), (9250, 0),
    ],
    gaze: [
        &[
            (720, 0), (880, -100), (1250, -100), (1750, -40), (2560, -40), (2660, -70), (3120, -70),
            (3300, 100), (3900, 100), (4400, 40), (5050, 40), (5150, 70), (5700, 70), (5860, -80), (6150, -80),
            (6600, 0),
        ],
        &[(2560, 0), (2660, 35), (3120, 35), (3300, 0), (5050, 0), (5150, -45), (5700, -45), (5860, 0)],
    ],
    lids: [
        &[
            (980, 0), (1060, 100), (1120, 100), (1280, 0), (2050, 0), (2450, 32), (3120, 32), (3300, 0),
            (3660, 0), (3740, 100), (3810, 100), (3990, 0), (7280, 0), (7440, 100), (7900, 100), (8120, 0),
        ],
        &[
            (1000, 0), (1080, 100), (1140, 100), (1300, 0), (2070, 0), (2470, 14), (3140, 14), (3320, 0),
            (3680, 0), (3760, 100), (3830, 100), (4010, 0), (7300, 0), (7460, 100), (7920, 100), (8140, 0),
        ],
    ],
    stretch: &[
        (910, 0), (1120, -5), (1500, 3), (1850, 0), (3400, 0), (3800, -7), (4300, 7), (4900, 0), (7050, 0),
        (7280, 4), (7600, -7), (7950, 2), (8300, 0),
    ],
    smile: &[(900, 40), (1700, 10), (2050, 10), (2450, -25), (3400, -25), (4400, 20), (6500, 20), (7200, 100),
        (8450, 100), (9300, 40),
    ],
    settle_ms: Some(4280),
    moments: &[
        ("rest", 0), ("gaze leads", 896), ("blink", 1088), ("overshoot", 1568), ("long hold", 2880),
        ("cross turn", 3968), ("settle", 4384), ("return", 6080), ("nod", 7616), ("grin", 8320),
    ],
};

/// Waits, with a glance and a blink.
#[rustfmt::skip]
const IDLE: Performance = Performance {
    duration_ms: 4800,
    yaw: &[(1190, 0), (1750, 9), (2690, 9), (3300, 0)],
    pitch: &[(1190, 0), (1750, -3), (2690, -3), (3300, 0)],
    roll: &[(1500, 0), (2100, 3), (2800, 3), (3600, 0)],
    gaze: [
        &[(1000, 0), (1130, 70), (1750, 45), (2500, 45), (2630, -20), (3200, 0)],
        &[(1000, 0), (1130, -40), (2500, -40), (2630, 0)],
    ],
    lids: [&[(3800, 0), (3880, 100), (3940, 100), (4100, 0)], &[(3820, 0), (3900, 100), (3960, 100), (4120, 0)]],
    stretch: &[(0, 0), (2200, 3), (4700, 0)],
    smile: &[(0, 40)],
    settle_ms: None,
    moments: &[],
};

/// Hides by turning a full quarter to each side, and peeks back.
#[rustfmt::skip]
const PROFILE: Performance = Performance {
    duration_ms: 4800,
    yaw: &[
        (290, 0), (900, -56), (1150, -56), (1504, -90), (1850, -56), (2000, -56), (2900, 56), (3150, 56),
        (3488, 90), (3850, 56), (4000, 56), (4650, 0),
    ],
    pitch: &[],
    roll: &[],
    gaze: [&[(100, 0), (260, -80), (1400, -80), (1560, 80), (3400, 80), (3560, -80), (4100, -80), (4650, 0)], &[]],
    lids: [&[], &[]],
    stretch: &[],
    smile: &[(0, 40)],
    settle_ms: None,
    moments: &[],
};

/// Agrees. It is short, for use as a cue.
#[rustfmt::skip]
const NOD: Performance = Performance {
    duration_ms: 1280,
    yaw: &[],
    pitch: &[(0, 0), (160, -5), (400, 9), (620, -2), (850, 7), (1200, 0)],
    roll: &[],
    gaze: [&[], &[(0, 0), (160, 25), (400, -45), (620, 10), (850, -35), (1200, 0)]],
    lids: [&[], &[]],
    stretch: &[(0, 0), (160, 3), (400, -6), (620, 1), (850, -4), (1200, 0)],
    smile: &[(0, 40), (350, 85), (850, 85), (1240, 40)],
    settle_ms: None,
    moments: &[],
};
