"""The frames that the benchmark compares. They are seeded, and Pillow saves them with its defaults."""

import os
import shutil
import sys
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

SIDE_PX = 360
DISTINCT_PAIRS = 50
SIDES = ("reference", "frame")
WORDS = [
    "battery",
    "signal",
    "pressure",
    "flow",
    "motor",
    "valve",
    "uptime",
    "fault",
    "idle",
    "ready",
    "12.5",
    "980",
]

Pixels = NDArray[np.uint8]


def eye(seed: int, samples: int) -> Pixels:
    """A shaded eye with lids, drawn with `samples` by `samples` points in each pixel."""
    rng = np.random.default_rng(seed)
    y, x = (np.mgrid[: SIDE_PX * samples, : SIDE_PX * samples].astype(np.float32) + 0.5) / (
        SIDE_PX * samples / 2
    ) - 1
    gaze_x, gaze_y = rng.uniform(-0.25, 0.25, 2).tolist()
    centre, iris = np.hypot(x, y), np.hypot(x - gaze_x, y - gaze_y)
    fibres = np.sin(np.arctan2(y - gaze_y, x - gaze_x) * 40) * iris
    lid = np.abs(y) - rng.uniform(0.55, 0.8) * (1 - x * x)
    layers = [
        (centre < 1, (245, 242, 236), 1 - 0.3 * centre**2),
        (iris < 0.45, tuple(rng.uniform(50, 200, 3)), 1.1 - iris + 0.15 * fibres),
        (iris < rng.uniform(0.12, 0.22), (14, 12, 18), 1 + iris),
        (np.hypot(x - gaze_x + 0.14, y - gaze_y + 0.16) < 0.06, (255, 255, 255), 1 - 0.05 * iris),
        ((lid > 0) & (centre < 1), (60, 36, 30), 1 + lid),
        ((lid > 0.025) & (centre < 1), (214, 160, 130), 0.8 + 0.4 * lid - 0.1 * x),
    ]
    colours = np.zeros((*x.shape, 3), np.float32)
    for inside, colour, shade in layers:
        colours[inside] = shade[inside][:, None] * colour
    filtered = colours.reshape(SIDE_PX, samples, SIDE_PX, samples, 3).mean(axis=(1, 3))
    return np.asarray(filtered.round().clip(0, 255), np.uint8)


def off_by_a_code(pixels: Pixels, seed: int) -> Pixels:
    noise = np.random.default_rng(seed).integers(-1, 2, pixels.shape)
    return np.asarray((pixels + noise).clip(0, 255), np.uint8)


def dashboard(reading: str) -> Image.Image:
    """A 3840x2160 screen of cards with text and charts. One card shows `reading`."""
    rng = np.random.default_rng(0)
    ground = np.linspace((24, 30, 48), (52, 40, 72), 2160).round().astype(np.uint8)
    screen = Image.fromarray(np.repeat(ground[:, None], 3840, axis=1))
    draw, font = ImageDraw.Draw(screen), ImageFont.load_default(24)
    for card in range(24):
        left, top = 40 + card % 6 * 632, 40 + card // 6 * 528
        draw.rounded_rectangle((left, top, left + 600, top + 496), 24, (246, 247, 250))
        for line in range(6):
            text = (
                reading
                if (card, line) == (15, 2)
                else " ".join(np.random.default_rng([card, line]).choice(WORDS, 6))
            )
            draw.text((left + 28, top + 24 + 36 * line), text, (30, 34, 44), font)
        chart = [(left + 28 + 17 * step, top + int(rng.integers(280, 470))) for step in range(33)]
        draw.line(chart, tuple(rng.integers(0, 200, 3).tolist()), 4)
    return screen


def repeat(folder: Path, count: int, originals: list[tuple[Path, Path]]) -> None:
    """Fills `folder`'s two sides with `count` pairs, going round `originals`."""
    for index, side in enumerate(SIDES):
        (folder / side).mkdir(parents=True)
        for number in range(count):
            os.link(originals[number % len(originals)][index], folder / side / f"{number:04}.png")


def make(root: Path) -> None:
    """Fills `root` with a folder for each piece of work, unless this version of this file has done so."""
    stamp = root / f"made-{zlib.crc32(Path(__file__).read_bytes()):08x}"
    if stamp.exists():
        return
    shutil.rmtree(root, ignore_errors=True)
    (root / "originals").mkdir(parents=True)

    def save(name: str, picture: Image.Image) -> Path:
        path = root / "originals" / f"{name}.png"
        picture.save(path)
        return path

    noisy, redrawn, identical = [], [], []
    for seed in range(DISTINCT_PAIRS):
        pixels = eye(seed, 3)
        reference = save(f"{seed}", Image.fromarray(pixels))
        noisy.append((reference, save(f"{seed}-noisy", Image.fromarray(off_by_a_code(pixels, seed)))))
        redrawn.append((reference, save(f"{seed}-redrawn", Image.fromarray(eye(seed, 2)))))
        identical.append((reference, shutil.copyfile(reference, reference.with_stem(f"{seed}-copy"))))
    screens = (
        save("screen", dashboard("pressure 980 ready")),
        save("screen-changed", dashboard("pressure 930 ready")),
    )
    repeat(root / "many", 500, noisy)
    repeat(root / "one", 1, noisy)
    repeat(root / "4k", 1, [screens])
    repeat(root / "identical", 500, identical)
    repeat(root / "redrawn", 500, redrawn)
    repeat(root / "scale", 5000, noisy)
    stamp.touch()


if __name__ == "__main__":
    make(Path(sys.argv[1]))
