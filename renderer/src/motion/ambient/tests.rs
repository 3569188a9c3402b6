//! The layer against its formulas in `f64`.

extern crate std;

use core::f64::consts::{PI, TAU};
use std::format;
use std::vec::Vec;

use super::*;

const DAY_MS: u64 = 86_400_000;
const HELD: [Held; 3] = [Held::Still, Held::Seesaw, Held::Tremor];

fn characters(count: usize) -> impl Iterator<Item = Ambient> {
    (0..count).map(|index| Ambient::new(&format!("name {index}")))
}

fn numbers(sway: Sway) -> [f64; 6] {
    [sway.body_x, sway.body_y, sway.scale_y, sway.blink, sway.gaze_x, sway.gaze_y].map(Real::to_num)
}

fn formulas(ambient: &Ambient, now_ms: u64, ramp: f64, held: Held) -> [f64; 6] {
    let now = now_ms as f64;
    let sine = |period_ms: f64, turns: f64| (TAU * (now / period_ms + turns)).sin();
    let wave = |wave: Wave| sine(wave.period_ms.into(), wave.turns.to_num());
    let strength = 0.35 + 0.65 * ramp;
    let phase = ambient.tremor_turns.to_num();
    let (x, shake) = match held {
        Held::Still => (0.0, 0.0),
        Held::Seesaw => (1.1 * sine(6000.0, ambient.seesaw.turns.to_num()), 0.0),
        Held::Tremor => {
            (0.35 * sine(530.0, phase), 0.8 * sine(320.0, phase) + 0.4 * sine(210.0, 1.7 * phase))
        }
    };
    let cycle = ((now + f64::from(ambient.blink_offset_ms)) / f64::from(ambient.blink_period_ms)).fract();
    let blink = if (0.55..=0.605).contains(&cycle) { ((cycle - 0.55) / 0.055 * PI).sin() } else { 0.0 };
    let glances = now / f64::from(ambient.glance_period_ms);
    let eased = 1.0 - (1.0 - (glances.fract() / 0.12).min(1.0)).powi(3);
    let [gaze_x, gaze_y] = ambient.glances.map(|axis| {
        let index = glances as u64;
        let [from, to] = [index.wrapping_sub(1), index].map(|index| target(axis, index).to_num::<f64>());
        (from + (to - from) * eased) * 1.8 * strength
    });
    let y = (1.5 * wave(ambient.bob) + shake) * strength - 2.0 * ramp;
    [x * strength, y, 1.0 + 0.012 * wave(ambient.breath) * strength, blink, gaze_x, gaze_y]
}

#[test]
fn it_follows_the_formulas_at_boot_and_after_50_days_and_10_years() {
    const TOLERANCES: [f64; 6] = [2e-4, 2e-4, 3e-5, 1.5e-3, 1.5e-3, 1.5e-3];
    // The second start is just before a 32-bit count of milliseconds would wrap.
    for start_ms in [0, (1 << 32) - 6000, 50 * DAY_MS, 3650 * DAY_MS] {
        for (index, ambient) in characters(18).enumerate() {
            let (held, ramp) = (HELD[index % 3], [0.0, 0.375, 1.0][index / 3 % 3]);
            for now_ms in (start_ms..start_ms + 12_000).step_by(7) {
                let found = numbers(ambient.at(now_ms, Real::from_num(ramp), held));
                let expected = formulas(&ambient, now_ms, ramp, held);
                let close = (0..6).all(|i| (found[i] - expected[i]).abs() < TOLERANCES[i]);
                assert!(close, "{index} at {now_ms}: {found:?}, not {expected:?}");
            }
        }
    }
}

#[test]
fn the_body_is_as_smooth_after_50_days_as_in_the_first_minute() {
    let ambient = Ambient::new("pip");
    let roughness = |start_ms: u64| {
        let heights: Vec<Real> =
            (start_ms..start_ms + 60_000).map(|now| ambient.at(now, Real::ONE, Held::Still).body_y).collect();
        heights.windows(3).map(|y| (y[0] - y[1] * 2 + y[2]).abs()).max().unwrap()
    };
    assert!(roughness(0) <= Real::DELTA * 5);
    assert!(roughness((1 << 32) - 30_000) <= roughness(0));
    assert!(roughness(50 * DAY_MS) <= roughness(0));
}

#[test]
fn periods_fill_their_ranges() {
    let check = |period: fn(Ambient) -> u32, least: u32, most: u32| {
        let periods: Vec<u32> = characters(2000).map(period).collect();
        assert!((least..least + 20).contains(periods.iter().min().unwrap()));
        assert!((most - 20..most).contains(periods.iter().max().unwrap()));
    };
    check(|ambient| ambient.bob.period_ms, 2400, 3600);
    check(|ambient| ambient.breath.period_ms, 3000, 4500);
    check(|ambient| ambient.blink_period_ms, 2800, 5500);
    check(|ambient| ambient.glance_period_ms, 1800, 3800);
    check(|ambient| ambient.blink_offset_ms * 1000 / ambient.blink_period_ms, 0, 350);
}

#[test]
fn nobody_blinks_at_time_zero_and_everybody_shuts_their_eyes_once_a_period() {
    for ambient in characters(300) {
        let blinks: Vec<Real> = (0..ambient.blink_period_ms).map(|now| ambient.blink(now.into())).collect();
        assert_eq!(blinks[0], 0);
        assert!(*blinks.iter().max().unwrap() > 0.999);
        assert_eq!(blinks.windows(2).filter(|pair| pair[0] == 0 && pair[1] > 0).count(), 1);
        assert!((153..=303).contains(&blinks.iter().filter(|blink| **blink > 0).count()));
    }
}

#[test]
fn a_glance_snaps_and_then_holds() {
    for ambient in characters(50) {
        let at = |percent: u64| ambient.glance(u64::from(ambient.glance_period_ms) * percent / 100);
        assert_ne!(at(100), at(113));
        assert!((113..=200).all(|percent| at(percent) == at(113)));
        let covered = |percent| (at(percent)[0] - at(100)[0]).abs();
        assert!(covered(106) >= covered(113) * 85 / 100);
    }
}

#[test]
fn every_time_and_liveliness_stays_in_the_documented_bounds() {
    const LEAST: [f64; 6] = [-1.1, -4.7, 0.988, 0.0, -1.8, -1.8];
    const MOST: [f64; 6] = [1.1, 1.0, 1.012, 1.0, 1.8, 1.8];
    for (index, ambient) in characters(3000).enumerate() {
        let now_ms = [u64::MAX - index as u64, (index as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)][index % 2];
        for liveliness in [Real::MIN, Real::ONE / 3, Real::MAX] {
            let found = numbers(ambient.at(now_ms, liveliness, HELD[index % 3]));
            assert!((0..6).all(|i| (LEAST[i] - 1e-4..=MOST[i] + 1e-4).contains(&found[i])), "{found:?}");
        }
    }
}
