use crate::*;

fn float_draw<P: renderer::sink::Pixel>(side: renderer::eye::Side, expression: &renderer::eye::Expression, strip: &mut renderer::sink::Strip<'_, P>) { renderer::eye::float::draw::<P>(side, expression, strip) }
fn expression_numbers(it: &renderer::eye::Expression, side: renderer::eye::Side) -> [f32; 11] { renderer::eye::Expression::numbers(it, side) }
