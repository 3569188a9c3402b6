"""The most that one frame of each scene may cost."""

from fnmatch import fnmatchcase
from typing import NamedTuple


class Budget(NamedTuple):
    instructions: int
    flash_touched: int


# Half of the ESP32's cache, which leaves the rest to code.
GEOMETRY_BYTES = 16_000
USUAL = Budget(1_999_999, GEOMETRY_BYTES)
# For the screens that have about three times the usual pixels, or more: 20 ms at 240 MHz.
LARGE = Budget(4_800_000, GEOMETRY_BYTES)
EYE_360 = Budget(2_450_000, 120_000)
EYE_240 = Budget(1_200_000, 60_000)

# By the name of a scene, or of the suite that gives it a look.
BUDGETS = {
    "eye": EYE_360,
    "eyes-idle": EYE_360,
    "eye-360-*": EYE_360,
    "eye-240-*": EYE_240,
    "eye-160-*": EYE_240,
    "panel": EYE_240,
    "blob-480x480*": LARGE,
    "portrait-240x240*": LARGE,
    "eye-glance": EYE_360._replace(instructions=2_000_000),
    "eye-held": USUAL._replace(instructions=20_000),
}


def budget(scene: str) -> Budget:
    return next((limits for pattern, limits in BUDGETS.items() if fnmatchcase(scene, pattern)), USUAL)
