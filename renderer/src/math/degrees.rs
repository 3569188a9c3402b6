//! Sines and cosines of whole degrees, from a table, for meshes that need hundreds in a frame.

use super::{Real, sine};

static SINES: [Real; 91] = {
    let (mut table, mut degrees) = ([Real::ZERO; _], 0);
    while degrees < table.len() {
        table[degrees] = Real::from_bits(sine((((degrees as u64) << 32) / 360) as u32, Real::FRAC_NBITS));
        degrees += 1;
    }
    table
};

#[inline(never)]
pub(crate) fn sin_cos(degrees: i32) -> (Real, Real) {
    let turned = degrees.rem_euclid(360) as usize;
    let (sin, cos) = (SINES[turned % 90], SINES[90 - turned % 90]);
    match turned / 90 {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_within_half_a_bit() {
        for degrees in -720..720 {
            let ((sin, cos), exact) = (sin_cos(degrees), f64::from(degrees).to_radians().sin_cos());
            assert!(
                (sin.to_num::<f64>() - exact.0).abs() < 8e-6 && (cos.to_num::<f64>() - exact.1).abs() < 8e-6
            );
        }
    }
}
