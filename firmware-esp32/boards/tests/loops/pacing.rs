//! The gate, its log, and the two cores.

use std::sync::Mutex;
use std::thread;

use embedded_hal::delay::DelayNs;
use framegate_boards::{Lockstep, Pacer};

use crate::model::FakeCpu;

/// The times at which frames begin, when they take these times.
fn starts(cpu: &mut FakeCpu, work_ms: impl IntoIterator<Item = u32>) -> Vec<u64> {
    let (mut pacer, mut starts) = (Pacer::new(33_000), Vec::new());
    for ms in work_ms {
        pacer.frame(cpu, |cpu, now_ms| {
            starts.push(now_ms);
            cpu.delay_ms(ms);
        });
    }
    starts
}

#[test]
fn a_slow_frame_is_not_followed_by_a_burst() {
    let mut cpu = FakeCpu::default();
    assert_eq!(starts(&mut cpu, [5, 20, 100, 1, 1]), [0, 33, 66, 166, 199]);
    assert_eq!(cpu.feeds, [5, 53, 166, 167, 200]);
}

#[test]
fn the_log_has_the_real_frame_times() {
    let mut cpu = FakeCpu::default();
    starts(&mut cpu, [[10, 67]; 60].into_iter().flatten());
    assert_eq!(cpu.log, ["frames: 20.0 fps, mean 38.5 ms, worst 67.0 ms, 50 of 100 over 33.0 ms"]);
}

#[test]
fn both_cores_finish_each_frame_before_the_next() {
    let times = [0, 40, u64::from(u32::MAX), 1 << 32, u64::MAX];
    let (lockstep, followed) = (Lockstep::new(), Mutex::new(Vec::new()));
    let seen_by_leader = thread::scope(|scope| {
        scope.spawn(|| {
            for _ in times {
                lockstep.follow(|now_ms| {
                    thread::yield_now();
                    followed.lock().unwrap().push(now_ms);
                });
            }
        });
        times.map(|now_ms| {
            lockstep.lead(now_ms, || {});
            followed.lock().unwrap().last().copied()
        })
    });
    assert_eq!(seen_by_leader, times.map(Some));
}
