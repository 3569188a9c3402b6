"""The interrupt matrix, and the interrupts that software raises."""

from collections.abc import Callable

from .registers import Peripheral

GPIO, UART1, I2C, ALARM, FROM_CPU = 16, 22, 29, 37, 50


class System(Peripheral):
    RESET, FROM_CPU = 0x18, 0x28
    RESET_I2C = 1 << 7

    def __init__(self, reset_i2c: Callable[[], None]) -> None:
        super().__init__()
        self._reset_i2c = reset_i2c

    def write(self, offset: int, value: int) -> None:
        self.registers[offset] = value
        if offset == self.RESET and value & self.RESET_I2C:
            self._reset_i2c()

    def raised(self) -> list[int]:
        return [FROM_CPU + number for number in range(4) if self.registers[self.FROM_CPU + 4 * number] & 1]


class Matrix(Peripheral):
    """Maps each source to one of the core's 31 lines. Every source is taken to be a level."""

    STATUS, ENABLE, PRIORITY, THRESHOLD = 0xF8, 0x104, 0x114, 0x194

    def __init__(self, system: System) -> None:
        super().__init__()
        self._system = system
        self.sources: dict[int, Peripheral] = {}

    def _active(self) -> list[int]:
        return self._system.raised() + [
            number for number, part in self.sources.items() if part.is_interrupting()
        ]

    def read(self, offset: int) -> int:
        if offset in (self.STATUS, self.STATUS + 4):
            return sum(1 << source for source in self._active()) >> 8 * (offset - self.STATUS) & 0xFFFF_FFFF
        return self.registers[offset]

    def is_in_handler(self) -> bool:
        """esp-hal raises the threshold for as long as a handler runs."""
        return self.registers[self.THRESHOLD] > 1

    def due_line(self) -> int | None:
        """The line that the core would take now. Among equals, that is the lowest."""
        best, needed = None, max(self.registers[self.THRESHOLD], 1)
        for line in sorted(self.registers[4 * source] for source in self._active()):
            priority = self.registers[self.PRIORITY + 4 * line]
            if line and self.registers[self.ENABLE] >> line & 1 and priority >= needed:
                best, needed = line, priority + 1
        return best
