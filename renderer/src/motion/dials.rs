//! Sets of numbers that describe a look, and blend from one look to another.

use crate::math::Real;

/// One number of an expression, and its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dial {
    /// Its key in a suite.
    pub name: &'static str,
    /// Its least value.
    pub least: Real,
    /// Its greatest value.
    pub most: Real,
}

/// Declares a set of numbers that can be blended, each with its range and its resting value.
macro_rules! dials {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $dial:ident: $least:literal..=$most:literal = $rest:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$doc])* #[doc = concat!("From ", $least, " to ", $most, ".")] pub $dial: Real,)*
        }

        impl $name {
            const REST: Self = Self { $($dial: whole($rest),)* };

            pub(crate) const DIALS: &[$crate::motion::Dial] =
                &[$($crate::motion::Dial { name: stringify!($dial), least: whole($least), most: whole($most) },)*];

            pub(crate) fn dial(&mut self, name: &str) -> Option<&mut Real> {
                match name {
                    $(stringify!($dial) => Some(&mut self.$dial),)*
                    _ => None,
                }
            }

            /// This at 0, `other` at 1, and in between otherwise. `amount` is clamped.
            #[must_use]
            pub fn blend(&self, other: &Self, amount: Real) -> Self {
                let amount = $crate::math::unit(amount);
                Self { $($dial: $crate::math::lerp(self.$dial, other.$dial, amount),)* }
            }

            pub(crate) fn clamped(&self) -> Self {
                Self { $($dial: self.$dial.clamp(whole($least), whole($most)),)* }
            }

            /// Each number as `choose` makes it from its least and its most.
            #[cfg(test)]
            pub(crate) fn from_ranges(mut choose: impl FnMut(Real, Real) -> Real) -> Self {
                Self { $($dial: choose(whole($least), whole($most)),)* }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::REST
            }
        }
    };
}

/// The resting dials of `Self`, but for those given.
macro_rules! turned {
    ($($dial:ident: $value:literal),*) => {
        const { Self { $($dial: Real::lit(stringify!($value)),)* ..Self::REST } }
    };
}

pub(crate) use {dials, turned};
