//! What happens when. Everything here is worked out from a time that is passed in.

pub mod ambient;
mod dials;
pub mod stage;

pub use self::dials::Dial;
pub(crate) use self::dials::{dials, turned};
