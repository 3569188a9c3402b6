//! Prints the self-test as the host draws it: checksums, or with `--frames` every pixel. `--looks` adds
//! the bundled looks.

use framegate_renderer::characters::eye::STRIP_PIXELS;
use framegate_renderer::draw::{Rgb565Be, ShortBuffer};
use framegate_selftest::{ALL, Detail, LOOKS, run};

fn main() -> Result<(), ShortBuffer> {
    let wants = |flag| std::env::args().any(|argument| argument == flag);
    let sections = [ALL, if wants("--looks") { LOOKS } else { &[] }].concat();
    let detail = if wants("--frames") { Detail::Frames } else { Detail::Checksums };
    run(&sections, detail, &mut vec![Rgb565Be::default(); STRIP_PIXELS], |line| println!("{line}"))
}
