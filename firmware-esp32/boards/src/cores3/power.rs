//! The CoreS3's power chip (AXP2101) and pin expander (AW9523).

use core_s3::aw9523b::{Aw9523b, ExpanderPin, Port};
use core_s3::power::{Axp2101, ExternalPower};
use embedded_hal::delay::DelayNs;
use embedded_hal::i2c::I2c;
use framegate_renderer::desk_toy::{Entity, Reading};

/// These two put 5 V on the bus that the base plugs into, as M5Stack's StackChan firmware does.
const BUS_OUT_ENABLE: ExpanderPin = ExpanderPin { port: Port::P0, index: 1 };
const BOOST_ENABLE: ExpanderPin = ExpanderPin { port: Port::P1, index: 7 };

/// Turns on the rails and the backlight, lets the touch chip out of reset, and resets the screen.
pub(super) fn start<I: I2c>(i2c: &mut I, delay: &mut impl DelayNs, backlight: u8) -> Result<(), I::Error> {
    let mut power = Axp2101::new(&mut *i2c);
    power.init_core_s3_defaults()?;
    power.set_display_backlight(backlight)?;

    let mut expander = Aw9523b::new(i2c);
    expander.init_core_s3_defaults()?;
    expander.set_output(BOOST_ENABLE, true)?;
    expander.set_output(BUS_OUT_ENABLE, true)?;
    expander.set_output(ExpanderPin::LCD_RESET, false)?;
    delay.delay_ms(20);
    expander.set_output(ExpanderPin::LCD_RESET, true)?;
    delay.delay_ms(120);
    Ok(())
}

/// Tells the toy about its battery. With none fitted, it is told nothing that would worry it.
pub(super) fn read_battery<I: I2c>(i2c: &mut I, entity: &mut Entity) -> Result<(), I::Error> {
    let mut power = Axp2101::new(i2c);
    if power.battery_present()? == Some(true) {
        if let Some(percent) = power.battery_level_percent()? {
            entity.receive(Reading::Battery(percent));
        }
        entity.receive(Reading::Charging(power.external_power()? == ExternalPower::Connected));
    }
    Ok(())
}
