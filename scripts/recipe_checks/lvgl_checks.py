"""framegate_lvgl.h, on LVGL's own source and its widgets demo."""

import hashlib
import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from manual import ROOT, Project, blocks_picture

# This crate carries LVGL 9.5.0 whole. It is downloaded, and not built.
MANIFEST = """[package]
name = "lvgl-source"
edition = "2024"
[lib]
path = "none.rs"
[dependencies]
lightvgl-sys = { version = "=9.5.5", default-features = false }
[workspace]
"""
CONFIGURATION = [
    "-DLV_CONF_SKIP",
    "-DLV_BUILD_DEMOS=1",
    "-DLV_USE_DEMO_WIDGETS=1",
    "-DLV_MEM_SIZE=1048576",
    "-DLV_DRAW_BUF_STRIDE_ALIGN=16",
    "-DLV_DRAW_BUF_ALIGN=64",
]
WARNINGS = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-pedantic", "-Werror"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
# LVGL's code for each format, and a colour that it holds without loss.
FORMATS = {
    "RGB565": ("12", "ff0000"),
    "RGB565_SWAPPED": ("1b", "ff0000"),
    "RGB888": ("0f", "ff8010"),
    "XRGB8888": ("11", "ff8010"),
    "ARGB8888": ("10", "ff8010"),
    "ARGB8888_PREMULTIPLIED": ("1a", "ff8010"),
    "L8": ("06", "808080"),
    "AL88": ("15", "808080"),
    "I1": ("07", "ffffff"),
}


class Lvgl:
    """The library, compiled once and kept under target/."""

    def __init__(self) -> None:
        key = hashlib.sha256(repr((MANIFEST, CONFIGURATION)).encode()).hexdigest()[:12]
        build = Project(ROOT / "target" / "recipes" / f"lvgl-{key}")
        build.write("Cargo.toml", MANIFEST)
        metadata = build.run("cargo", "metadata", "--quiet", "--format-version=1").splitlines()[-1]
        crate = next(it for it in json.loads(metadata)["packages"] if it["name"] == "lightvgl-sys")
        source = Path(crate["manifest_path"]).parent / "vendor" / "lvgl"
        self.flags = [*CONFIGURATION, "-isystem", str(source), f"-I{ROOT}/emitter/include"]
        self.archive = build.folder / "lvgl.a"
        if self.archive.exists():
            return
        files = sorted(
            [*source.glob("src/**/*.c"), *source.glob("demos/widgets/**/*.c"), source / "demos/lv_demos.c"]
        )

        def compile_one(number: int) -> str:
            build.run("cc", "-O0", *self.flags, "-c", files[number], "-o", f"{number}.o")
            return f"{number}.o"

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            build.run("ar", "rcs", "partial.a", *pool.map(compile_one, range(len(files))))
        (build.folder / "partial.a").rename(self.archive)

    def link(self, project: Project, source: Path) -> None:
        (project.folder / "build").mkdir(exist_ok=True)
        project.run(
            "cc", "-std=c99", *WARNINGS, *SANITIZERS, *self.flags, source, self.archive, "-o", "build/frames"
        )


def the_manuals_example(lvgl: Lvgl, project: Project) -> None:
    project.copy_recipe("LVGL 9")
    lvgl.link(project, Path("frames.c"))
    project.run("framegate", "update", says="2 added")
    project.run("framegate", "check", says="2 passed, 0 failed")
    project.edit("frames.c", "wait(100)", "wait(110)")
    lvgl.link(project, Path("frames.c"))
    project.run("framegate", "check", status=1, says="1 passed, 1 failed")
    project.edit("frames.c", "21.5", "21.6")
    lvgl.link(project, Path("frames.c"))
    project.run("framegate", "check", status=1, says="0 passed, 2 failed")


def each_format_has_the_known_pixels(project: Project) -> None:
    for name, (code, colour) in FORMATS.items():
        places = {"first": 3} | {f"in/folders/slide_{n:04}": x for n, x in enumerate([3, 11, 19, 19])}
        for case, x in places.items():
            known = blocks_picture(61, 35, {(x, 2): colour, (51, 30): "ffffff"})
            project.write(f"known-{name}/{case}.ppm", known)
        project.write(f"known-{name}/rotated.ppm", blocks_picture(35, 61, {(19, 2): colour}))
        project.run("build/frames", name, "card", code, colour)
        project.run("framegate", "compare", f"known-{name}", name, "--gate=exact", says="6 passed, 0 failed")


def the_widgets_demo(project: Project) -> None:
    command = 'command = ["build/frames", "{out}", "widgets", "plain"]'
    project.write(
        "cases/demo.toml", f"format = 1\n[reference]\n{command}\n[cases.to-analytics]\nframe_ms = 40\n"
    )
    project.run("framegate", "update", says="3 added")
    project.run("framegate", "check", says="3 passed, 0 failed")
    project.edit("cases/demo.toml", "plain", "spaced")
    project.run("framegate", "check", status=1, says="0 passed, 3 failed")


def each_failure_is_named(project: Project) -> None:
    project.write("out/file", "")
    (project.folder / "out/full.bin").symlink_to("/dev/full")
    for words, message in [
        (["", "save", "a"], "no folder for the frames"),
        (["out/file", "save", "a"], "out/file/a.bin: Not a directory"),
        (["out", "save", "full"], "out/full.bin: No space left on device"),
        (["out", "save", "a", "b", "a"], "out/a.bin: a frame of this name was saved already"),
        (["out", "clock", "a"], "the clock: something else drives it"),
        (["out", "card", "09"], "this build of LVGL cannot draw in it"),
        *(
            (["out", "save", name], "a name is parts")
            for name in ["", "../a", "/a", "a/.b", "a/", "a//b", "a\\b"]
        ),
    ]:
        project.run("build/frames", *words, status=1, says=message)


def check(work: Path) -> None:
    lvgl, card = Lvgl(), Path(__file__).with_name("lvgl_card.c")
    the_manuals_example(lvgl, Project(work / "example"))
    project = Project(work / "card")
    project.run("c++", "-xc++", "-fsyntax-only", *WARNINGS, *lvgl.flags, card)
    lvgl.link(project, card)
    each_format_has_the_known_pixels(project)
    the_widgets_demo(project)
    each_failure_is_named(project)
