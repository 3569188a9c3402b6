//! The bundled scenes. This is the only part of the gate that knows the renderer.

mod boards;
mod desk_toy;
mod reference_eye;
mod scene;
mod self_test;
pub(crate) mod sim;
pub(crate) mod verify;

use framegate_renderer::characters::{CATALOGUE, Scene, eye};

pub(crate) use self::boards::{boards, flashing};
use self::desk_toy::script;
use crate::project::origin::Cases;
use crate::project::suite::table::{self, Value};
use crate::project::suite::{CaseTable, Scenes};
use crate::report::preview::{Clip, Timing};

/// The catalogue, with the two engines of the eye that run only on a host listed after its first entry.
fn scenes() -> impl Iterator<Item = &'static Scene> {
    let (first, rest) = CATALOGUE.split_at(1);
    first.iter().chain([&eye::float::SCENE, &reference_eye::SCENE]).chain(rest)
}

/// The bundled scenes, as suites see them.
pub(crate) struct Bundled;

impl Scenes for Bundled {
    fn case_keys(&self) -> &'static [&'static str] {
        &script::KEYS
    }

    fn cases(&self, name: &Value<'_>, tables: &[CaseTable<'_>]) -> table::Result<Cases> {
        let word = name.text()?;
        let mut cases = scene::cases(named(word).ok_or_else(|| name.unknown_word(word, &names()))?);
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
    named(name).map(|scene| match scene::motion(scene, seed) {
        Some(motion) => Clip::of_motion(scene.name, motion, timing),
        None => Clip::of_stills(scene.name, scene::cases(scene).into_values().collect(), timing),
    })
}

/// The name of each scene, and a line about it.
pub(crate) fn list() -> Vec<(&'static str, &'static str)> {
    scenes().map(|scene| (scene.name, scene.about)).collect()
}

fn named(name: &str) -> Option<&'static Scene> {
    scenes().find(|scene| scene.name == name)
}

fn names() -> Vec<&'static str> {
    scenes().map(|scene| scene.name).collect()
}
