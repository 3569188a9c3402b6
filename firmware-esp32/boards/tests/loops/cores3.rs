//! The desk toy's screen, power, touch and ring.

use framegate_boards::Picture;
use framegate_renderer::desk_toy::{Director, Drawing, Entity, Reading, SCREEN, Spot};
use framegate_renderer::sink::{Pixel, Rgb565Be};
use framegate_renderer::test_card;

use crate::model::toy::{BASE, POWER, Rig, TOUCH, population};
use crate::model::whole_frame;

/// The toy on its hardware, and a twin that is given the same inputs directly.
struct Twins {
    rig: Rig,
    director: Director<'static>,
    entity: Entity,
}

impl Twins {
    fn new() -> Self {
        Self {
            rig: Rig::new(population(), Picture::Character),
            director: population(),
            entity: Entity::default(),
        }
    }

    /// Runs a frame, and says whether the screen shows the twin's face.
    fn frame(&mut self) -> bool {
        let now_ms = self.rig.frame();
        self.director.run(&mut self.entity, now_ms);
        let mut drawing = Drawing::default();
        drawing.update(&self.entity.face);
        self.rig.display.borrow().picture() == whole_frame(SCREEN, |strip| drawing.draw(strip))
    }

    fn run(&mut self, frames: usize) {
        for frame in 0..frames {
            assert!(self.frame(), "frame {frame}");
        }
    }

    fn touch(&mut self, spot: Option<Spot>) {
        let Spot { x, y } = spot.unwrap_or(Spot { x: 0, y: 0 });
        let [[x_high, x_low], [y_high, y_low]] = [x, y].map(u16::to_be_bytes);
        let report = [spot.is_some().into(), 0x80 | x_high, x_low, y_high, y_low];
        self.rig.touch.borrow_mut().values[2..7].copy_from_slice(&report);
        self.entity.receive(spot.map_or(Reading::Release, Reading::Touch));
    }

    fn ring_is_right(&self) -> bool {
        *self.rig.ring.borrow() == self.entity.face.ring.map(|colour| Rgb565Be::from_rgb(colour).bits())
    }
}

#[test]
fn the_screen_ring_and_head_follow_a_toy_that_is_touched() {
    let (mut twins, frames) = (Twins::new(), 320);
    twins.run(60);
    for frame in 60..frames {
        twins.touch((frame % 100 > 70).then_some(Spot { x: frame - 10, y: 90 }));
        assert!(twins.frame() && twins.ring_is_right(), "frame {frame}");
        let pose = twins.entity.motor.pose;
        let wanted =
            [460.0 - pose.pan.to_num::<f64>() * 3.2, 620.0 + pose.tilt.to_num::<f64>().max(5.0) * 3.2];
        for (id, wanted) in (1..).zip(wanted) {
            let (position, _) = *twins.rig.line.borrow().servos[&id].goals.last().unwrap();
            assert!((f64::from(position) - wanted).abs() <= 0.51, "servo {id} in frame {frame}");
        }
    }
    let share =
        twins.rig.display.borrow().pixels_written as f64 / (usize::from(frames) * SCREEN.area()) as f64;
    println!("cores3: {:.0} % of the pixels were sent; {}", share * 100.0, twins.rig.cpu.log[1]);
    assert!(share < 0.6);
    assert!(twins.rig.cpu.log[1].starts_with("frames: 30.0 fps") && twins.rig.cpu.log[1].contains(", 0 of "));
    assert!(twins.rig.cpu.notices().is_empty());
}

#[test]
fn bring_up_leaves_the_registers_as_the_makers_firmware_does() {
    let mut twins = Twins::new();
    twins.run(1);
    let read = |chip: &crate::model::i2c::Registers, registers: &[usize]| -> Vec<u8> {
        registers.iter().map(|&register| chip.values[register]).collect()
    };
    assert_eq!(read(&twins.rig.power.borrow(), &[0x90, 0x94, 0x95, 0x99]), [0xBF, 28, 28, 28]);
    // The maker also sets bits 2 and 3 of 0x03, whose pins are inputs.
    let expander = read(&twins.rig.expander.borrow(), &[0x02, 0x03, 0x04, 0x05, 0x11, 0x12, 0x13]);
    assert_eq!(expander, [0x07, 0x83, 0x18, 0x0C, 0x10, 0xFF, 0xFF]);
    let base = read(&twins.rig.base.borrow(), &[0x03, 0x04, 0x05, 0x09, 0x0A, 0x14, 0x24]);
    assert_eq!(base, [0x01, 0x20, 0x01, 0x01, 0x20, 0xDF, 12]);
    assert!(twins.rig.cpu.feeds[0] < 1000, "the first frame must be well within the watchdog's time");
}

