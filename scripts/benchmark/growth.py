"""Ten times the work must take at most twelve times the CPU time. Prints a table of docs/speed.md."""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from PIL import Image

BINARY = Path(sys.argv[1]).resolve()
FEW, MANY, MOST_GROWTH, ROUNDS = 500, 5000, 12, 3
SUITE = 'format = 1\n[reference]\ndir = "frames"\n'
TABLES: dict[str, Callable[[int], str]] = {
    "`check`, a `[cases]` table for each case": lambda n: f'[cases."s{n}/a"]\nspot_de = {7 + n / 1e4}\n',
    "`check`, a pattern for each case": lambda n: f'[cases."s{n}/*"]\ngate = "exact"\n',
    "`check`, one mask that each case names": lambda n: f'[cases."s{n}/a"]\nmask = "mask.png"\n',
}


def cpu_seconds(project: Path, *words: str, status: int = 0) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([BINARY, *words], cwd=project, capture_output=True, text=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != status:
        sys.exit(f"error: {' '.join(words)} ended with {done.returncode}:\n{done.stderr[-2000:]}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(project: Path, count: int) -> dict[str, float]:
    """The least of a few rounds, on frames so small that they hide no other cost."""
    (project / "cases").mkdir(parents=True)
    (project / "cases/ui.toml").write_text(SUITE)
    Image.new("L", (32, 16)).save(project / "mask.png")
    for number in range(count):
        (project / f"frames/s{number}").mkdir(parents=True)
        Image.new("RGB", (32, 16), (number % 256, number // 256, 90)).save(
            project / f"frames/s{number}/a.png"
        )
    cpu_seconds(project, "check", "--reports", "download", status=1)

    def accept() -> float:
        shutil.rmtree(project / "golden", ignore_errors=True)
        return cpu_seconds(project, "update", "--from", "download")

    times = {"`update --from`": min(accept() for _ in range(ROUNDS))}
    for title, table in TABLES.items():
        (project / "cases/ui.toml").write_text(SUITE + "".join(map(table, range(count))))
        times[title] = min(cpu_seconds(project, "check") for _ in range(ROUNDS))
    return times


def main() -> None:
    # In memory where that can be had: flushing 5,000 goldens to a disk would be most of the wait.
    with tempfile.TemporaryDirectory(dir="/dev/shm" if os.path.isdir("/dev/shm") else None) as work:
        few, many = (measure(Path(work, str(count)), count) for count in (FEW, MANY))
    print(f"\n| CPU time | {FEW} cases | {MANY:,} | Growth | Target |\n|---|--:|--:|--:|---|")
    for title in few:
        growth = many[title] / few[title]
        verdict = "met" if growth <= MOST_GROWTH else "MISSED"
        print(
            f"| {title} | {few[title]:.2f} s | {many[title]:.2f} s | {growth:.1f}× | ≤ {MOST_GROWTH}×: {verdict} |"
        )


if __name__ == "__main__":
    main()
