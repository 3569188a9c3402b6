//! Small shaping functions.

pub(crate) fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

/// 0 at `from`, 1 at `to`, and level at both. `from` may be the greater.
pub(crate) fn smoothstep(from: f32, to: f32, at: f32) -> f32 {
    let t = ((at - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// 1 at `centre`, falling smoothly to 0 at `reach` on either side.
pub(crate) fn bump(centre: f32, reach: f32, at: f32) -> f32 {
    smoothstep(reach, 0.0, (at - centre).abs())
}

/// The coverage of a point `inside` a shape's edge, when the edge is `width` wide.
pub(crate) fn coverage(inside: f32, width: f32) -> f32 {
    (0.5 + inside / width).clamp(0.0, 1.0)
}

/// The square root is correctly rounded everywhere, which `hypot` is not.
pub(crate) fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}
