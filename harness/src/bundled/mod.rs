//! The bundled scenes. This is the only part of the gate that knows the renderer.

mod blob;
mod desk_toy;
mod eye;
mod eyes_idle;
mod head_turn;
mod portrait;
mod self_test;
pub(crate) mod sim;
pub(crate) mod verify;

use framegate_core::frame::{Frame, Rgb, Size};
use framegate_core::picture::Picture;
use framegate_renderer::sink::{Strip, Window};
use framegate_renderer::test_card;

use self::desk_toy::script;
use crate::project::origin::{Cases, Origin};
use crate::project::suite::table::{self, Value};
use crate::project::suite::{CaseTable, Scenes};
use crate::report::preview::{Clip, Motion, Timing};

#[derive(Debug)]
pub(crate) struct Scene {
    pub name: &'static str,
    pub about: &'static str,
    pub cases: fn() -> Cases,
    /// What `preview` plays. With none, it shows the first case.
    pub motion: Option<Performance>,
}

/// Makes a scene's motion from the text of `--seed`, or from its usual seed. It may have no use for one.
pub(crate) type Performance = fn(Option<&str>) -> Motion;

pub(crate) const ALL: &[Scene] = &[
    Scene {
        name: "eye",
        about: "The round eye, by the fixed-point port that ships",
        cases: || eye::cases(eye::fixed_point),
        motion: Some(|_| eye::tour(eye::fixed_point)),
    },
    Scene {
        name: "eye-float",
        about: "The round eye, by the float port",
        cases: || eye::cases(eye::float),
        motion: Some(|_| eye::tour(eye::float)),
    },
    Scene {
        name: "eye-reference",
        about: "The round eye, by the reference engine",
        cases: || eye::cases(eye::reference),
        motion: Some(|_| eye::tour(eye::reference)),
    },
    Scene {
        name: "head-turn",
        about: "A one-bit face that turns in three dimensions",
        cases: head_turn::cases,
        motion: Some(|_| head_turn::motion()),
    },
    Scene {
        name: "eyes-idle",
        about: "The round eyes glance, blink and change mood; the seed is a name",
        cases: eyes_idle::cases,
        motion: Some(eyes_idle::pair),
    },
    Scene {
        name: "blob",
        about: "A soft character in sixteen expressions; the seed is a name",
        cases: blob::cases,
        motion: Some(blob::tour),
    },
    Scene {
        name: desk_toy::NAME,
        about: "A desk toy's face, which answers a script of timed inputs",
        cases: desk_toy::cases,
        motion: Some(|_| desk_toy::demo()),
    },
    Scene {
        name: "portrait",
        about: "A person made from a seed, who looks about and talks",
        cases: portrait::cases,
        motion: Some(portrait::motion),
    },
    Scene { name: "test-card", about: "Colour bars, a ramp and a border", cases: card, motion: None },
];

/// The bundled scenes, as suites see them.
pub(crate) struct Bundled;

impl Scenes for Bundled {
    fn case_keys(&self) -> &'static [&'static str] {
        &script::KEYS
    }

    fn cases(&self, name: &Value<'_>, tables: &[CaseTable<'_>]) -> table::Result<Cases> {
        let word = name.text()?;
        let mut cases = (named(word).ok_or_else(|| name.unknown_word(word, &names()))?.cases)();
        for case in tables.iter().filter(|_| word == desk_toy::NAME) {
            cases.extend(script::read(case)?.map(|script| (case.name.to_owned(), script.into_case())));
        }
        Ok(cases)
    }

    fn refuse_unread_keys(&self, names: &[&str], tables: &[CaseTable<'_>]) -> table::Result<()> {
        for case in tables.iter().filter(|_| !names.contains(&desk_toy::NAME)) {
            if let Some(lines) = case.table.get("script") {
                return Err(
                    lines.error("only the scene `desk-toy` plays scripts, and no source here is that")
                );
            }
            script::read(case)?;
        }
        Ok(())
    }
}

/// What `preview` plays for the scene `name`, if there is one.
pub(crate) fn clip(name: &str, seed: Option<&str>, timing: Timing) -> Option<anyhow::Result<Clip>> {
    named(name).map(|scene| match scene.motion {
        Some(motion) => Clip::of_motion(scene.name, motion(seed), timing),
        None => Clip::of_stills(scene.name, (scene.cases)().into_values().collect(), timing),
    })
}

/// The name of each scene, and a line about it.
pub(crate) fn list() -> Vec<(&'static str, &'static str)> {
    ALL.iter().map(|scene| (scene.name, scene.about)).collect()
}

fn named(name: &str) -> Option<&'static Scene> {
    ALL.iter().find(|scene| scene.name == name)
}

fn names() -> Vec<&'static str> {
    ALL.iter().map(|scene| scene.name).collect()
}

fn card() -> Cases {
    const SCREEN: Window = Window::screen(160, 120);
    let draw = || Picture::still(in_strips(SCREEN, SCREEN.height, |strip| test_card::draw(SCREEN, strip)));
    Cases::from([("card".to_owned(), Origin::drawn(draw))])
}

/// A frame put together from strips of `rows` rows, as a panel gets it.
fn in_strips(screen: Window, rows: u16, mut draw: impl FnMut(&mut Strip<'_, Rgb>)) -> Frame {
    let mut pixels = vec![Rgb::default(); screen.area()];
    let buffers = pixels.chunks_mut(usize::from(screen.width) * usize::from(rows));
    for (window, buffer) in screen.strips(rows).zip(buffers) {
        draw(&mut Strip::new(window, buffer).expect("each buffer was cut to its strip"));
    }
    Frame::new(size_of_screen(screen), pixels)
}

fn size_of_screen(screen: Window) -> Size {
    Size::new(screen.width.into(), screen.height.into()).expect("every bundled screen is small and not empty")
}
