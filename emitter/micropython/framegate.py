"""Prints a display's frames to a serial log, for framegate to gate. For MicroPython, on a host or a board."""

# SPDX-License-Identifier: MIT OR Apache-2.0

from binascii import b2a_base64, crc32

_BYTES_PER_LINE = 72


def _print_checked(record: str) -> None:
    print(f"<fg1 {record} {crc32(record.encode()):08x}>")


def print_frame(name: str, buffer: bytearray, width: int, height: int, pixels: str) -> None:
    """Prints a FrameBuffer's buffer as the case `name`. `pixels` is a raw format, such as "mono-pages"."""
    if not 0 < len(name.encode()) <= 100 or any(letter in "<>\x7f" or letter < " " for letter in name):
        raise ValueError("a frame's name has 1 to 100 bytes, and no <, > or control character")
    label = f"{name} {width}x{height} {pixels}"
    _print_checked(f"begin {label}")
    for offset in range(0, len(buffer), _BYTES_PER_LINE):
        data = b2a_base64(buffer[offset : offset + _BYTES_PER_LINE]).decode().strip()
        print(f"<fg1 data {offset} {data}>")
    _print_checked(f"end {label} {crc32(buffer):08x}")
