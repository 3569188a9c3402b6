"""The frames that the benchmark compares. They are seeded, and Pillow saves them with its defaults."""

import csv
import os
import shutil
import sys
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont, ImageOps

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


def real_pairs(corpus: Path, label: str) -> list[tuple[Path, Path]]:
    """Other projects' frames with this label, in the files that they saved."""
    tables = sorted([*corpus.glob("more-pairs/*/pairs.tsv"), *corpus.glob("pairs/lvgl-*/pairs.tsv")])
    if not tables:
        sys.exit(f"error: {corpus} has no labelled pairs; FRAMEGATE_SHARED sets the place")
    return [
        (table.parent / row["reference"], table.parent / row["frame"])
        for table in tables
        for row in csv.DictReader(table.read_text(encoding="utf-8").splitlines(), delimiter="\t")
        if row["label"] == label
    ]


def small_screen(number: int, size: tuple[int, int], reading: str = "") -> Image.Image:
    """A counter, a bar and a few labels."""
    screen = Image.new("RGB", size, (16, 24, 40))
    draw, font = ImageDraw.Draw(screen), ImageFont.load_default(12)
    draw.text((6, 4), reading or f"frame {number}", (240, 240, 240), font)
    draw.rectangle((6, 22, 8 + number % (size[0] - 16), 30), (60, 200, 140))
    for line, top in enumerate(range(38, size[1] - 16, 18)):
        draw.text((6, top), " ".join(np.random.default_rng(line).choice(WORDS, 2)), (160, 170, 190), font)
    return screen


def hard_cases(root: Path) -> None:
    """Pairs that are dear to fail: a mirrored animation, noise, and frames at the limit of pixels."""

    def places(name: str) -> list[Path]:
        for side in SIDES:
            (root / name / side).mkdir(parents=True)
        return [root / name / side / "0000.png" for side in SIDES]

    film = [small_screen(number, (128, 64)) for number in range(3000)]
    for path, frames in zip(places("mirrored"), [film, list(map(ImageOps.mirror, film))], strict=True):
        frames[0].save(path, save_all=True, append_images=frames[1:], duration=40, compress_level=1)
    for seed, (plain, limit) in enumerate(zip(places("noise"), places("limit"), strict=True)):
        rng = np.random.default_rng(seed)
        Image.fromarray(rng.integers(0, 256, (2160, 3840, 3), np.uint8)).save(plain, compress_level=0)
        Image.fromarray(rng.integers(0, 256, (8192, 8192, 4), np.uint8)).save(limit, compress_level=0)


def make(root: Path, corpus: Path) -> None:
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
    for name, label, times in [("real-fail", "differ", 3), ("real-pass", "alike", 15)]:
        # Copies, since a link cannot cross file systems.
        copies = [
            (
                shutil.copyfile(reference, root / "originals" / f"{name}-{number}-reference.png"),
                shutil.copyfile(frame, root / "originals" / f"{name}-{number}.png"),
            )
            for number, (reference, frame) in enumerate(real_pairs(corpus, label))
        ]
        repeat(root / name, times * len(copies), copies)
    edited = [
        (
            save(f"ui-{number}", small_screen(number, (240, 240), "Bolus 6 mg")),
            save(f"ui-{number}-edited", small_screen(number, (240, 240), "Bolus 8 mg")),
        )
        for number in range(200)
    ]
    repeat(root / "red", 5000, edited)
    hard_cases(root)
    stamp.touch()


if __name__ == "__main__":
    make(*map(Path, sys.argv[1:]))
