//! Prints the self-test as the host draws it: checksums, or with `--frames` every pixel.

use framegate_renderer::characters::eye::STRIP_PIXELS;
use framegate_renderer::draw::{Rgb565Be, ShortBuffer};
use framegate_selftest::{ALL, Detail, run};

fn main() -> Result<(), ShortBuffer> {
    let wants_frames = std::env::args().any(|argument| argument == "--frames");
    let detail = if wants_frames { Detail::Frames } else { Detail::Checksums };
    run(ALL, detail, &mut vec![Rgb565Be::default(); STRIP_PIXELS], |line| println!("{line}"))
}
