"""An SSD1306 on I2C, and the BOOT button."""

from pathlib import Path

from chip.clock import SECOND
from chip.registers import Fault

from .i2c_parts import wire_i2c
from .rig import Application

ADDRESS, BUTTON = 0x3C, 9


class Oled(Application):
    PANEL, PIXELS, SIZE = "ssd1306-128x64", "mono-pages", "128x64"
    PERIOD_MS, SECONDS = 33, 6
    holds_bus = False

    def __init__(self, elf: Path, folder: Path) -> None:
        super().__init__(elf, folder)
        wire_i2c(self.machine, sda=5, scl=6, most_hz=400_000)
        self.machine.i2c.devices[ADDRESS] = self
        for ms in (2000, 4000):
            self.at(ms, self._press)
            self.at(ms + 150, lambda: self.machine.gpio.pull_low(BUTTON, False))

    def _press(self) -> None:
        self.machine.gpio.pull_low(BUTTON, True)
        self.sensed("press")

    def write(self, data: bytes) -> None:
        hz = self.machine.i2c.hz
        # Its bytes and its address, with a start and a stop.
        start_ns = self.clock.now_ns - -(-(9 * (len(data) + 1) + 2) * SECOND // hz)
        self.record(f"i2c {ADDRESS:02x} {data.hex()}", start_ns, clock=str(hz), cs="screen")

    def read(self, count: int) -> bytes:
        raise Fault("an SSD1306 cannot be read")
