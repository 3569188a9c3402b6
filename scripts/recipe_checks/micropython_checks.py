"""framegate.py, under MicroPython's Unix port."""

from pathlib import Path

from manual import ROOT, Project, blocks_picture

# Each of framebuf's layouts: its raw format, its bytes at 24x16, a pixel's value and that value's colour.
LAYOUTS = {
    "MONO_VLSB": ("mono-pages", 48, 1, "ffffff"),
    "MONO_HLSB": ("mono-msb", 48, 1, "ffffff"),
    "MONO_HMSB": ("mono-lsb", 48, 1, "ffffff"),
    "GS2_HMSB": ("gray2-lsb", 96, 1, "555555"),
    "GS4_HMSB": ("gray4-msb", 192, 3, "333333"),
    "GS8": ("gray8", 384, 0x21, "212121"),
    "RGB565": ("rgb565le", 768, 0xF800, "ff0000"),
}


def with_emitter(folder: Path) -> Project:
    project = Project(folder)
    project.write("framegate.py", (ROOT / "emitter/micropython/framegate.py").read_text())
    project.copy_recipe("MicroPython")
    return project


def the_manuals_example(project: Project) -> None:
    project.run("framegate", "update", says="2 added")
    project.run("framegate", "check", says="2 passed, 0 failed")
    project.edit("frames.py", "range(10)", "range(9)")
    project.run("framegate", "check", status=1, says="1 passed, 1 failed")
    project.edit("frames.py", "21.5", "21.6")
    project.run("framegate", "check", status=1, says="0 passed, 2 failed")
    project.edit("frames.py", '"home"', '"<home>"')
    project.run("framegate", "check", status=2, says="ValueError: a frame's name")


def each_layout_has_the_known_pixels(project: Project) -> None:
    lines = ["import framebuf", "from framegate import print_frame"]
    for layout, (pixels, length, value, colour) in LAYOUTS.items():
        project.write(f"known/é {layout}.ppm", blocks_picture(24, 16, {(3, 6): colour}))
        lines += [
            f"buffer = bytearray({length})",
            f"framebuf.FrameBuffer(buffer, 24, 16, framebuf.{layout}).fill_rect(3, 6, 10, 5, {value})",
            f"print_frame('é {layout}', buffer, 24, 16, '{pixels}')",
        ]
    project.write("frames.py", "\n".join(lines))
    port = '[ports.micropython]\ncommand = ["micropython", "frames.py"]\n'
    project.write("cases/oled.toml", f'format = 1\ngate = "exact"\n[reference]\ndir = "known"\n{port}')
    project.run("framegate", "update")
    project.run("framegate", "check", says=f"{2 * len(LAYOUTS)} passed, 0 failed")


def check(work: Path) -> None:
    the_manuals_example(with_emitter(work / "example"))
    each_layout_has_the_known_pixels(with_emitter(work / "layouts"))
