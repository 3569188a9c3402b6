//! Frames in a serial log.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use framegate_emitter::{Checksum, Label, LabelError};

static C_PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| super::compile("print"));

/// The lines for a frame and then for its checksum, once both emitters have agreed on them.
fn print(
    name: &str,
    [width, height]: [u16; 2],
    format: &str,
    pixels: &[u8],
    part_bytes: usize,
) -> Result<Vec<String>, LabelError> {
    let in_rust = Label::new(name, width, height, format).map(|label| {
        let mut lines = Vec::new();
        let mut checksum = Checksum::new();
        let mut frame = label.begin(|line| lines.push(line.to_owned()));
        for part in pixels.chunks(part_bytes) {
            frame.write(part);
            checksum.update(part);
        }
        frame.end();
        label.print_checksum(&checksum, |line| lines.push(line.to_owned()));
        lines
    });
    let input = C_PROGRAM.with_extension(format!("{:?}", std::thread::current().id()));
    fs::write(&input, pixels).unwrap();
    let in_c = Command::new(&*C_PROGRAM)
        .args([name, &width.to_string(), &height.to_string(), format, &part_bytes.to_string()])
        .stdin(File::open(input).unwrap())
        .output()
        .unwrap();
    assert_eq!(in_c.status.code(), Some(in_rust.is_err().into()), "{name:?} {format:?}");
    let printed = String::from_utf8(in_c.stdout).unwrap();
    assert_eq!(printed.lines().collect::<Vec<_>>(), in_rust.as_deref().unwrap_or_default());
    in_rust
}

#[test]
fn the_lines_are_those_of_version_1() {
    // The checksums are from Python's zlib.
    let expected = [
        "<fg1 begin flag 2x1 rgb565be adc03cc0>",
        "<fg1 data 0 +AAAHw==>",
        "<fg1 end flag 2x1 rgb565be ef9eeca1 d9caad32>",
        "<fg1 sum flag 2x1 rgb565be ef9eeca1 a162ed3e>",
    ];
    assert_eq!(print("flag", [2, 1], "rgb565be", &[0xf8, 0, 0, 0x1f], 4).unwrap(), expected);
}

#[test]
fn the_lines_do_not_depend_on_how_the_pixels_are_split() {
    for length in [0, 1, 2, 3, 71, 72, 73, 144, 10_001] {
        let pixels: Vec<u8> = (0..length).map(|index| (index * 89 % 257) as u8).collect();
        let lines =
            |part_bytes| print("café/two words", [length as u16, 1], "gray8", &pixels, part_bytes).unwrap();
        assert_eq!(lines(4096).len(), pixels.len().div_ceil(72) + 3);
        for part_bytes in [1, 50, 72] {
            assert_eq!(lines(part_bytes), lines(4096));
        }
    }
}

#[test]
fn the_longest_label_is_printed_whole() {
    let lines = print(&"n".repeat(100), [u16::MAX; 2], &"f".repeat(16), &[0], 1).unwrap();
    assert!(lines.iter().all(|line| line.ends_with('>')));
}

#[test]
fn a_label_that_would_break_a_line_is_refused_and_prints_nothing() {
    for name in ["", "a>b", "a<b", "a\nb", "a\x7f", &"n".repeat(101), &"n".repeat(500)] {
        assert_eq!(print(name, [1, 1], "gray8", &[0], 1), Err(LabelError::Name));
    }
    for format in ["", "rgb 565", "rgb>", &"f".repeat(17)] {
        assert_eq!(print("a", [1, 1], format, &[0], 1), Err(LabelError::Format));
    }
}
