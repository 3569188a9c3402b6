//! Any scene's cases and preview, as the gate's pictures.

use std::sync::Arc;

use framegate_core::choice::Choice;
use framegate_core::frame::{Depth, Frame, Size};
use framegate_core::picture::{Picture, PixelFormat, TimedFrame};
use framegate_renderer::characters::{Case, Character, Format, Options, Output, Playable, Scene};
use framegate_renderer::draw::{Blend, Draw, Rgb565Be, Strip, Window};

use crate::project::origin::{Cases, Origin};
use crate::report::preview::Motion;

/// Frames are put together from strips, as a panel gets them.
const BUFFER_PIXELS: usize = 360 * 60;
/// Between the screens of a preview, in pixels.
const GAP: u16 = 60;

/// The cases that the scene has in any suite.
pub(super) fn cases(scene: &'static Scene) -> Cases {
    let own = scene.for_gate.cases().filter(|case| !case.is_scripted);
    own.map(|case| (case.name.to_owned(), Origin::drawn(move || picture(scene, case)))).collect()
}

fn picture(scene: &'static Scene, case: Case<Playable>) -> Picture {
    let delay = (case.frames > 1).then(|| case.interval());
    Picture::drawn(case.frames as usize, move |index| {
        let frame = frame(scene, &case, case.at_ms(index as u32), &Options::default());
        TimedFrame { frame: Arc::new(frame), delay }
    })
}

/// What `preview` plays, unless the scene has nothing but its cases to show.
pub(super) fn motion(scene: &'static Scene, seed: Option<&str>) -> Option<Motion> {
    let screens: Vec<_> = scene.for_gate.preview().collect();
    let (first, mut poses) = (*screens.first()?, Vec::new());
    scene.moments(&options(seed), |name, at_ms| poses.push((name.to_owned(), at_ms)));
    let seed = seed.map(str::to_owned);
    let motion = Motion::new(first.at_ms(first.frames), first.at_ms(1), move |at_ms| {
        let frames = screens.iter().map(|case| frame(scene, case, at_ms, &options(seed.as_deref())));
        frames.reduce(|left, right| side_by_side(&left, &right)).expect("there is a first screen")
    });
    Some(motion.with_poses(poses))
}

fn options(seed: Option<&str>) -> Options<'_> {
    seed.map_or_else(Options::default, |seed| Options::default().with_seed(seed))
}

fn side_by_side(left: &Frame, right: &Frame) -> Frame {
    let [left_rows, right_rows] = [left, right].map(|frame| frame.pixels().chunks(frame.size().width()));
    let rows: Vec<_> =
        left_rows.zip(right_rows).flat_map(|(left, right)| [left, &[[0; 3]; GAP as usize], right]).collect();
    let width = left.size().width() as u16 + GAP + right.size().width() as u16;
    Frame::new(size_of_screen(Window::screen(width, left.size().height() as u16)), rows.concat())
}

fn frame(scene: &Scene, case: &Case<Playable>, at_ms: u32, options: &Options<'_>) -> Frame {
    let (mut buffer, mut bytes) =
        (vec![Rgb565Be::default(); BUFFER_PIXELS], Vec::with_capacity(3 * scene.screen.area()));
    case.paint(at_ms, options, Output::new(&mut buffer, &mut |strip| bytes.extend_from_slice(strip)))
        .expect("the buffer holds a strip");
    let (size, width) = (size_of_screen(scene.screen), usize::from(scene.screen.width));
    match scene.for_gate.format {
        Format::Rgb888 => Frame::new(size, bytes.as_chunks().0.to_vec()),
        Format::MonoPages => {
            Frame::from_fn(size, |x, y| [(bytes[y / 8 * width + x] >> (y % 8) & 1) * u8::MAX; 3])
        }
        format => unpack(format.name(), &bytes, scene.screen),
    }
}

/// A pose that is in none of its character's cases, as an RGB565 panel gets it.
pub(super) fn rgb565_frame<C: Character>(character: &C, pose: &C::Pose) -> Frame {
    let (mut drawing, mut pixels) = (C::Drawing::default(), vec![Rgb565Be::default(); C::SCREEN.area()]);
    character.update::<Rgb565Be>(&mut drawing, pose);
    drawing.draw(&mut Strip::new(C::SCREEN, &mut pixels).expect("the buffer holds the screen"));
    Frame::new(size_of_screen(C::SCREEN), pixels.into_iter().map(Blend::to_rgb).collect())
        .with_depth(Depth::RGB565)
}

/// A screen's bytes, in the colours and depth of the format with that name.
pub(super) fn unpack(format: &str, bytes: &[u8], screen: Window) -> Frame {
    PixelFormat::named(format)
        .expect("the renderer uses the gate's own formats")
        .unpack(bytes, size_of_screen(screen))
}

fn size_of_screen(screen: Window) -> Size {
    Size::new(screen.width.into(), screen.height.into()).expect("every bundled screen is small and not empty")
}
