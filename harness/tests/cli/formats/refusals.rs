use gif::DisposalMethod::Keep;

use super::animation::{film, gif};
use super::*;

/// A PNG with other data at the start of a chunk, and that chunk's CRC put right.
fn with_chunk_start(mut png: Vec<u8>, name: [u8; 4], start: &[u8]) -> Vec<u8> {
    let at = png.windows(4).position(|window| window == name).unwrap();
    let end = at + 4 + u32::from_be_bytes(png[at - 4..at].try_into().unwrap()) as usize;
    png[at + 4..][..start.len()].copy_from_slice(start);
    let crc = crc32fast::hash(&png[at..end]);
    png[end..][..4].copy_from_slice(&crc.to_be_bytes());
    png
}

#[test]
fn what_is_not_a_picture_is_called_what_it_is() {
    let pointer =
        format!("version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 12\n", "a".repeat(64));
    assert_refused(&pointer, "", "git lfs pull");
    assert_refused(&pointer, &format!("--pixels gray8 --size {}x1", pointer.len()), "git lfs pull");
    assert_refused("", "", "empty");
    assert_refused(b"\xff\xd8\xff\xe0", "", "JPEG");
    assert_refused(b"\x89PNG\n\x1a\n\0\0", "", "line endings");
    assert_refused("boot\n<fg1 data 0 AA==>\n", "", "serial log");
    assert_refused(lvgl(0x20, 0, [1, 1, 1], &[0]), "", "colour format 0x20");
}

#[test]
fn a_file_that_is_cut_short_anywhere_never_passes_even_against_itself() {
    let files = [
        rgb(1, &[RED]),
        film(&["rgb", "bgr"]),
        gif(&[(0, "rgb", Keep), (0, "bgr", Keep)], 5),
        bmp16(2, 1, 3, &[0xf800, 0x07e0, 0x001f], b"\0\xf8\x1f\0"),
        lvgl(0x14, 0, [1, 1, 2], b"\0\xf8\xff"),
        b"P6 1 1 255\n\xff\0\0".to_vec(),
    ];
    for file in files {
        assert_reads_as(&file, &file, "");
        for length in 0..file.len() {
            assert_status(2, &file[..length], &file[..length], "");
        }
    }
}

#[test]
fn damage_in_a_late_frame_or_an_ancillary_chunk_is_found() {
    let bad_pixels = with_chunk_start(film(&["rgb", "bgr"]), *b"fdAT", &[0, 0, 0, 2, 0xff]);
    let missing_frame = with_chunk_start(film(&["rgb", "bgr"]), *b"acTL", &3_u32.to_be_bytes());
    let mut bad_alpha =
        png_with([1, 1], (ColorType::Grayscale, BitDepth::Eight), &[0], &[(b"tRNS", &[0, 0])]);
    bad_alpha[42] = 1;
    for file in [bad_pixels, missing_frame, bad_alpha] {
        assert!(assert_status(2, &file, &file, "").contains("not a valid PNG"));
    }
}

#[test]
fn a_small_file_that_claims_too_much_is_refused() {
    let size = |side: u32| [side.to_be_bytes(); 2].concat();
    let mut wide_gif = gif(&[(0, "r", Keep)], 0);
    wide_gif[6..10].fill(0xff);
    let mut heavy_gif = gif(&[(0, "r", Keep); 200], 0);
    heavy_gif[6..10].copy_from_slice(&[0, 0x20, 0, 0x20]);
    for file in [
        with_chunk_start(rgb(1, &[RED]), *b"IHDR", &size(60_000)),
        with_chunk_start(film(&["rgb"]), *b"acTL", &65_537_u32.to_be_bytes()),
        wide_gif,
        heavy_gif,
        gif(&vec![(0, "r", Keep); 65_537], 0),
        bmp16(60_000, -60_000, 0, &[], &[]),
        lvgl(0x12, 0, [60_000, 60_000, 0], &[]),
        b"P6 60000 60000 255\n".to_vec(),
        b"#define a_width 60000\n#define a_height 60000\nchar a_bits[] = {0};".to_vec(),
    ] {
        assert_refused(file, "", "over the limit");
    }
}

#[test]
fn netpbm_faults_are_named() {
    assert_refused("P2 1 1 0 0", "", "its maximum value is 0");
    assert_refused("P2 1 1 7 8", "", "a sample is 8, over the maximum of 7");
    assert_refused("P1 2 1 02", "", "\"2\" where 0 or 1 should be");
    assert_refused("P5 2 1 255\n\r\nab", "", "2 bytes follow the pixels");
    assert_refused("P5 1 1 255\na#b", "", "2 bytes follow the pixels");
    assert_refused("P5 99999999999 1 255\n", "", "where the width should be");
}

#[test]
fn a_png_whose_adler_checksum_is_wrong_is_refused() {
    let files =
        [(rgb(1, &[RED]), *b"IDAT"), (film(&["rgb", "bgr"]), *b"IDAT"), (film(&["rgb", "bgr"]), *b"fdAT")];
    for (file, name) in files {
        let at = file.windows(4).position(|window| window == name).unwrap();
        let length = u32::from_be_bytes(file[at - 4..at].try_into().unwrap()) as usize;
        let mut data = file[at + 4..][..length].to_vec();
        data[length - 1] ^= 1;
        assert_refused(with_chunk_start(file, name, &data), "", "not a valid PNG");
    }
}
