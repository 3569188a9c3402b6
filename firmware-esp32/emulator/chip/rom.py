"""Stand-ins for the functions of the mask ROM, whose code is not ours to bring."""

from collections.abc import Callable

from unicorn import UC_HOOK_CODE, Uc
from unicorn.riscv_const import UC_RISCV_REG_A0, UC_RISCV_REG_A1, UC_RISCV_REG_A2, UC_RISCV_REG_A3

from .clock import US, Clock
from .memory import ROM, Memory
from .registers import Fault

ARGUMENTS = [UC_RISCV_REG_A0, UC_RISCV_REG_A1, UC_RISCV_REG_A2, UC_RISCV_REG_A3]
RETURN = bytes([0x82, 0x80])
POWER_ON = 1
# These set analogue parts and clocks, or ask what only matters to those.
IGNORED = [
    "ets_update_cpu_frequency",
    "ets_get_printf_channel",
    "esp_rom_regi2c_read",
    "rom_i2c_writeReg",
    "uart_tx_flush",
]

Function = Callable[[int, int, int, int], int | None]


class Rom:
    def __init__(self, core: Uc, memory: Memory, clock: Clock, print_byte: Callable[[int], None]) -> None:
        self.flash = b""
        self._core, self._names = core, memory.rom_names
        by_name: dict[str, Function] = {
            "memcpy": self._copy,
            "memmove": self._copy,
            "memset": self._fill,
            "memcmp": self._compare,
            "__udivdi3": lambda a, b, c, d: (a | b << 32) // (c | d << 32),
            "__umoddi3": lambda a, b, c, d: (a | b << 32) % (c | d << 32),
            "__divdi3": lambda a, b, c, d: _divide(_signed(a, b), _signed(c, d))[0],
            "__moddi3": lambda a, b, c, d: _divide(_signed(a, b), _signed(c, d))[1],
            "ets_delay_us": lambda us, *_: clock.advance(us * US),
            "uart_tx_one_char": lambda byte, *_: print_byte(byte & 0xFF),
            "rtc_get_reset_reason": lambda *_: POWER_ON,
            "esp_rom_spiflash_read": self._read_flash,
        } | dict.fromkeys(IGNORED, lambda *_: 0)
        self._functions = {
            address: by_name[name]
            for address, names in self._names.items()
            for name in names
            if name in by_name
        }
        core.mem_write(ROM.start, RETURN * (len(ROM) // len(RETURN)))
        core.hook_add(UC_HOOK_CODE, self._call, begin=ROM.start, end=ROM.stop - 1)

    def _call(self, core: Uc, address: int, _size: int, _data: None) -> None:
        # Among these are all that would write to flash or erase it.
        if address not in self._functions:
            raise Fault(f"the ROM function {self._names.get(address, hex(address))} is not modelled")
        result = self._functions[address](*map(core.reg_read, ARGUMENTS)) or 0
        core.reg_write(UC_RISCV_REG_A0, result & 0xFFFF_FFFF)
        core.reg_write(UC_RISCV_REG_A1, result >> 32 & 0xFFFF_FFFF)

    def _copy(self, to: int, source: int, length: int, _: int) -> int:
        self._core.mem_write(to, bytes(self._core.mem_read(source, length)))
        return to

    def _fill(self, to: int, byte: int, length: int, _: int) -> int:
        self._core.mem_write(to, bytes([byte & 0xFF]) * length)
        return to

    def _compare(self, first: int, second: int, length: int, _: int) -> int:
        a, b = (bytes(self._core.mem_read(at, length)) for at in (first, second))
        return (a > b) - (a < b)

    def _read_flash(self, offset: int, to: int, length: int, _: int) -> int:
        self._core.mem_write(to, self.flash[offset : offset + length].ljust(length, b"\xff"))
        return 0


def _signed(low: int, high: int) -> int:
    return (low | high << 32) - (high >> 31 << 64)


def _divide(a: int, b: int) -> tuple[int, int]:
    """Rounds towards zero, as C does."""
    quotient = abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)
    return quotient, a - quotient * b
