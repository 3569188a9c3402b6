use crate::*;

fn draw<P: renderer::sink::Pixel>(screen: renderer::sink::Window, strip: &mut renderer::sink::Strip<'_, P>) { renderer::test_card::draw::<P>(screen, strip) }
fn draw_round<P: renderer::sink::Pixel>(screen: renderer::sink::Window, strip: &mut renderer::sink::Strip<'_, P>) { renderer::test_card::draw_round::<P>(screen, strip) }
fn draw_pages<const WIDTH: usize>(pages: &mut [[u8; WIDTH]]) { renderer::test_card::draw_pages::<WIDTH>(pages) }
