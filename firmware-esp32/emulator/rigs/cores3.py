"""The desk toy, with every part that the C3 has pins for: all but the microphones, speaker and camera."""

from functools import partial
from itertools import accumulate
from pathlib import Path

from chip.clock import US
from chip.registers import Fault, bits

from .i2c_parts import Accelerometer, Chip, HeadTouch, Light, Power, Touch, wire_i2c
from .panels import SpiPanels
from .rig import Application
from .servos import Servos

INFRARED = 2
# A store from Espressif's own generator, which holds these servo zeros.
NVS, NVS_OFFSET = Path(__file__).parents[2] / "boards/tests/loops/nvs.bin", 0x9000
ZEROS = "servo zeros: pan 471, tilt 598"


class CoreS3(Application):
    PANEL, PIXELS, SIZE = "ili9342-320x240", "rgb565be", "320x240"
    PERIOD_MS, SECONDS = 1000 / 30, 8
    HANG_MS = 3000

    def __init__(self, elf: Path, folder: Path) -> None:
        super().__init__(elf, folder)
        self.machine.rom.flash = b"\xff" * NVS_OFFSET + NVS.read_bytes()
        screen = SpiPanels(self, clock=6, data=(7,), selects={"screen": 10}, data_command=3)
        self._servos = Servos(self.machine, tx=0, rx=1)
        wire_i2c(self.machine, sda=4, scl=5, most_hz=100_000)
        power, touch, light = Power(self.sensed), Touch(self.sensed), Light(self.sensed)
        motion, head = Accelerometer(self.sensed), HeadTouch(self.sensed)
        expander, base = Chip({0x03: 0b10}), Chip({0x02: 1})
        expander.on_write = lambda: screen.set_reset(bool(bits(expander.registers[0x03], 1)))
        base.on_write = lambda: self._servos.set_power(bool(base.registers[0x03] & base.registers[0x05] & 1))
        self.machine.i2c.devices |= {0x34: power, 0x38: touch, 0x23: light, 0x58: expander}
        self.machine.i2c.devices |= {0x69: motion, 0x68: head, 0x6F: base}

        script: list[tuple[int, object, str, object, str | None]] = [
            (500, touch, "finger", (250, 70), "touch 250 70"),
            (700, touch, "finger", (60, 180), "touch 60 180"),
            (900, touch, "finger", None, "release"),
            (1800, motion, "milli_g", (0, 500, 1500), "acceleration 0 500 1500"),
            (2000, motion, "milli_g", (0, 0, 1000), "acceleration 0 0 1000"),
            (2600, head, "is_patted", True, "pat"),
            (2800, head, "is_patted", False, None),
            (self.HANG_MS, motion, "holds_bus", True, None),
            (3100, light, "lux", 5, "light 5"),
            (5000, power, "percent", 9, "battery 9"),
        ]
        for ms, part, name, value, sensed_as in script:
            self.at(ms, partial(setattr, part, name, value), sensed_as)
        self.at(6800, lambda: self._send_nec(0x18, "remote sad"))

    def expected_failures(self) -> list[str]:
        return ["accelerometer: Bus(Timeout)"] if self.times_ms[-1] > self.HANG_MS + 100 else []

    def _send_nec(self, button: int, sensed_as: str) -> None:
        message = 0xFF00 | button << 16 | (~button & 0xFF) << 24
        gaps_us = [13_500] + [2250 if bits(message, bit) else 1125 for bit in range(32)]
        starts_us = [0, *accumulate(gaps_us)]
        for start_us in starts_us:
            for after_us, is_low in ((0, True), (560 if start_us else 9000, False)):
                self.clock.after(
                    (start_us + after_us) * US, partial(self.machine.gpio.pull_low, INFRARED, is_low)
                )
        self.clock.after(starts_us[-1] * US, partial(self.sensed, sensed_as))

    def run(self) -> None:
        super().run()
        if ZEROS not in self.log:
            raise Fault(f"the firmware did not log `{ZEROS}`, which is what its flash holds")
        # Each rests for a second after its first goal, and then gets one a frame.
        for servo, positions in self._servos.positions.items():
            if len(positions) < max(len(self.times_ms) - 35, 1):
                raise Fault(f"servo {servo} was sent {len(positions)} goals in {len(self.times_ms)} frames")
