"""Two ST77916 panels on one QSPI bus."""

from pathlib import Path

from .panels import SpiPanels
from .rig import Application


class Eyes(Application):
    PANEL, PIXELS, SIZE = "st77916-360x360", "rgb565be", "360x360"
    SCREENS = ("left", "right")
    PERIOD_MS, SECONDS = 40, 5

    def __init__(self, elf: Path, folder: Path) -> None:
        super().__init__(elf, folder)
        SpiPanels(self, clock=6, data=(7, 3, 5, 4), selects={"left": 10, "right": 1}, reset=0)
