"""Builds the guest, runs it under QEMU, and reads what it printed."""

import json
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

OUT = Path(os.environ.get("CARGO_TARGET_DIR", "target")).resolve() / "xtensa"
RECORD = re.compile(r"<fg1 sum (\S+) (\S+ \S+ [0-9a-f]{8}) [0-9a-f]{8}>")
TIMEOUT_S = 600


class Trouble(Exception):
    """Nothing could be measured."""


@dataclass(frozen=True)
class Cost:
    """A line of the counter's: bytes, and instructions by function."""

    flash_read: int
    flash_touched: int
    stack: int
    functions: dict[str, int]

    @property
    def instructions(self) -> int:
        return sum(self.functions.values())


@dataclass(frozen=True)
class Frame:
    """A frame that the guest drew. Its checksum includes its size and format."""

    name: str
    checksum: str
    cost: Cost

    @property
    def scene(self) -> str:
        return self.name.partition("/")[0]

    @property
    def case(self) -> str:
        return self.name.partition("/")[2]


def build() -> None:
    if subprocess.run(["firmware-esp32/xtensa/build", OUT], check=False).returncode != 0:
        raise Trouble("the build failed")


def host_checksums() -> dict[str, str]:
    return dict(RECORD.findall((OUT / "host.log").read_text()))


def run(prefix: str, altered: str = "") -> list[Frame]:
    """Draws the frames whose names start with `prefix`, with one wrong pixel in the frame `altered`."""
    command = ["qemu-xtensa", "-cpu", "de233_fpu", "-plugin", "./counter.so", "./guest.elf"]
    request = f"{prefix}\n{altered}"
    try:
        guest = subprocess.run(
            command, cwd=OUT, input=request, stdout=subprocess.PIPE, text=True, timeout=TIMEOUT_S, check=False
        )
    except subprocess.TimeoutExpired as error:
        raise Trouble(f"the guest was still running after {TIMEOUT_S} s") from error
    lines = guest.stdout.splitlines()
    if guest.returncode != 0:
        last = [line for line in lines if not line.startswith("cost ")][-3:]
        raise Trouble("\n".join([f"QEMU ended with status {guest.returncode}", *last]))
    costs = [Cost(**json.loads(line.removeprefix("cost "))) for line in lines if line.startswith("cost ")]
    records = RECORD.findall(guest.stdout)
    if len(costs) != 2 + len(records):
        raise Trouble(f"the counter gave {len(costs)} counts for 2 loops and {len(records)} frames")
    check_counter(*costs[:2])
    return [Frame(name, checksum, cost) for (name, checksum), cost in zip(records, costs[2:], strict=True)]


def check_counter(short: Cost, long: Cost) -> None:
    """The two loops differ by 1,000 turns, each of which has three instructions and reads a word."""
    instructions = long.functions.get("start.s", 0) - short.functions.get("start.s", 0)
    read = long.flash_read - short.flash_read
    touched = long.flash_touched - short.flash_touched
    if (instructions, read, touched) != (3000, 4000, 4000):
        raise Trouble(f"the counter is off: {instructions=}, {read=} and {touched=}, for 3000, 4000 and 4000")
