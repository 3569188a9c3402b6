use crate::*;

fn cores3_axis_literal(id: u8, zero: u16, reversed: bool) -> boards::cores3::Axis { boards::cores3::Axis { id, zero, reversed } }
const _: boards::cores3::Axis = boards::cores3::Axis::PAN;
const _: boards::cores3::Axis = boards::cores3::Axis::TILT;
fn cores3_axis_traits(it: boards::cores3::Axis) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug { it }
fn cores3_servo_port<It: boards::cores3::ServoPort>(it: It) -> impl embedded_io::Read + embedded_io::ReadReady + embedded_io::Write { it }
fn cores3_servo_port_for_all<It: embedded_io::Read + embedded_io::ReadReady + embedded_io::Write>(it: It) -> impl boards::cores3::ServoPort { it }
fn cores3_shadow(it: boards::cores3::Shadow) -> [[u16; 320]; 240] { it }
const _: u32 = boards::cores3::PERIOD_US;
const _: usize = boards::cores3::STRIP_PIXELS;
fn cores3_settings_literal(backlight: u8, pan: boards::cores3::Axis, tilt: boards::cores3::Axis) -> boards::cores3::Settings { boards::cores3::Settings { backlight, pan, tilt } }
fn cores3_settings_traits(it: boards::cores3::Settings) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug { it }
fn cores3_parts_literal<'a, B, P, I, U>(bus: B, panel: boards::panel::Panel<P>, shadow: &'a mut boards::cores3::Shadow, i2c: I, servos: U) -> boards::cores3::Parts<'a, B, P, I, U> { boards::cores3::Parts { bus, panel, shadow, i2c, servos } }
fn cores3_parts_traits<'a, B, P, I, U>(it: boards::cores3::Parts<'a, B, P, I, U>) -> impl Send where B: Send, I: Send, U: Send, P: Send { it }
fn cores3_parts_traits_2<'a, B, P, I, U>(it: boards::cores3::Parts<'a, B, P, I, U>) -> impl Sync where B: Sync, I: Sync, U: Sync, P: Sync { it }
fn cores3_parts_traits_3<'a, B, P, I, U>(it: boards::cores3::Parts<'a, B, P, I, U>) -> impl Unpin where B: Unpin, I: Unpin, U: Unpin, P: Unpin { it }
fn cores3_toy_new<'a, B: boards::panel::DmaBus, P: boards::panel::Pin, I: embedded_hal::i2c::I2c, U: boards::cores3::ServoPort>(director: renderer::desk_toy::Director<'a>, parts: boards::cores3::Parts<'a, B, P, I, U>, settings: boards::cores3::Settings, picture: boards::Picture) -> boards::cores3::Toy<'a, B, P, I, U> { <boards::cores3::Toy<'a, B, P, I, U>>::new(director, parts, settings, picture) }
fn cores3_toy_frame<'a, B: boards::panel::DmaBus, P: boards::panel::Pin, I: embedded_hal::i2c::I2c, U: boards::cores3::ServoPort>(it: &mut boards::cores3::Toy<'a, B, P, I, U>, cpu: &mut impl boards::Cpu, now_ms: u64) { <boards::cores3::Toy<'a, B, P, I, U>>::frame(it, cpu, now_ms) }
fn cores3_toy_traits<'a, B, P, I, U>(it: boards::cores3::Toy<'a, B, P, I, U>) -> impl Unpin where B: Unpin, I: Unpin, U: Unpin, P: Unpin { it }
const _: u32 = boards::eyes::PERIOD_US;
const _: usize = boards::eyes::STRIP_PIXELS;
fn eyes_eye_screen_new<P: boards::panel::Pin>(side: renderer::eye::Side, idle: renderer::eyes_idle::Idle, panel: boards::panel::Panel<P>, picture: boards::Picture) -> boards::eyes::EyeScreen<P> { <boards::eyes::EyeScreen<P>>::new(side, idle, panel, picture) }
fn eyes_eye_screen_frame<P: boards::panel::Pin>(it: &mut boards::eyes::EyeScreen<P>, cpu: &mut impl boards::Cpu, bus: &mut impl boards::panel::DmaBus, now_ms: u64) { <boards::eyes::EyeScreen<P>>::frame(it, cpu, bus, now_ms) }
fn eyes_eye_screen_traits<P>(it: boards::eyes::EyeScreen<P>) -> impl Send where P: Send { it }
fn eyes_eye_screen_traits_2<P>(it: boards::eyes::EyeScreen<P>) -> impl Sync where P: Sync { it }
fn eyes_eye_screen_traits_3<P>(it: boards::eyes::EyeScreen<P>) -> impl Unpin where P: Unpin { it }
const _: u32 = boards::oled::PERIOD_US;
fn oled_settings_literal(address: u8, upside_down: bool) -> boards::oled::Settings { boards::oled::Settings { address, upside_down } }
fn oled_settings_traits(it: boards::oled::Settings) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug { it }
fn oled_oled_new<I: embedded_hal::i2c::I2c>(i2c: I, settings: boards::oled::Settings, picture: boards::Picture, now_ms: u64) -> boards::oled::Oled<I> { <boards::oled::Oled<I>>::new(i2c, settings, picture, now_ms) }
fn oled_oled_frame<I: embedded_hal::i2c::I2c>(it: &mut boards::oled::Oled<I>, cpu: &mut impl boards::Cpu, now_ms: u64, pressed: bool) { <boards::oled::Oled<I>>::frame(it, cpu, now_ms, pressed) }
fn oled_oled_traits<I>(it: boards::oled::Oled<I>) -> impl Send where I: Send { it }
fn oled_oled_traits_2<I>(it: boards::oled::Oled<I>) -> impl Sync where I: Sync { it }
fn oled_oled_traits_3<I>(it: boards::oled::Oled<I>) -> impl Unpin where I: Unpin { it }
use boards::panel::ColorInversion as _;
use boards::panel::ColorOrder as _;
use boards::panel::Orientation as _;
use boards::panel::Rotation as _;
fn panel_dma_bus<It: boards::panel::DmaBus>(it: It) -> impl Sized { it }
fn panel_dma_bus_spare<'it, It: boards::panel::DmaBus>(it: &'it mut It) -> &'it mut [renderer::sink::Rgb565Be] { <It as boards::panel::DmaBus>::spare(it) }
fn panel_dma_bus_start<It: boards::panel::DmaBus>(it: &mut It, framing: boards::panel::Framing, pixels: usize) -> Result<(), It::Error> { <It as boards::panel::DmaBus>::start(it, framing, pixels) }
fn panel_dma_bus_wait<It: boards::panel::DmaBus>(it: &mut It) { <It as boards::panel::DmaBus>::wait(it) }
fn panel_dma_bus_write<It: boards::panel::DmaBus>(it: &mut It, framing: boards::panel::Framing, bytes: &[u8]) -> Result<(), It::Error> { <It as boards::panel::DmaBus>::write(it, framing, bytes) }
struct OwnDmaBus<X>(X);
impl<X> boards::panel::DmaBus for OwnDmaBus<X> {
    type Error = ();
    fn spare(&mut self) -> &mut [renderer::sink::Rgb565Be] { loop {} }
    fn start(&mut self, _: boards::panel::Framing, _: usize) -> Result<(), Self::Error> { loop {} }
    fn wait(&mut self) { loop {} }
    fn write(&mut self, _: boards::panel::Framing, _: &[u8]) -> Result<(), Self::Error> { loop {} }
}
fn panel_framing_variant_plain() -> boards::panel::Framing { boards::panel::Framing::Plain }
fn panel_framing_variant_addressed(opcode: u8, address: u32, quad: bool) -> boards::panel::Framing { boards::panel::Framing::Addressed { opcode, address, quad } }
fn panel_framing_match(it: boards::panel::Framing) { match it { boards::panel::Framing::Plain { .. } | boards::panel::Framing::Addressed { .. } => {} } }
fn panel_framing_traits(it: boards::panel::Framing) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
const _: usize = boards::panel::MAX_COMMAND_BYTES;
fn panel_pin<It: boards::panel::Pin>(it: It) -> impl embedded_hal::digital::OutputPin<Error = std::convert::Infallible> { it }
fn panel_pin_for_all<It: embedded_hal::digital::OutputPin<Error = std::convert::Infallible>>(it: It) -> impl boards::panel::Pin { it }
fn panel_controller_variant_ili9342c() -> boards::panel::Controller { boards::panel::Controller::Ili9342c }
fn panel_controller_variant_st77916(field0: &'static [boards::panel::VendorCommand]) -> boards::panel::Controller { boards::panel::Controller::St77916(field0) }
fn panel_controller_match(it: boards::panel::Controller) { match it { boards::panel::Controller::Ili9342c { .. } | boards::panel::Controller::St77916 { .. } => {} } }
fn panel_controller_traits(it: boards::panel::Controller) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug { it }
fn panel_settings_literal(controller: boards::panel::Controller, colour_order: mipidsi::options::ColorOrder, inversion: mipidsi::options::ColorInversion, orientation: mipidsi::options::Orientation) -> boards::panel::Settings { boards::panel::Settings { controller, colour_order, inversion, orientation } }
const _: boards::panel::Settings = boards::panel::Settings::CORES3;
const fn panel_settings_st77916(vendor_table: &'static [boards::panel::VendorCommand]) -> boards::panel::Settings { boards::panel::Settings::st77916(vendor_table) }
fn panel_settings_traits(it: boards::panel::Settings) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug { it }
fn panel_vendor_command(it: boards::panel::VendorCommand) -> (u8, &'static [u8], u16) { it }
const fn panel_panel_qspi<P: boards::panel::Pin>(name: &'static str, settings: boards::panel::Settings, select: P) -> boards::panel::Panel<P> { <boards::panel::Panel<P>>::qspi(name, settings, select) }
fn panel_panel_spi<P: boards::panel::Pin>(name: &'static str, settings: boards::panel::Settings, select: P, data_command: P) -> boards::panel::Panel<P> { <boards::panel::Panel<P>>::spi(name, settings, select, data_command) }
fn panel_panel_traits<P>(it: boards::panel::Panel<P>) -> impl Send where P: Send { it }
fn panel_panel_traits_2<P>(it: boards::panel::Panel<P>) -> impl Sync where P: Sync { it }
fn panel_panel_traits_3<P>(it: boards::panel::Panel<P>) -> impl Unpin where P: Unpin { it }
fn cpu<It: boards::Cpu>(it: It) -> impl embedded_hal::delay::DelayNs { it }
fn cpu_as_object(_: &dyn boards::Cpu) {}
fn cpu_now_us<It: boards::Cpu>(it: &It) -> u64 { <It as boards::Cpu>::now_us(it) }
fn cpu_log<It: boards::Cpu>(it: &mut It, line: std::fmt::Arguments<'_>) { <It as boards::Cpu>::log(it, line) }
fn cpu_feed_watchdog<It: boards::Cpu>(it: &mut It) { <It as boards::Cpu>::feed_watchdog(it) }
struct OwnCpu<X>(X);
impl<X> boards::Cpu for OwnCpu<X> where Self: embedded_hal::delay::DelayNs {
    fn now_us(&self) -> u64 { loop {} }
    fn log(&mut self, _: std::fmt::Arguments<'_>) { loop {} }
    fn feed_watchdog(&mut self) { loop {} }
}
const fn lockstep_new() -> boards::Lockstep { boards::Lockstep::new() }
fn lockstep_lead(it: &boards::Lockstep, now_ms: u64, work: impl FnOnce()) { boards::Lockstep::lead(it, now_ms, work) }
fn lockstep_follow(it: &boards::Lockstep, work: impl FnOnce(u64)) { boards::Lockstep::follow(it, work) }
fn lockstep_traits(it: boards::Lockstep) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Debug + Default { it }
const fn pacer_new(period_us: u32) -> boards::Pacer { boards::Pacer::new(period_us) }
fn pacer_frame<C: boards::Cpu>(it: &mut boards::Pacer, cpu: &mut C, work: impl FnOnce(&mut C, u64)) { boards::Pacer::frame::<C>(it, cpu, work) }
fn pacer_traits(it: boards::Pacer) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Debug { it }
const _: () = assert!(boards::Picture::Character as isize == 0);
const _: () = assert!(boards::Picture::TestCard as isize == 1);
fn picture_match(it: boards::Picture) { match it { boards::Picture::Character { .. } | boards::Picture::TestCard { .. } => {} } }
fn picture_traits(it: boards::Picture) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
