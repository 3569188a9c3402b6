//! Reads a number from ESP-IDF's key-value store in flash (NVS).
//!
//! The `esp-nvs` crate needs an allocator, and writes to a store that it finds in disorder. This never writes.

use crc::{Algorithm, CRC_32_ISO_HDLC, Crc, NoTable};

/// Where M5Stack's partition table has the store. espflash's table starts it in the same place.
const START: u32 = 0x9000;
const PAGES: u32 = 4;
const PAGE_BYTES: u32 = 4096;

/// A page is made of these: its header, two bits of state for each entry, and then the entries.
type Block = [u8; 32];
const ENTRIES: u32 = 126;
/// Active, full, and being copied to another page.
const LIVE_PAGES: [u32; 3] = [0xFFFF_FFFE, 0xFFFF_FFFC, 0xFFFF_FFF8];
const WRITTEN: u8 = 0b10;

/// The namespace whose keys are the names of the others.
const NAMESPACES: u8 = 0;
const U8: u8 = 0x01;
const I32: u8 = 0x14;

const CRC: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&Algorithm { init: 0, ..CRC_32_ISO_HDLC });

pub(super) fn read_i32(
    read_flash: &mut impl FnMut(u32, &mut [u8]) -> bool,
    namespace: &str,
    key: &str,
) -> Option<i32> {
    let [index, ..] = find(read_flash, NAMESPACES, U8, namespace)?.to_le_bytes();
    find(read_flash, index, I32, key).map(u32::cast_signed)
}

/// The newest value of a key. After a loss of power there can be two.
fn find(
    read_flash: &mut impl FnMut(u32, &mut [u8]) -> bool,
    namespace: u8,
    kind: u8,
    key: &str,
) -> Option<u32> {
    let mut newest = None;
    for page in (0..PAGES).map(|page| START + page * PAGE_BYTES) {
        let mut block = |index: u32| {
            let mut block = Block::default();
            read_flash(page + index * size_of::<Block>() as u32, &mut block).then_some(block)
        };
        let (header, states) = (block(0)?, block(1)?);
        if !LIVE_PAGES.contains(&word(&header, 0)) || word(&header, 28) != checksum(&[&header[4..28]]) {
            continue;
        }
        let sequence = word(&header, 4);
        for index in
            (0..ENTRIES).filter(|index| states[*index as usize / 4] >> (index % 4 * 2) & 3 == WRITTEN)
        {
            // The checksum also passes over the blocks that hold the rest of a string.
            let entry = block(2 + index)?;
            if entry[..2] == [namespace, kind]
                && entry[8..24].split(|&byte| byte == 0).next() == Some(key.as_bytes())
                && word(&entry, 4) == checksum(&[&entry[..4], &entry[8..]])
            {
                newest = newest.max(Some((sequence, index, word(&entry, 24))));
            }
        }
    }
    newest.map(|(.., value)| value)
}

fn word(block: &Block, at: usize) -> u32 {
    u32::from_le_bytes(block.as_chunks().0[at / 4])
}

fn checksum(pieces: &[&[u8]]) -> u32 {
    let mut digest = CRC.digest();
    for piece in pieces {
        digest.update(piece);
    }
    digest.finalize()
}
