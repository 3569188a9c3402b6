//! The emulator's services: Linux's system calls, and the counter.

#![allow(unsafe_code, reason = "the machine is reached through start.s")]

use core::ops::Range;

const READ: usize = 12;
const WRITE: usize = 13;
const EXIT: usize = 118;

/// What the counter is told. `xtensa/counter` has the same numbers.
#[derive(Clone, Copy)]
#[repr(usize)]
pub enum Signal {
    Start = 0x1000,
    Pause,
    Resume,
    Report,
}

unsafe extern "C" {
    fn system_call(number: usize, first: usize, second: usize, third: usize) -> isize;
    fn read_words(start: *const u32, end: *const u32);
    pub safe fn signal_counter(signal: Signal);
}

/// Reads as much of standard input as fits.
pub fn read_input(buffer: &mut [u8]) -> &str {
    // SAFETY: the call writes within `buffer`.
    let length = unsafe { system_call(READ, 0, buffer.as_mut_ptr().expose_provenance(), buffer.len()) };
    str::from_utf8(&buffer[..length as usize]).expect("the request is text")
}

pub fn print_line(line: &str) {
    for part in [line, "\n"] {
        // SAFETY: the call reads within `part`.
        unsafe { system_call(WRITE, 1, part.as_ptr().expose_provenance(), part.len()) };
    }
}

/// Does a known amount of work for each word.
pub fn read_each(words: &[u32]) {
    let Range { start, end } = words.as_ptr_range();
    if start != end {
        // SAFETY: it reads from `start` up to `end`.
        unsafe { read_words(start, end) };
    }
}

pub fn exit(status: usize) -> ! {
    loop {
        // SAFETY: the call takes no pointer.
        unsafe { system_call(EXIT, status, 0, 0) };
    }
}

#[cfg(target_arch = "xtensa")]
#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    use core::fmt::Write;

    let mut message = heapless::String::<200>::new();
    // A message that is cut short still helps.
    let _ = write!(message, "{info}");
    print_line(&message);
    exit(1)
}
