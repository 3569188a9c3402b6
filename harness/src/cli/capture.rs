//! The flags that say how a capture of a bus is read.

use framegate_core::wire::{Channels, Panel, Rotation, Wiring};

const HEADING: &str = "Reading a capture of the bus";

#[derive(clap::Args)]
pub(super) struct Bus {
    /// The panel on the bus, such as ssd1306-128x64 or st7789,size=172x320,offset=34x0
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    panel: Option<Panel>,
    /// How the panel is mounted: the angle by which its driver turns the picture clockwise
    #[arg(long, value_name = "0|90|180|270", requires = "panel", help_heading = HEADING)]
    rotate: Option<Rotation>,
    /// The channels that their names do not give away, such as sck=D0,mosi=D1,dc=D2
    #[arg(long, value_name = "WIRE=NAME,...", requires = "panel", help_heading = HEADING)]
    channels: Option<Channels>,
}

impl Bus {
    pub(super) fn wiring(&self) -> Wiring {
        Wiring {
            panel: self.panel,
            rotate: self.rotate.unwrap_or_default(),
            channels: self.channels.clone().unwrap_or_default(),
            ..Wiring::default()
        }
    }
}

/// [`Bus`], and which picture of the capture is meant.
#[derive(clap::Args)]
pub(super) struct Capture {
    #[command(flatten)]
    bus: Bus,
    /// Take the glass at this mark of a trace, and not at its end
    #[arg(long, value_name = "MARK", requires = "panel", help_heading = HEADING)]
    at: Option<String>,
    /// Take every frame of the capture, as an animation
    #[arg(long, requires = "panel", conflicts_with = "at", help_heading = HEADING)]
    animate: bool,
}

impl Capture {
    pub(super) fn wiring(&self) -> Wiring {
        Wiring { mark: self.at.clone(), animate: self.animate, ..self.bus.wiring() }
    }
}
