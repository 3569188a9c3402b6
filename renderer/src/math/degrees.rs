//! Sines and cosines of whole degrees, from a table, for meshes that need hundreds in a frame.

use super::Real;

static SINES: [Real; 91] = {
    /// A degree in radians, with 30 bits after the point.
    const DEGREE: i64 = 18_740_330;
    let mut table = [Real::ZERO; _];
    let mut degrees = 0;
    while degrees < table.len() {
        let x = DEGREE * degrees as i64;
        let (mut sum, mut term, mut power) = (0, x, 1);
        while term != 0 {
            sum += term;
            term = -((((term * x) >> 30) * x) >> 30) / ((power + 1) * (power + 2));
            power += 2;
        }
        table[degrees] = Real::from_bits(((sum + (1 << 13)) >> 14) as i32);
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
