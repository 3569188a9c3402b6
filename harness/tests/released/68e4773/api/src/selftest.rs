use crate::*;

fn case_screen(it: selftest::Case) -> renderer::sink::Window { selftest::Case::screen(it) }
fn case_format(it: selftest::Case) -> &'static str { selftest::Case::format(it) }
fn case_label(it: selftest::Case) -> emitter::Label { selftest::Case::label(it) }
fn case_draw(it: selftest::Case, buffer: &mut [renderer::sink::Rgb565Be], take: impl FnMut(&[u8])) -> Result<(), renderer::sink::ShortBuffer> { selftest::Case::draw(it, buffer, take) }
fn case_draw_metered(it: selftest::Case, buffer: &mut [renderer::sink::Rgb565Be], meter: fn(bool), take: impl FnMut(&[u8])) -> Result<(), renderer::sink::ShortBuffer> { selftest::Case::draw_metered(it, buffer, meter, take) }
fn case_traits(it: selftest::Case) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + std::fmt::Display { it }
fn scene_traits(it: selftest::Scene) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Debug { it }
fn cases(scenes: &[&'static selftest::Scene]) -> impl Iterator<Item = selftest::Case> { selftest::cases(scenes) }
const _: &[&selftest::Scene] = selftest::ALL;
const _: &[&selftest::Scene] = selftest::CORES3;
const _: &[&selftest::Scene] = selftest::EYES;
const _: &[&selftest::Scene] = selftest::OLED;
const _: &str = selftest::LAST_LINE;
const _: () = assert!(selftest::Detail::Checksums as isize == 0);
const _: () = assert!(selftest::Detail::Frames as isize == 1);
fn detail_match(it: selftest::Detail) { match it { selftest::Detail::Checksums { .. } | selftest::Detail::Frames { .. } => {} } }
fn detail_traits(it: selftest::Detail) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
fn run(scenes: &[&'static selftest::Scene], detail: selftest::Detail, buffer: &mut [renderer::sink::Rgb565Be], print_line: impl FnMut(&str)) -> Result<(), renderer::sink::ShortBuffer> { selftest::run(scenes, detail, buffer, print_line) }
