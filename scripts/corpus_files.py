"""Holds framegate's readers to public test files: corpus_files.py BINARY FOLDER.

`framegate update` turns each file into a golden. Pillow reads that back, so the pixels
are judged by other decoders and not by the gate.
"""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import png  # type: ignore[import-untyped, import-not-found, unused-ignore]
from numpy.typing import NDArray
from PIL import Image, ImageSequence

Pixels = NDArray[np.float64]
# Takes a file and its golden, and says what is wrong, if anything.
Check = Callable[[Path, Path], str | None]

# BMP Suite files whose picture is stored under another name.
BMP_PICTURES = {
    "pal1wb": "pal1",
    "pal4rle": "pal4",
    "pal8nonsquare": "pal8nonsquare-e",
    "rgb16-565pal": "rgb16-565",
    **dict.fromkeys(["pal8-0", "pal8os2", "pal8rle", "pal8topdown", "pal8v4", "pal8v5"], "pal8"),
    **dict.fromkeys(["rgb24pal", "rgb32", "rgb32bf"], "rgb24"),
}
# The mean error of the palettes that LVGL's converter chose, in codes, rounded up.
LVGL_PALETTE_ERRORS = {"I1": 59, "I2": 28, "I4": 5, "I8": 1}


def frames(path: Path) -> Pixels:
    with Image.open(path) as image:
        return np.array([np.array(frame.convert("RGBA")) for frame in ImageSequence.Iterator(image)], float)


def delays(path: Path) -> list[float]:
    with Image.open(path) as image:
        return [frame.info["duration"] for frame in ImageSequence.Iterator(image)]


def visible(pixels: Pixels) -> Pixels:
    return np.where(pixels[..., 3:] == 0, 0, pixels)


def over_white(pixels: Pixels) -> Pixels:
    return 255 - (255 - pixels[..., :3]) * pixels[..., 3:] / 255


def differ(found: Pixels, expected: Pixels, codes: float = 0) -> str | None:
    if found.shape != expected.shape:
        return f"has the shape {found.shape}, not {expected.shape}"
    error = np.abs(found - expected).max()
    return f"is off by {error:.1f}, over {codes}" if error > codes else None


def check_png(path: Path, golden: Path) -> str | None:
    """pypng, unlike Pillow, keeps all 16 bits and applies tRNS at every depth."""
    reader = png.Reader(filename=str(path))
    reader.preamble()
    # pypng would drop the bits that sBIT calls insignificant.
    reader.sbit = None
    width, height, rows, info = reader.asRGBA()
    samples = np.array(list(rows), float).reshape(1, height, width, 4)
    return differ(frames(golden), visible(np.round(samples * 255 / (2 ** info["bitdepth"] - 1))))


def check_bmp(path: Path, golden: Path) -> str | None:
    expected = path.parent.parent / "expected" / f"{BMP_PICTURES.get(path.stem, path.stem)}.png"
    return differ(frames(golden), frames(expected), codes=1)


def check_gif(path: Path, golden: Path) -> str | None:
    if delays(golden) != delays(path):
        return f"has the delays {delays(golden)}, not {delays(path)}"
    return differ(frames(golden), visible(frames(path)))


def check_lvgl(path: Path, golden: Path) -> str | None:
    """Each format is held to what it can keep of the source."""
    found, source = frames(golden), visible(frames(path.parent.parent / "source.png"))
    kind = path.stem.removeprefix("test_")
    if kind in LVGL_PALETTE_ERRORS:
        error = np.abs(over_white(found) - over_white(source)).mean()
        return f"is off by {error:.1f} on average" if error > LVGL_PALETTE_ERRORS[kind] else None
    if kind in ("A1", "A2", "A4", "A8"):
        bits = int(kind[1])
        return differ(found[..., 3], source[..., 3] // 2 ** (8 - bits) * 255 / (2**bits - 1))
    if kind == "L8":
        linear = (over_white(source) / 255) ** 2.2 @ [0.2126, 0.7152, 0.0722]
        return differ(found[..., 0], linear ** (1 / 2.2) * 255, codes=8)
    if kind == "RGB565A8":
        return differ(found[..., 3], source[..., 3]) or differ(found, source, codes=7)
    if kind == "ARGB8888":
        return differ(found, source)
    # The converter blends over white with a shift, which loses up to two codes.
    return differ(found[..., :3], over_white(source), codes=9 if kind == "RGB565" else 2)


SETS: dict[str, tuple[str, Check]] = {
    "pngsuite": ("*.png", check_png),
    "bmpsuite": ("g/*.bmp", check_bmp),
    "gif": ("*.gif", check_gif),
    "lvgl-bin": ("*/*.bin", check_lvgl),
}


def check_set(binary: Path, folder: Path, pattern: str, check: Check) -> bool:
    paths = sorted(folder.glob(pattern))
    if not paths:
        sys.exit(f"{folder} has no {pattern}")
    with tempfile.TemporaryDirectory() as name:
        project = Path(name)
        for part in ("cases", "in"):
            (project / part).mkdir()
        (project / "cases/files.toml").write_text('format = 1\n[reference]\ndir = "in"\n')
        for index, path in enumerate(paths):
            # One extension for all: content must decide the type.
            shutil.copy(path, project / f"in/{index}.bin")
        for command in ("update", "check"):
            run = subprocess.run([binary, command], cwd=project, capture_output=True, text=True, check=False)
            if run.returncode != 0:
                sys.exit(f"{folder}: framegate {command} failed\n{run.stdout}{run.stderr}")
        faults = {
            path: check(path, project / f"golden/files/{index}.png") for index, path in enumerate(paths)
        }
    for path, fault in faults.items():
        if fault:
            print(f"{path} {fault}")
    right = list(faults.values()).count(None)
    print(f"{folder.name}: {right} of {len(paths)} right")
    return right == len(paths)


def main() -> None:
    binary, files = (Path(argument).resolve() for argument in sys.argv[1:])
    results = [check_set(binary, files / name, *how) for name, how in SETS.items()]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
