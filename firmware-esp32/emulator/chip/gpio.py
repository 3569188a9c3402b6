"""The pads: their levels, their edge interrupts, and which peripheral each is routed to."""

from collections.abc import Callable
from enum import IntEnum
from typing import ClassVar

from .registers import Fault, Peripheral, bits

PADS = range(22)


class Signal(IntEnum):
    UART1 = 9
    SCL = 53
    SDA = 54
    SPI_CLOCK = 63
    SPI_D1 = 64
    SPI_D0 = 65
    SPI_D3 = 66
    SPI_D2 = 67
    GPIO = 128


# The pads that can reach SPI2 without going through the matrix.
DIRECT = {2: Signal.SPI_D1, 4: Signal.SPI_D3, 5: Signal.SPI_D2, 6: Signal.SPI_CLOCK, 7: Signal.SPI_D0}


class Mux(Peripheral):
    MATRIX, SPI2 = 1, 2
    RESET_VALUES: ClassVar[dict[int, int]] = {4 + 4 * pad: 0xB00 for pad in PADS}

    def function(self, pad: int) -> int:
        return bits(self.registers[4 + 4 * pad], 12, 3)

    def pulls_up(self, pad: int) -> bool:
        return bool(bits(self.registers[4 + 4 * pad], 8))

    def listens(self, pad: int) -> bool:
        return bool(bits(self.registers[4 + 4 * pad], 9))


class Gpio(Peripheral):
    OUT, ENABLE, IN, STATUS, INTERRUPTS, PAD, INPUT_FROM, OUTPUT_FROM = (
        4,
        0x20,
        0x3C,
        0x44,
        0x5C,
        0x74,
        0x154,
        0x554,
    )
    RISING, FALLING, EITHER = 1, 2, 3
    RESET_VALUES: ClassVar[dict[int, int]] = {0x554 + 4 * pad: Signal.GPIO for pad in PADS}

    def __init__(self, mux: Mux) -> None:
        super().__init__()
        self._mux = mux
        self._driven: dict[int, bool] = {}
        self.on_output: Callable[[], None] = lambda: None

    def _output(self, pad: int) -> int | None:
        if self._mux.function(pad) == Mux.SPI2:
            return DIRECT.get(pad)
        is_routed = self._mux.function(pad) == Mux.MATRIX
        return bits(self.registers[self.OUTPUT_FROM + 4 * pad], 0, 8) if is_routed else None

    def expect_output(self, pad: int, signal: Signal) -> None:
        if self._output(pad) != signal:
            raise Fault(f"GPIO{pad} is wired to {signal.name}, but the firmware has not routed that to it")

    def expect_input(self, pad: int, signal: Signal) -> None:
        if self.registers[self.INPUT_FROM + 4 * signal] != 1 << 6 | pad or not self._mux.listens(pad):
            raise Fault(f"GPIO{pad} is wired to {signal.name}, but the firmware does not listen there")

    def level(self, pad: int) -> bool:
        if self._output(pad) == Signal.GPIO and bits(self.registers[self.ENABLE], pad):
            return bool(bits(self.registers[self.OUT], pad))
        return self._driven.get(pad, self._mux.pulls_up(pad))

    def pull_low(self, pad: int, is_low: bool) -> None:
        """As a button or an open-drain output does."""
        before = self.level(pad)
        if is_low:
            self._driven[pad] = False
        else:
            self._driven.pop(pad, None)
        edges = bits(self.registers[self.PAD + 4 * pad], 7, 3)
        if before != self.level(pad) and edges in (self.EITHER, self.FALLING if before else self.RISING):
            self.registers[self.STATUS] |= self._mux.listens(pad) << pad

    def _interrupts(self) -> int:
        status = self.registers[self.STATUS]
        return status and status & sum(bits(self.registers[self.PAD + 4 * pad], 13) << pad for pad in PADS)

    def is_interrupting(self) -> bool:
        return bool(self._interrupts())

    def read(self, offset: int) -> int:
        if offset == self.IN:
            return sum((self.level(pad) and self._mux.listens(pad)) << pad for pad in PADS)
        return self._interrupts() if offset == self.INTERRUPTS else self.registers[offset]

    def write(self, offset: int, value: int) -> None:
        # Each of these is followed by a register that sets its bits, and one that clears them.
        if offset - 4 in (self.OUT, self.ENABLE, self.STATUS):
            self.registers[offset - 4] |= value
        elif offset - 8 in (self.OUT, self.ENABLE, self.STATUS):
            self.registers[offset - 8] &= ~value
        else:
            self.registers[offset] = value
        self.on_output()
