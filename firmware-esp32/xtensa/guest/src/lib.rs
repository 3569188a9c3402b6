//! Draws the self-test's cases under QEMU, with the counter running only while the renderer is.
//!
//! Standard input has two lines: what the names of the wanted frames start with, and the name of a frame in
//! which to alter a pixel. For each frame the counter prints its line, and then this prints a checksum record.

#![no_std]

mod system;
mod updates;

use core::fmt::{Display, Write};

use framegate_emitter::{Checksum, Label};
use framegate_renderer::characters::eye::SCREEN;
use framegate_renderer::draw::Rgb565Be;
use framegate_selftest::Section;
use heapless::String;

use self::system::{Signal, print_line, signal_counter};

/// The firmware draws an eye in two buffers of this size by turns.
const BUFFER_PIXELS: usize = SCREEN.width as usize * 20;

struct Request<'a> {
    prefix: &'a str,
    altered: &'a str,
}

impl Request<'_> {
    /// `None` if the frame is not wanted.
    fn record(&self, name: impl Display) -> Option<Record> {
        let mut text = String::new();
        write!(text, "{name}").expect("names are short");
        let alter = text == self.altered;
        text.starts_with(self.prefix).then(|| Record { name: text, checksum: Checksum::new(), alter })
    }
}

/// The checksum of a frame under way.
struct Record {
    name: String<100>,
    checksum: Checksum,
    alter: bool,
}

impl Record {
    fn add(&mut self, mut bytes: &[u8]) {
        if core::mem::take(&mut self.alter) {
            self.checksum.update(&[bytes[0] ^ 1]);
            bytes = &bytes[1..];
        }
        self.checksum.update(bytes);
    }

    fn print(&self, label: &Label) {
        label.print_checksum(&self.checksum, print_line);
    }
}

#[allow(unsafe_code, reason = "start.s calls it by name")]
#[unsafe(no_mangle)]
extern "C" fn guest_main() -> ! {
    let mut input = [0; 256];
    let (prefix, altered) = system::read_input(&mut input).split_once('\n').unwrap_or_default();
    let request = Request { prefix, altered };
    calibrate();
    let mut buffer = [Rgb565Be::default(); BUFFER_PIXELS];
    draw_samples(framegate_selftest::ALL, &request, &mut buffer);
    draw_samples(framegate_selftest::LOOKS, &request, &mut buffer);
    updates::draw(&request, &mut buffer);
    system::exit(0)
}

/// Counts two loops that differ by 1,000 turns, for the script to check the counter by.
#[inline(never)]
fn calibrate() {
    static WORDS: [u32; 1008] = [1; _];
    for turns in core::hint::black_box([8, 1008]) {
        signal_counter(Signal::Start);
        system::read_each(&WORDS[..turns]);
        signal_counter(Signal::Report);
    }
}

#[inline(never)]
fn draw_samples(sections: &[&'static Section], request: &Request<'_>, buffer: &mut [Rgb565Be]) {
    // Hidden from the optimiser, which could otherwise do part of a frame's work at compile time.
    for sample in framegate_selftest::samples(sections).map(core::hint::black_box) {
        let Some(mut record) = request.record(sample) else { continue };
        signal_counter(Signal::Start);
        let drawn = sample.draw_metered(buffer, set_counting, |bytes| record.add(bytes));
        signal_counter(Signal::Report);
        drawn.expect("the buffer holds a strip");
        record.print(&sample.label());
    }
}

fn set_counting(is_on: bool) {
    signal_counter(if is_on { Signal::Resume } else { Signal::Pause });
}
