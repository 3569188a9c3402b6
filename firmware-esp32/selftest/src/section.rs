//! The parts of a self-test, all made from the renderer's catalogue.

use framegate_renderer::characters::desk_toy::DeskToy;
use framegate_renderer::characters::eye::RoundEye;
use framegate_renderer::characters::eyes_idle::Idle;
use framegate_renderer::characters::head_turn::HeadTurn;
use framegate_renderer::characters::test_card::TestCard;
use framegate_renderer::characters::{CATALOGUE, Character, Colours, Options, Painter, Scene};
use framegate_renderer::draw::Window;

/// One bundled scene in one pixel format.
#[derive(Clone, Copy, Debug)]
pub struct Section {
    /// The scene's, or that of the suite that gives it a look.
    pub(crate) name: &'static str,
    /// What follows that name in the log.
    pub(crate) suffix: &'static str,
    pub(crate) screen: Window,
    pub(crate) painter: Painter,
    pub(crate) options: &'static Options<'static>,
    /// The names of the cases that are drawn. A last `*` stands for any ending.
    pub(crate) cases: &'static [&'static str],
}

impl Section {
    /// A character as its panel is sent it.
    pub const fn of<C: Character>() -> Self {
        Self::for_panel(&Scene::of::<C>())
    }

    /// Some of a character's cases, with a suite's look.
    pub(crate) const fn look<C: Character>(
        suite: &'static str,
        options: &'static Options<'static>,
        cases: &'static [&'static str],
    ) -> Self {
        Self { name: suite, screen: options.screen_or(C::SCREEN), options, cases, ..Self::of::<C>() }
    }

    /// The same look as it is gated, for a character whose edges are [blended](Colours::Blended).
    pub(crate) const fn in_rgb888<C: Character>(self) -> Self {
        Self { suffix: "-rgb888", painter: Scene::of::<C>().for_gate, ..self }
    }

    const fn for_panel(scene: &Scene) -> Self {
        let Scene { name, screen, for_panel: painter, .. } = *scene;
        Self { name, suffix: "", screen, painter, options: &Options::USUAL, cases: &["*"] }
    }

    /// A scene as it is gated, where its panel's frames do not follow from that.
    const fn for_gate(scene: &Scene) -> Option<Self> {
        match scene.colours {
            Colours::Blended => {
                Some(Self { suffix: "-rgb888", painter: scene.for_gate, ..Self::for_panel(scene) })
            }
            _ => None,
        }
    }
}

/// Room for two sections a scene, and the number that are used.
const SECTIONS: &([Section; 2 * CATALOGUE.len()], usize) = &{
    let (mut sections, mut count, mut scenes) = ([Section::for_panel(&CATALOGUE[0]); _], 0, CATALOGUE);
    while let [scene, rest @ ..] = scenes {
        sections[count] = Section::for_panel(scene);
        count += 1;
        if let Some(gated) = Section::for_gate(scene) {
            sections[count] = gated;
            count += 1;
        }
        scenes = rest;
    }
    (sections, count)
};

/// Every scene of the catalogue.
pub const ALL: &[&Section] = &{
    let (mut all, mut index) = ([&SECTIONS.0[0]; SECTIONS.1], 0);
    while index < all.len() {
        all[index] = &SECTIONS.0[index];
        index += 1;
    }
    all
};

/// The scenes of the board with a one-bit OLED.
pub const OLED: &[&Section] = &[&Section::of::<HeadTurn>()];

/// The scenes of the board with two round panels.
pub const EYES: &[&Section] =
    &[&Section::of::<RoundEye>(), &Section::of::<Idle>(), &Section::of::<TestCard>()];

/// The scenes of the desk toy.
pub const CORES3: &[&Section] = &[&Section::of::<DeskToy>(), &Section::of::<TestCard>()];
