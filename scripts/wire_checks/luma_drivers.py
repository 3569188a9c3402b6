"""Draws through luma.oled and luma.lcd, unchanged, and gates their traffic: luma_drivers.py BINARY.

Only what luma takes from the operating system is replaced: spidev, smbus and RPi.GPIO.
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from luma.core.interface import serial
from luma.lcd import device as lcd
from luma.oled import device as oled
from PIL import Image

DC_PIN, RESET_PIN = 24, 25


class Board:
    """Stands for all three, and writes a trace."""

    LOW, HIGH, OUT, IN = 0, 1, 0, 1

    def __init__(self) -> None:
        self.lines = ["framegate-trace 1"]
        self.is_data = False

    def output(self, pin: int, level: int) -> None:
        if pin == DC_PIN:
            self.is_data = bool(level)
        elif pin == RESET_PIN:
            self.lines.append(f"reset {level}")

    def writebytes(self, data: list[int]) -> None:
        self.lines.append(f"spi {'d' if self.is_data else 'c'} {bytes(data).hex()}")

    def write_i2c_block_data(self, address: int, control: int, data: list[int]) -> None:
        self.lines.append(f"i2c {address:02x} {control:02x} {bytes(data).hex()}")

    def ignore(self, *_: object) -> None:
        pass

    setup = open = close = cleanup = ignore


def spi(board: Board) -> Any:
    return serial.spi(spi=board, gpio=board, gpio_DC=DC_PIN, gpio_RST=RESET_PIN)


def i2c(board: Board) -> Any:
    return serial.i2c(bus=board)


# The panel, the angle by which luma turns its picture unasked, the bus, the driver and its settings.
DEVICES: list[tuple[str, int, Callable[[Board], Any], Any, dict[str, Any]]] = [
    ("ssd1306-128x64", 0, i2c, oled.ssd1306, {}),
    ("ssd1306-128x64", 0, spi, oled.ssd1306, {}),
    ("ssd1306-128x32", 0, i2c, oled.ssd1306, {"height": 32}),
    ("ssd1306,size=64x48,offset=32x0", 0, i2c, oled.ssd1306, {"width": 64, "height": 48}),
    ("sh1106-128x64", 0, i2c, oled.sh1106, {}),
    ("sh1106-128x64", 0, spi, oled.sh1106, {}),
    ("st7735-128x160", 90, spi, lcd.st7735, {}),
    ("st7735-128x128", 90, spi, lcd.st7735, {"width": 128, "h_offset": 1, "v_offset": 2, "bgr": True}),
    (
        "st7735-80x160",
        90,
        spi,
        lcd.st7735,
        {"height": 80, "h_offset": 1, "v_offset": 26, "bgr": True, "inverse": True},
    ),
    ("st7789-240x240", 90, spi, lcd.st7789, {}),
    ("st7789-240x320", 90, spi, lcd.st7789, {"width": 320}),
    ("ili9341-240x320", 90, spi, lcd.ili9341, {}),
    ("ili9488-320x480", 90, spi, lcd.ili9488, {}),
]


def card(size: tuple[int, int], mode: str) -> Image.Image:
    """A picture that no mirror, turn, shift or swap of channels leaves as it is."""
    down = Image.linear_gradient("L")
    bands = [down.rotate(90), down.point(lambda value: value * 3 // 4), Image.radial_gradient("L")]
    image = Image.merge("RGB", bands).resize(size)
    image.paste((250, 240, 30), (0, 0, 6, size[1] // 2))
    return image.convert(mode)


def main() -> None:
    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        golden, trace = Path(folder, "golden.png"), Path(folder, "luma.trace")
        for panel, angle, bus, driver, settings in DEVICES:
            for quarters in range(4):
                board = Board()
                device = driver(bus(board), rotate=quarters, gpio=board, **settings)
                picture = card(device.size, device.mode)
                device.display(picture)
                picture.save(golden)
                trace.write_text("\n".join(board.lines) + "\n")
                rotate = str((angle + 90 * quarters) % 360)
                command = [
                    sys.argv[1],
                    "compare",
                    str(golden),
                    str(trace),
                    "--panel",
                    panel,
                    "--rotate",
                    rotate,
                ]
                run = subprocess.run(command, capture_output=True, text=True, check=False)
                if run.returncode != 0:
                    failed += 1
                    print(f"WRONG {panel} over {bus.__name__}, rotate={quarters}\n{run.stdout}{run.stderr}")
    print(f"luma: {4 * len(DEVICES) - failed} passed, {failed} failed")
    sys.exit(failed > 0)


if __name__ == "__main__":
    main()
