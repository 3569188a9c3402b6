"""Plants three faults in a copy of the desk toy's source, and shows that a run fails on each.

Linking is slow, so the copy is linked once with all three, and a marker in the ELF chooses among them.
"""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from gating import FAILED, PASSED, TROUBLE, Gate

FIRMWARE = Path(__file__).resolve().parents[1]
MARKER = b"planted fault: "
CHOOSER = f"""
static PLANTED: [u8; {len(MARKER) + 1}] = *b"{MARKER.decode()}0";

/// Whether the marker names this fault.
#[allow(unsafe_code)]
pub fn is_planted(fault: u8) -> bool {{
    unsafe {{ core::ptr::read_volatile(&PLANTED[{len(MARKER)}]) == b'0' + fault }}
}}
"""


@dataclass
class Planted:
    name: str
    file: str
    # Pairs of old and new source. `IS_PLANTED` is true when this fault is chosen.
    edits: list[tuple[str, str]]
    # What the gate must say.
    sign: str


FAULTS = [
    Planted(
        "a wrong pin for DC",
        "src/bin/cores3/main.rs",
        [("high(data_command)", "if IS_PLANTED { high(p.GPIO8) } else { high(data_command) }")],
        "no DISPON",
    ),
    Planted(
        "a lost start-up command",
        "src/dma.rs",
        [
            (
                "None => spi.write(bytes),",
                "None if IS_PLANTED && bytes == [0x11] => Ok(()), None => spi.write(bytes),",
            )
        ],
        "SLPOUT",
    ),
    Planted(
        "a DMA buffer that is reused too soon",
        "src/dma.rs",
        [
            ("    spare: DmaTxBuf,\n", "    spare: DmaTxBuf, sending: usize,\n"),
            ("spare: second }", "spare: second, sending: 0 }"),
            (
                "strip.set_length(bytes);",
                "strip.set_length(bytes); self.sending = strip.as_slice().as_ptr() as _;",
            ),
            # The next strip is drawn in the buffer that is on the wire, and moved to the other before it is sent.
            (
                "// DMA buffers are aligned to words.",
                (
                    "#[allow(unsafe_code)] if IS_PLANTED && self.sending != 0 { return unsafe {"
                    " core::slice::from_raw_parts_mut(self.sending as _, self.spare.capacity() / 2) }; }"
                ),
            ),
            (
                "let (spi, sent) = self.take_when_idle();",
                (
                    "let (spi, sent) = self.take_when_idle(); if IS_PLANTED && self.sending != 0"
                    " { self.spare.as_mut_slice().copy_from_slice(sent.as_slice()); }"
                ),
            ),
        ],
        "differ",
    ),
]


def run(gate: Gate, link: Callable[[Path, str], Path], folder: Path) -> int:
    image = link(_planted_copy(folder / "source"), "planted").read_bytes()
    if image.count(MARKER + b"0") != 1:
        print("the marker that chooses a fault is not in the image once")
        return TROUBLE
    wrong = 0
    for number, fault in enumerate([None, *FAULTS]):
        elf = folder / f"{number}.elf"
        elf.write_bytes(image.replace(MARKER + b"0", MARKER + b"%d" % number))
        result = gate.application("cores3", elf, folder / str(number), seconds=1, preview=False)
        is_right = result.status == FAILED and fault.sign in result.text if fault else result.status == PASSED
        last_line = result.text.strip().rpartition("\n")[2]
        print(f"{fault.name if fault else 'no fault'}: {last_line}" if is_right else result.text)
        if not is_right:
            wrong += 1
            print(f"That is not what {fault.name if fault else 'the copy with no fault'} should give.")
    return FAILED if wrong else PASSED


def _planted_copy(copy: Path) -> Path:
    files = [*FIRMWARE.glob("src/**/*.rs"), *FIRMWARE.glob("Cargo.*"), FIRMWARE / ".cargo/config.toml"]
    texts = {file.relative_to(FIRMWARE).as_posix(): file.read_text(encoding="utf-8") for file in files}
    texts["src/lib.rs"] += CHOOSER
    # A name of its own keeps it from replacing the real image, whose build folder it shares.
    edits = [("Cargo.toml", 'name = "cores3"', 'name = "planted"\npath = "src/bin/cores3/main.rs"')]
    edits += [("Cargo.toml", "publish = false", "publish = false\nautobins = false")]
    texts["Cargo.toml"] = texts["Cargo.toml"].replace('{ path = "', f'{{ path = "{FIRMWARE.as_posix()}/')
    for number, fault in enumerate(FAULTS, 1):
        crate = "framegate_firmware" if fault.file.startswith("src/bin/") else "crate"
        edits += [
            (fault.file, old, new.replace("IS_PLANTED", f"{crate}::is_planted({number})"))
            for old, new in fault.edits
        ]
    for file, old, new in edits:
        if texts[file].count(old) != 1:
            raise ValueError(f"{file} no longer has `{old.strip()}` once; mend {Path(__file__).name}")
        texts[file] = texts[file].replace(old, new)

    # Files that are as they were keep their times, so that nothing is linked again for nothing.
    if any(
        not (copy / name).exists() or (copy / name).read_text("utf-8") != text for name, text in texts.items()
    ):
        shutil.rmtree(copy, ignore_errors=True)
        for name, text in texts.items():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            (copy / name).write_text(text, encoding="utf-8")
    return copy
