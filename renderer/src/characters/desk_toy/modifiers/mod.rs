//! The bundled modifiers, a file for each part of the toy that they move.

/// Implements [`Modifier`](super::Modifier) for a type that has an `apply` method.
macro_rules! modifier {
    ($name:ident, $phase:ident $priority:literal, [$($read:ident),*] => [$($write:ident),*], $what:literal) => {
        impl $crate::characters::desk_toy::Modifier for $name {
            fn meta(&self) -> &'static $crate::characters::desk_toy::Meta {
                &$crate::characters::desk_toy::Meta {
                    name: stringify!($name),
                    description: $what,
                    phase: $crate::characters::desk_toy::Phase::$phase,
                    priority: $priority,
                    reads: &[$($crate::characters::desk_toy::Field::$read),*],
                    writes: &[$($crate::characters::desk_toy::Field::$write),*],
                }
            }

            fn update(&mut self, entity: &mut $crate::characters::desk_toy::Entity) {
                self.apply(entity);
            }
        }
    };
}

pub(super) mod affect;
pub(super) mod expression;
pub(super) mod motion;
pub(super) mod output;

use super::{Entity, SCREEN, Tick};
use crate::math::{Real, lerp};
use crate::motion::ambient::{Ambient, fraction};

const AMBIENT: Ambient = Ambient::new("desk toy");

/// Moves towards a goal with a time constant, at much the same pace whatever the frame rate.
fn approach(value: Real, goal: Real, tick: Tick, lag_ms: u32) -> Real {
    let dt_ms = tick.dt_ms.min(10_000);
    lerp(value, goal, fraction(dt_ms, dt_ms + lag_ms))
}

/// Where the attention is, from -1 to 1 across the screen and down it.
fn attention(entity: &Entity) -> Option<[Real; 2]> {
    let spot = entity.mind.attention.get(entity.tick)?;
    let along = |at: u16, size: u16| fraction(at.into(), size.into()) * 2 - Real::ONE;
    Some([along(spot.x, SCREEN.width), along(spot.y, SCREEN.height)])
}
