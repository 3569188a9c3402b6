"""The address space, with an ELF's sections where the bootloader would have put them."""

import ctypes
from collections import defaultdict
from pathlib import Path

from elftools.elf.elffile import ELFFile
from unicorn import UC_PROT_ALL, UC_PROT_EXEC, UC_PROT_READ, UC_PROT_WRITE, Uc

from .registers import Fault

ROM = range(0x4000_0000, 0x4006_0000)
DATA_RAM = range(0x3FC8_0000, 0x3FCE_0000)
CODE_RAM = 0x4038_0000
RTC_RAM = range(0x5000_0000, 0x5000_2000)
FLASH_DATA, FLASH_CODE, FLASH_BYTES = 0x3C00_0000, 0x4200_0000, 0x40_0000
ROM_DATA = range(0x3FF0_0000, 0x3FF2_0000)
# The ROM's variables are above this, and the bootloader's stack is below it.
BOOT_STACK = 0x3FCD_E700

ALLOCATED = 2
NOP = bytes([0x13, 0, 0, 0])


class Memory:
    def __init__(self, core: Uc, path: Path) -> None:
        # RAM starts as noise, so that nothing can rely on zeros that it did not write.
        self._ram = bytearray(b"\xa5" * (BOOT_STACK - DATA_RAM.start)).ljust(len(DATA_RAM), b"\0")
        self._shared = (ctypes.c_char * len(self._ram)).from_buffer(self._ram)
        core.mem_map_ptr(DATA_RAM.start, len(DATA_RAM), UC_PROT_READ | UC_PROT_WRITE, self._shared)
        core.mem_map_ptr(CODE_RAM, len(DATA_RAM), UC_PROT_ALL, self._shared)
        core.mem_map(FLASH_DATA, FLASH_BYTES, UC_PROT_READ)
        core.mem_map(FLASH_CODE, FLASH_BYTES, UC_PROT_READ | UC_PROT_EXEC)
        core.mem_map(ROM.start, len(ROM), UC_PROT_READ | UC_PROT_EXEC)
        core.mem_map(ROM_DATA.start, len(ROM_DATA), UC_PROT_READ)

        self.rom_names: defaultdict[int, list[str]] = defaultdict(list)
        self._functions: list[tuple[range, str]] = []
        with path.open("rb") as file:
            elf = ELFFile(file)
            if elf["e_machine"] != "EM_RISCV":
                raise Fault(f"{path} is not for the ESP32-C3")
            self.entry: int = elf["e_entry"]
            for section in elf.iter_sections("SHT_PROGBITS"):
                if section["sh_flags"] & ALLOCATED and section["sh_size"]:
                    core.mem_write(section["sh_addr"], section.data())
            for symbol in elf.get_section_by_name(".symtab").iter_symbols():
                start = symbol["st_value"]
                if start in ROM:
                    self.rom_names[start].append(symbol.name)
                elif symbol["st_info"]["type"] == "STT_FUNC":
                    self._functions.append((range(start, start + symbol["st_size"]), symbol.name))
        for function, _ in self._functions:
            _drop_memory_protection(core, function)

    def name_of(self, address: int) -> str:
        return next((name for function, name in self._functions if address in function), f"{address:#x}")

    def for_dma(self, address: int, length: int) -> bytes:
        if address not in DATA_RAM or address + length > DATA_RAM.stop:
            raise Fault(f"DMA cannot read {address:#x}, which is outside RAM")
        start = address - DATA_RAM.start
        return bytes(self._ram[start : start + length])


def _drop_memory_protection(core: Uc, function: range) -> None:
    """Unicorn faults on a protected region that splits a page, so writes to pmpcfg0 to 3 are taken out."""
    code, at = core.mem_read(function.start, len(function)), 0
    while at < len(code):
        length = 4 if code[at] & 3 == 3 else 2
        word = int.from_bytes(code[at : at + length], "little")
        if word & 0xFFC0_0FFF == 0x3A00_0073:
            core.mem_write(function.start + at, NOP)
        at += length
