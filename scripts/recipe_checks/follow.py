"""follow.py [lvgl|micropython|tutorial]...: runs those checks, or all. scripts/check-recipes sets them up."""

import sys
import tempfile
import time
from pathlib import Path

import lvgl_checks
import micropython_checks
import tutorial_checks

CHECKS = {
    "tutorial": tutorial_checks.check,
    "micropython": micropython_checks.check,
    "lvgl": lvgl_checks.check,
}


def main() -> None:
    names = sys.argv[1:] or list(CHECKS)
    if not CHECKS.keys() >= set(names):
        sys.exit(__doc__)
    for name in names:
        started = time.monotonic()
        with tempfile.TemporaryDirectory() as work:
            CHECKS[name](Path(work))
        print(f"{name}: green, then red, in {time.monotonic() - started:.1f} s", flush=True)


if __name__ == "__main__":
    main()
