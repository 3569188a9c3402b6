"""SPI2 as a master that only writes, and the DMA channels that feed it."""

import struct
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from .clock import SECOND, Clock
from .memory import Memory
from .registers import Fault, Peripheral, bits
from .timers import BUS_HZ


@dataclass
class Transfer:
    start_ns: int
    hz: int
    # The opcode and the address, if there are any. They go on one line.
    header: bytes
    is_quad: bool
    data: bytes = b""


class Dma(Peripheral):
    CHANNELS, CHANNEL_BYTES, OUT_LINK, OUT_PERIPHERAL = range(3), 0xC0, 0xE0, 0x100
    SPI2, START = 0, 1 << 21
    RESET_VALUES: ClassVar[dict[int, int]] = {0x100 + 0xC0 * channel: 0x3F for channel in range(3)}

    def __init__(self, memory: Memory) -> None:
        super().__init__()
        self._memory = memory

    def take_chain(self) -> int:
        """The first descriptor of the channel that has been started for SPI2."""
        for base in (self.CHANNEL_BYTES * channel for channel in self.CHANNELS):
            link = self.registers[base + self.OUT_LINK]
            if self.registers[base + self.OUT_PERIPHERAL] == self.SPI2 and link & self.START:
                self.registers[base + self.OUT_LINK] = bits(link, 0, 20)
                return 0x3FC0_0000 | bits(link, 0, 20)
        raise Fault("SPI was started with no DMA channel to feed it")

    def gather(self, descriptor: int, length: int) -> bytes:
        data = b""
        while len(data) < length:
            if not descriptor:
                raise Fault(f"SPI was started for {length} bytes, and DMA has only {len(data)}")
            flags, buffer, descriptor = struct.unpack("<3I", self._memory.for_dma(descriptor, 12))
            if not bits(flags, 12, 12):
                raise Fault("DMA was given an empty descriptor")
            data += self._memory.for_dma(buffer, bits(flags, 12, 12))
        return data[:length]


class Spi(Peripheral):
    COMMAND, ADDRESS, CONTROL, CLOCK, USER, USER1, USER2, LENGTH = range(0, 0x20, 4)
    DMA, INT_CLEAR, INT_RAW, BUFFER = 0x30, 0x38, 0x3C, 0x98
    BUSY, DONE = 1 << 24, 1 << 12
    RESET_VALUES: ClassVar[dict[int, int]] = {CLOCK: 0x8000_3043, USER: 0x8000_00C0, USER1: 0xB841_0007}

    def __init__(self, clock: Clock, dma: Dma) -> None:
        super().__init__()
        self._clock, self._dma = clock, dma
        self.is_busy, self._polls = False, 0
        self.on_transfer: Callable[[Transfer], None] = lambda _: None

    def read(self, offset: int) -> int:
        if offset != self.COMMAND:
            return self.registers[offset]
        # One look may be on the way to drawing the next strip. More are a wait.
        self._polls += 1
        if self.is_busy and self._polls > 1:
            self._clock.wait(SECOND)
        return self.BUSY if self.is_busy else 0

    def write(self, offset: int, value: int) -> None:
        if self.is_busy:
            raise Fault("SPI was reprogrammed during a transfer")
        self.registers[offset] = value
        if offset == self.INT_CLEAR:
            self.registers[self.INT_RAW] &= ~value
        elif offset == self.COMMAND and value & self.BUSY:
            self._start()

    def _start(self) -> None:
        registers, user, clock = self.registers, self.registers[self.USER], self.registers[self.CLOCK]
        # Mode 1 or 2, dummy clocks, two lines, a header on several lines, or the low bit first.
        if user & 0x2000_1200 or registers[self.CONTROL] & 0x400_0360:
            raise Fault("SPI is set to a mode that the panels do not take")
        hz = BUS_HZ if bits(clock, 31) else BUS_HZ // (bits(clock, 18, 4) + 1) // (bits(clock, 12, 6) + 1)
        opcode = bytes([registers[self.USER2] & 0xFF]) if bits(user, 31) else b""
        address_bytes = (bits(registers[self.USER1], 27, 5) + 1) // 8 if bits(user, 30) else 0
        header = opcode + registers[self.ADDRESS].to_bytes(4, "big")[:address_bytes]
        transfer = Transfer(self._clock.now_ns, hz, header, bool(bits(user, 13)))
        length = (bits(registers[self.LENGTH], 0, 18) + 1) // 8 if bits(user, 27) else 0
        chain = self._dma.take_chain() if length and bits(registers[self.DMA], 28) else None

        def finish() -> None:
            # The bytes are read as late as DMA could read them, so a buffer that is reused too soon shows.
            words = (registers[self.BUFFER + at].to_bytes(4, "little") for at in range(0, 64, 4))
            transfer.data = self._dma.gather(chain, length) if chain else b"".join(words)[:length]
            self.is_busy = False
            registers[self.INT_RAW] |= self.DONE
            self.on_transfer(transfer)

        self.is_busy, self._polls = True, 0
        clocks = 8 * len(header) + length * (2 if transfer.is_quad else 8)
        self._clock.after(-(-clocks * SECOND // hz), finish)
