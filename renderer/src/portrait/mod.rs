//! Generated people, on a 128×160 colour screen.
//!
//! A name makes a [`Person`], a person has a [`Pose`] at any time, and a [`Portrait`] of the two draws into
//! any window.
//!
//! ```
//! use framegate_renderer::portrait::{Person, Portrait, SCREEN};
//! use framegate_renderer::sink::{Rgb565Be, Strip};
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
//! # Ok::<(), framegate_renderer::sink::ShortBuffer>(())
//! ```

mod body;
mod cases;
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

pub use self::cases::{CASES, CROWD, Case};
pub use self::person::Person;
pub use self::pose::Pose;
use self::view::View;
use crate::raster::Layers;
use crate::sink::{Blend, Strip, Window};

/// The whole screen.
pub const SCREEN: Window = Window::screen(128, 160);

type Canvas = Layers<1280, 40>;
type Rgb = [u8; 3];

/// One frame's shapes. It takes 26 KB, so keep one and update it.
#[derive(Clone, Debug)]
pub struct Portrait {
    backdrop: Rgb,
    canvas: Canvas,
}

const _: () = assert!(size_of::<Portrait>() < 27 * 1024);

impl Portrait {
    /// A black screen.
    pub const fn new() -> Self {
        Self { backdrop: [0; 3], canvas: Canvas::new() }
    }

    /// Does all of a frame's geometry.
    pub fn update(&mut self, person: &Person, pose: &Pose) {
        let Person { colours, skull, hair, eyes, nose, mouth, glasses, body, .. } = person;
        let (pose, canvas) = (pose.clamped(), &mut self.canvas);
        let view = View::new(skull, &pose);
        let hair_mesh = hair.mesh(&view);
        self.backdrop = colours.backdrop;
        canvas.clear();
        hair.draw_behind(canvas, &hair_mesh, &view, colours);
        body.draw(canvas, &view, colours);
        skull.draw(canvas, &view, colours, hair.shows_the_ears());
        mouth.draw(canvas, &view, &pose, colours);
        eyes.draw(canvas, &view, &pose, colours);
        nose.draw(canvas, &view, colours);
        if let Some(glasses) = glasses {
            glasses.draw(canvas, &view, eyes);
        }
        hair.draw_in_front(canvas, &hair_mesh, &view, colours);
    }

    /// Paints every pixel of a strip.
    pub fn draw<P: Blend>(&self, strip: &mut Strip<'_, P>) {
        strip.fill(P::from_rgb(self.backdrop));
        self.canvas.draw(strip);
    }
}

impl Default for Portrait {
    fn default() -> Self {
        Self::new()
    }
}
