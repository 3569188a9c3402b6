//! A character with its types hidden, so that one list can hold them all.

use super::{Character, Colours, Dials, Format, Options, Painter, Setting, Sizes};
use crate::draw::Window;

type Moments = fn(&Options<'_>, &mut dyn FnMut(&str, u32));

/// An entry of the [catalogue](super::CATALOGUE).
///
/// ```
/// use framegate_renderer::characters::{CATALOGUE, Options, Output};
/// use framegate_renderer::draw::Rgb565Be;
///
/// let mut buffer = [Rgb565Be::default(); 4096];
/// for scene in CATALOGUE {
///     let (case, mut bytes) = (scene.for_panel.cases().next().unwrap(), Vec::<u8>::new());
///     case.paint(0, &Options::default(), Output::new(&mut buffer, &mut |strip| bytes.extend(strip)))?;
///     assert!(bytes.len() >= scene.screen.area() / 8);
/// }
/// # Ok::<(), framegate_renderer::draw::ShortBuffer>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Scene {
    /// [`Character::NAME`].
    pub name: &'static str,
    /// [`Character::ABOUT`].
    pub about: &'static str,
    /// [`Character::SCREEN`].
    pub screen: Window,
    /// [`Character::COLOURS`].
    pub colours: Colours,
    /// [`Character::SETTINGS`].
    pub settings: &'static [Setting],
    /// [`Character::SIZES`].
    pub sizes: Sizes,
    /// [`Character::DIALS`].
    pub dials: Option<Dials>,
    /// Paints the frames that goldens hold.
    pub for_gate: Painter,
    /// Paints the frames that a panel is sent.
    pub for_panel: Painter,
    moments: Moments,
}

impl Scene {
    /// The entry for a character.
    pub const fn of<C: Character>() -> Self {
        let (gated, sent) = match C::COLOURS {
            Colours::Blended | Colours::Opaque => (Format::Rgb888, Format::Rgb565Be),
            Colours::Rgb565 => (Format::Rgb565Be, Format::Rgb565Be),
            Colours::OneBit => (Format::MonoPages, Format::MonoPages),
        };
        Self {
            name: C::NAME,
            about: C::ABOUT,
            screen: C::SCREEN,
            colours: C::COLOURS,
            settings: C::SETTINGS,
            sizes: C::SIZES,
            dials: C::DIALS,
            for_gate: Painter::of::<C>(gated),
            for_panel: Painter::of::<C>(sent),
            moments: |options, mark| C::with_options(options).moments(mark),
        }
    }

    /// [`Character::moments`].
    pub fn moments(&self, options: &Options<'_>, mut mark: impl FnMut(&str, u32)) {
        (self.moments)(options, &mut mark);
    }
}
