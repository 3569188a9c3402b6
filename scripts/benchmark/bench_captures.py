"""Makes the benchmark's captures: bench_captures.py FOLDER.

Both are of an ST7789 that is sent noise without a pause, which is the most work that a sample can be.
"""

import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SAMPLES = 100_000_000
SAMPLES_PER_CLOCK = 4
VCD_BYTES = 100_000_000
NAMES = ["SCK", "MOSI", "DC", "CS"]
METADATA = "[device 1]\ncapturefile=logic-1\nsamplerate=80 MHz\nunitsize=1\n" + "".join(
    f"probe{number}={name}\n" for number, name in enumerate(NAMES, 1)
)


def half_clocks(data: bytes, is_data: bool) -> NDArray[np.uint8]:
    """The levels in each half of each clock, in SPI mode 0."""
    levels = np.repeat(np.unpackbits(np.frombuffer(data, np.uint8)) * 2 + is_data * 4, 2).astype(np.uint8)
    levels[1::2] += 1
    return levels


def frames() -> Iterator[NDArray[np.uint8]]:
    random = np.random.default_rng(1)
    yield np.concatenate([half_clocks(b"\x11\x21\x29\x3a", False), half_clocks(b"\x55", True)])
    while True:
        yield np.concatenate([half_clocks(b"\x2c", False), half_clocks(random.bytes(240 * 320 * 2), True)])


def write_session(path: Path) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as session:
        session.writestr("version", "2")
        session.writestr("metadata", METADATA)
        left = SAMPLES
        for number, levels in enumerate(frames(), 1):
            samples = np.repeat(levels, SAMPLES_PER_CLOCK // 2)[:left]
            session.writestr(f"logic-1-{number}", samples.tobytes())
            left -= len(samples)
            if left == 0:
                return


def write_dump(path: Path) -> None:
    codes = '!"#$'
    changes = [
        [
            "".join(f" {new >> bit & 1}{codes[bit]}" for bit in range(4) if (old ^ new) >> bit & 1)
            for new in range(16)
        ]
        for old in range(16)
    ]
    with path.open("w") as dump:
        dump.write("$timescale 1 ns $end\n")
        dump.writelines(f"$var wire 1 {code} {name} $end\n" for code, name in zip(codes, NAMES, strict=True))
        dump.write("$enddefinitions $end\n")
        ns, old = 0, 15
        for levels in frames():
            for start in range(0, len(levels), 4096):
                for new in levels[start : start + 4096].tolist():
                    dump.write(f"#{ns}{changes[old][new]}\n")
                    ns, old = ns + 25, new
                if dump.tell() >= VCD_BYTES:
                    return


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name, write in {"noise.sr": write_session, "noise.vcd": write_dump}.items():
        if not (folder / name).exists():
            write(folder / "unfinished")
            (folder / "unfinished").rename(folder / name)
