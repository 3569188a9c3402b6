//! Generated people, on a 128×160 colour screen.
//!
//! A name makes a [`Person`], a person has a [`Pose`] at any time, and a [`Portrait`] of the two draws into
//! any window.
//!
//! ```
//! use framegate_renderer::characters::portrait::{Person, Portrait, SCREEN};
//! use framegate_renderer::draw::{Rgb565Be, Strip};
//!
//! let person = Person::new("7");
//! let mut portrait = Portrait::new();
//! let mut buffer = [Rgb565Be::default(); 128 * 40];
//! for now_ms in [0, 33, 67] {
//!     portrait.update(&person, &person.pose_at(now_ms).saying("Good morning.", now_ms));
//!     for window in SCREEN.strips(40) {
//!         portrait.draw(&mut Strip::new(window, &mut buffer)?);
//!     }
//! }
//! # Ok::<(), framegate_renderer::draw::ShortBuffer>(())
//! ```

mod body;
mod character;
mod colours;
mod contours;
mod eyes;
mod glasses;
mod hair;
mod mesh;
mod motion;
mod mouth;
mod nose;
mod person;
mod pose;
mod skull;
mod speech;
mod view;

pub use self::character::{Act, CROWD};
pub use self::person::Person;
pub use self::pose::Pose;
use self::view::View;
use crate::draw::raster::{DisplayList, NonZero};
use crate::draw::{Blend, Draw, Strip, Window};

/// The whole screen.
pub const SCREEN: Window = Window::screen(128, 160);

type Shapes = DisplayList<NonZero, 1280, 40>;
type Rgb = [u8; 3];

/// One frame's shapes. It takes 26 KB, so keep one and update it.
#[derive(Clone, Debug)]
pub struct Portrait {
    backdrop: Rgb,
    shapes: Shapes,
}

const _: () = assert!(size_of::<Portrait>() < 27 * 1024);

impl Portrait {
    /// A black screen.
    pub const fn new() -> Self {
        Self { backdrop: [0; 3], shapes: Shapes::new() }
    }

    /// Does all of a frame's geometry.
    pub fn update(&mut self, person: &Person, pose: &Pose) {
        let Person { colours, skull, hair, eyes, nose, mouth, glasses, body, .. } = person;
        let (pose, shapes) = (pose.clamped(), &mut self.shapes);
        let view = View::new(skull, &pose);
        let hair_mesh = hair.mesh(&view);
        self.backdrop = colours.backdrop;
        shapes.clear();
        hair.draw_behind(shapes, &hair_mesh, &view, colours);
        body.draw(shapes, &view, colours);
        skull.draw(shapes, &view, colours, hair.shows_the_ears());
        mouth.draw(shapes, &view, &pose, colours);
        eyes.draw(shapes, &view, &pose, colours);
        nose.draw(shapes, &view, colours);
        if let Some(glasses) = glasses {
            glasses.draw(shapes, &view, eyes);
        }
        hair.draw_in_front(shapes, &hair_mesh, &view, colours);
    }

    /// Paints every pixel of a strip.
    pub fn draw<P: Blend>(&self, strip: &mut Strip<'_, P>) {
        strip.fill(P::from_rgb(self.backdrop));
        self.shapes.draw(strip);
    }
}

impl Default for Portrait {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Blend> Draw<P> for Portrait {
    fn draw(&self, strip: &mut Strip<'_, P>) {
        Self::draw(self, strip);
    }
}
