use crate::*;

fn label_new(name: impl std::fmt::Display, width: u16, height: u16, format: &str) -> Result<emitter::Label, emitter::LabelError> { emitter::Label::new(name, width, height, format) }
fn label_print_frame(it: &emitter::Label, pixels: &[u8], print_line: impl FnMut(&str)) { emitter::Label::print_frame(it, pixels, print_line) }
fn label_begin<'it, P: FnMut(&str)>(it: &'it emitter::Label, print_line: P) -> emitter::FramePrinter<'it, P> { emitter::Label::begin::<P>(it, print_line) }
fn label_print_checksum(it: &emitter::Label, checksum: &emitter::Checksum, print_line: impl FnMut(&str)) { emitter::Label::print_checksum(it, checksum, print_line) }
fn label_traits(it: emitter::Label) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug { it }
const _: () = assert!(emitter::LabelError::Name as isize == 0);
const _: () = assert!(emitter::LabelError::Format as isize == 1);
fn label_error_traits(it: emitter::LabelError) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + std::fmt::Display + std::error::Error { it }
fn frame_printer_write<P: FnMut(&str)>(it: &mut emitter::FramePrinter<'_, P>, pixels: &[u8]) { <emitter::FramePrinter<'_, P>>::write(it, pixels) }
fn frame_printer_end<P: FnMut(&str)>(it: emitter::FramePrinter<'_, P>) { <emitter::FramePrinter<'_, P>>::end(it) }
fn frame_printer_traits<'a, P>(it: emitter::FramePrinter<'a, P>) -> impl Send where P: Send { it }
fn frame_printer_traits_2<'a, P>(it: emitter::FramePrinter<'a, P>) -> impl Sync where P: Sync { it }
fn frame_printer_traits_3<'a, P>(it: emitter::FramePrinter<'a, P>) -> impl Unpin where P: Unpin { it }
fn checksum_new() -> emitter::Checksum { emitter::Checksum::new() }
fn checksum_update(it: &mut emitter::Checksum, pixels: &[u8]) { emitter::Checksum::update(it, pixels) }
fn checksum_value(it: &emitter::Checksum) -> u32 { emitter::Checksum::value(it) }
fn checksum_traits(it: emitter::Checksum) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Default + Debug { it }
