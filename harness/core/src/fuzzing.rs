//! What the targets in `fuzz/` call. It is compiled only for them.

use crate::choice::Choice;
use crate::frame::Size;
use crate::picture::{Picture, PixelFormat, ReadOptions, encode_png};
use crate::serial_log;

/// Larger pictures are opened and not played, to keep the runs quick.
const MAX_PLAYED_PIXELS: usize = 1 << 12;

/// Reads `file` with no options, and with options made from its last bytes.
pub fn picture(file: &[u8]) {
    read_back(file, &ReadOptions::default());
    if let Some((file, &[format, width, height, stride])) = file.split_last_chunk() {
        let options = ReadOptions {
            pixels: PixelFormat::ALL.get(usize::from(format % 32)).map(|(_, format)| *format),
            size: Size::new((width % 32).into(), (height % 16).into()).ok(),
            stride_bytes: stride.checked_sub(128).map(usize::from),
            ..ReadOptions::default()
        };
        read_back(file, &options);
    }
}

/// Whatever can be read must survive being a golden.
fn read_back(file: &[u8], options: &ReadOptions) {
    let Ok(picture) = Picture::decode(file.to_vec(), options) else { return };
    let is_small = picture.first().size().pixels() * picture.frame_count() <= MAX_PLAYED_PIXELS;
    if is_small && picture.frames().all(|timed| timed.is_ok()) {
        let golden =
            encode_png(&picture, None).and_then(|png| Picture::decode(png, &ReadOptions::default())).unwrap();
        assert_eq!(golden.frame_count(), picture.frame_count());
        for (a, b) in golden.frames().map(Result::unwrap).zip(picture.frames().map(Result::unwrap)) {
            assert!(a.frame.has_same_pixels(&b.frame) && a.delay == b.delay);
        }
    }
}

/// Reads `log`, and reads it again with each line that starts with `$` made into a record with a valid check.
pub fn serial_log(log: &[u8]) {
    let seal = |line: &str| match line.strip_prefix('$') {
        Some(record) => format!("<fg1 {record} {:08x}>\n", crc32fast::hash(record.as_bytes())),
        None => format!("{line}\n"),
    };
    let sealed: String = String::from_utf8_lossy(log).lines().map(seal).collect();
    for entry in serial_log::read(log).chain(serial_log::read(sealed.as_bytes())).map(Result::unwrap) {
        assert!(!entry.name.is_empty() && !entry.name.contains(char::is_control));
    }
}
