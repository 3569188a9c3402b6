//! The eye's reference engine as a scene. It needs `std`, so it cannot stand in the renderer's catalogue.

use framegate_art::eye::{Reference, SIZE};
use framegate_renderer::characters::eye::{Act, Pose, RoundEye};
use framegate_renderer::characters::{Case, Character, Colours, Dials, Options, OwnExpression, Scene};
use framegate_renderer::draw::{Blend, Draw, Pixel, Strip, Window};
use framegate_renderer::math::Real;

pub(super) static SCENE: Scene = Scene::of::<ReferenceEye>();

struct ReferenceEye;

/// The engine draws only whole screens.
#[derive(Default)]
struct Screen(Vec<[u8; 3]>);

impl<P: Pixel> Draw<P> for Screen {
    fn draw(&self, strip: &mut Strip<'_, P>) {
        let columns = strip.window().columns();
        for (y, row) in strip.rows_mut() {
            for (pixel, &rgb) in row.iter_mut().zip(&self.0[y * SIZE..][columns.clone()]) {
                *pixel = P::from_rgb(rgb);
            }
        }
    }
}

impl Character for ReferenceEye {
    const NAME: &str = "eye-reference";
    const ABOUT: &str = "The round eye, by the reference engine";
    const SCREEN: Window = RoundEye::SCREEN;
    const COLOURS: Colours = RoundEye::COLOURS;
    const CASES: &[Case<Act>] = RoundEye::CASES;
    const PREVIEW: &[Case<Act>] = RoundEye::PREVIEW;
    const DIALS: Option<Dials> = RoundEye::DIALS;
    const EXPRESSED: &[Case<Act>] = RoundEye::EXPRESSED;

    type Act = Act;
    type Pose = Pose;
    type Drawing<P: Blend> = Screen;

    fn with_options(_: &Options<'_>) -> Self {
        Self
    }

    fn perform(&mut self, act: Act, now_ms: u64) -> Pose {
        act.pose_at(now_ms)
    }

    fn update<P: Blend>(&self, screen: &mut Screen, pose: &Pose) {
        screen.0 = Reference::default().draw(&pose.expression.numbers(pose.side).into());
    }

    fn express(&self, pose: Pose, own: &OwnExpression<'_>, amount: Real, _: u64) -> Pose {
        pose.expressing(own, amount)
    }

    fn moments(&self, mark: &mut dyn FnMut(&str, u32)) {
        RoundEye::default().moments(mark);
    }
}