#[test]
fn a_low_battery_reaches_the_face() {
    let mut twins = Twins::new();
    twins.rig.power.borrow_mut().values[0x00] = 0b1000;
    twins.rig.power.borrow_mut().values[0xA4] = 4;
    twins.entity.receive(Reading::Battery(4));
    twins.run(20);
    assert!(twins.entity.face.gauge.is_some());
}

#[test]
fn an_error_in_any_transfer_costs_one_frame() {
    // Set-up takes eleven transfers, and each window six. The second frame has only changed windows.
    for (good_frames, good) in (0..19).map(|good| (0, good)).chain((0..7).map(|good| (1, good))) {
        let mut twins = Twins::new();
        twins.run(good_frames);
        twins.rig.spi.borrow_mut().faults.fail_after(good);
        assert_eq!([twins.frame(), twins.frame(), twins.frame()], [false, true, true], "after {good}");
        assert_eq!(
            twins.rig.cpu.notices(),
            ["screen: Bus(Underrun); carrying on without it", "screen: working"]
        );
    }
}

#[test]
fn everything_recovers_from_an_error_in_any_i2c_transaction() {
    for good in 0..56 {
        let mut rig = Rig::new(Director::default(), Picture::TestCard);
        rig.i2c.borrow_mut().faults.fail_after(good);
        rig.run_until(2200);
        assert!(
            rig.display.borrow().picture() == whole_frame(SCREEN, |strip| test_card::draw(SCREEN, strip))
        );
        assert_eq!((rig.ring.borrow().len(), rig.expander.borrow().values[0x03]), (12, 0x83), "after {good}");
        // These two ask which screen it is, and are repeated at once.
        let (notices, is_silent) = (rig.cpu.notices(), matches!(good, 19 | 20));
        assert_eq!(notices.len(), if is_silent { 0 } else { 2 }, "after {good}: {notices:?}");
        assert!(is_silent || notices[1].ends_with(": working"), "after {good}: {notices:?}");
    }
}

#[test]
fn a_missing_base_is_logged_once_and_the_face_carries_on() {
    let mut twins = Twins::new();
    twins.rig.i2c.borrow_mut().chips.remove(&BASE);
    twins.rig.line.borrow_mut().servos.clear();
    twins.run(100);
    let expected = [
        "servo base: Bus(NoAcknowledge(Address)); carrying on without it",
        "pan servo: NoAnswer; carrying on without it",
        "tilt servo: NoAnswer; carrying on without it",
    ];
    assert_eq!(twins.rig.cpu.notices(), expected);

    twins.rig.i2c.borrow_mut().chips.insert(BASE, twins.rig.base.clone());
    twins.run(40);
    assert!(twins.ring_is_right());
}

#[test]
fn a_base_that_loses_power_is_started_again() {
    let mut twins = Twins::new();
    twins.run(20);
    twins.rig.base.borrow_mut().values[0x03..].fill(0);
    twins.rig.ring.borrow_mut().clear();
    twins.run(45);
    assert!(twins.ring_is_right() && twins.rig.base.borrow().values[0x05] == 1);
}

#[test]
fn a_bare_screen_needs_no_power_chip_and_no_touch() {
    let mut twins = Twins::new();
    twins.touch(Some(Spot { x: 100, y: 100 }));
    twins.rig.i2c.borrow_mut().chips.remove(&POWER);
    twins.run(10);
    twins.rig.i2c.borrow_mut().chips.remove(&TOUCH);
    twins.entity.receive(Reading::Release);
    twins.run(60);
    assert_eq!(twins.rig.cpu.notices().len(), 2);
}
