use crate::*;

fn entry_fields<S>(it: renderer::stage::Entry<S>) -> (&'static str, S,) { (it.name, it.scene,) }
const fn entry_new<S>(name: &'static str, duration_ms: u32, scene: S) -> renderer::stage::Entry<S> { <renderer::stage::Entry<S>>::new(name, duration_ms, scene) }
const fn entry_manual_only<S>(it: renderer::stage::Entry<S>) -> renderer::stage::Entry<S> { <renderer::stage::Entry<S>>::manual_only(it) }
const fn entry_duration_ms<S>(it: &renderer::stage::Entry<S>) -> u32 { <renderer::stage::Entry<S>>::duration_ms(it) }
fn entry_traits<S>(it: renderer::stage::Entry<S>) -> impl Send where S: Send { it }
fn entry_traits_2<S>(it: renderer::stage::Entry<S>) -> impl Sync where S: Sync { it }
fn entry_traits_3<S>(it: renderer::stage::Entry<S>) -> impl Unpin where S: Unpin { it }
fn entry_traits_4<S: Clone>(it: renderer::stage::Entry<S>) -> impl Clone { it }
fn entry_traits_5<S: Copy>(it: renderer::stage::Entry<S>) -> impl Copy { it }
fn entry_traits_6<S: Debug>(it: renderer::stage::Entry<S>) -> impl Debug { it }
fn entry_traits_7<S: PartialEq>(it: renderer::stage::Entry<S>) -> impl PartialEq { it }
fn entry_traits_8<S: Eq>(it: renderer::stage::Entry<S>) -> impl Eq { it }
fn unknown_scene_traits<'n>(it: renderer::stage::UnknownScene<'n>) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
fn unknown_scene_traits_2(it: renderer::stage::UnknownScene<'_>) -> impl std::fmt::Display + std::error::Error { it }
fn mode_variant_manual() -> renderer::stage::Mode { renderer::stage::Mode::Manual }
fn mode_variant_ambient(dwell_ms: u32) -> renderer::stage::Mode { renderer::stage::Mode::Ambient { dwell_ms } }
fn mode_variant_demo() -> renderer::stage::Mode { renderer::stage::Mode::Demo }
fn mode_match(it: renderer::stage::Mode) { match it { renderer::stage::Mode::Manual { .. } | renderer::stage::Mode::Ambient { .. } | renderer::stage::Mode::Demo { .. } => {} } }
fn mode_traits(it: renderer::stage::Mode) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
fn showing_literal<'a, S>(entry: &'a renderer::stage::Entry<S>, at_ms: u32) -> renderer::stage::Showing<'a, S> { renderer::stage::Showing { entry, at_ms } }
fn showing_traits<'a, S>(it: renderer::stage::Showing<'a, S>) -> impl Send + Sync where S: Sync { it }
fn showing_traits_2<'a, S>(it: renderer::stage::Showing<'a, S>) -> impl Unpin { it }
fn showing_traits_3<'a, S: Debug>(it: renderer::stage::Showing<'a, S>) -> impl Debug { it }
fn showing_traits_4<'a, S: PartialEq>(it: renderer::stage::Showing<'a, S>) -> impl PartialEq { it }
fn showing_traits_5<'a, S: Eq>(it: renderer::stage::Showing<'a, S>) -> impl Eq { it }
const fn stage_new<'a, S, const N: usize>(entries: &'a [renderer::stage::Entry<S>; N], now_ms: u64) -> renderer::stage::Stage<'a, S> { <renderer::stage::Stage<'a, S>>::new::<N>(entries, now_ms) }
fn stage_showing<'a, S>(it: &renderer::stage::Stage<'a, S>, now_ms: u64) -> renderer::stage::Showing<'a, S> { <renderer::stage::Stage<'a, S>>::showing(it, now_ms) }
const fn stage_mode<'a, S>(it: &renderer::stage::Stage<'a, S>) -> renderer::stage::Mode { <renderer::stage::Stage<'a, S>>::mode(it) }
fn stage_set_mode<'a, S>(it: &mut renderer::stage::Stage<'a, S>, mode: renderer::stage::Mode, now_ms: u64) { <renderer::stage::Stage<'a, S>>::set_mode(it, mode, now_ms) }
fn stage_tap<'a, S>(it: &mut renderer::stage::Stage<'a, S>, now_ms: u64) { <renderer::stage::Stage<'a, S>>::tap(it, now_ms) }
fn stage_select<'a, 'n, S>(it: &mut renderer::stage::Stage<'a, S>, name: &'n str, now_ms: u64) -> Result<(), renderer::stage::UnknownScene<'n>> { <renderer::stage::Stage<'a, S>>::select(it, name, now_ms) }
fn stage_cue<'a, 'n, S>(it: &mut renderer::stage::Stage<'a, S>, name: &'n str, now_ms: u64) -> Result<(), renderer::stage::UnknownScene<'n>> { <renderer::stage::Stage<'a, S>>::cue(it, name, now_ms) }
const fn stage_clear_cue<'a, S>(it: &mut renderer::stage::Stage<'a, S>) { <renderer::stage::Stage<'a, S>>::clear_cue(it) }
fn stage_pin<'a, 'n, S>(it: &mut renderer::stage::Stage<'a, S>, name: &'n str, now_ms: u64) -> Result<(), renderer::stage::UnknownScene<'n>> { <renderer::stage::Stage<'a, S>>::pin(it, name, now_ms) }
const fn stage_unpin<'a, S>(it: &mut renderer::stage::Stage<'a, S>) { <renderer::stage::Stage<'a, S>>::unpin(it) }
fn stage_traits<'a, S>(it: renderer::stage::Stage<'a, S>) -> impl Send + Sync where S: Sync { it }
fn stage_traits_2<'a, S>(it: renderer::stage::Stage<'a, S>) -> impl Unpin { it }
fn stage_traits_3<'a, S: Clone>(it: renderer::stage::Stage<'a, S>) -> impl Clone { it }
fn stage_traits_4<'a, S: Debug>(it: renderer::stage::Stage<'a, S>) -> impl Debug { it }
