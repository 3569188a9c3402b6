"""The core and its peripherals, put together."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from unicorn import UC_ARCH_RISCV, UC_HOOK_INTR, UC_MODE_RISCV32, Uc, UcError
from unicorn import riscv_const as riscv

from . import interrupts
from .clock import Clock
from .gpio import Gpio, Mux
from .i2c import I2c
from .memory import BOOT_STACK, RTC_RAM, Memory
from .registers import Fault, Peripheral, bits
from .rom import Rom
from .spi import Dma, Spi
from .timers import SystemTimer, TimerGroup
from .uart import Uart

PERIPHERALS = range(0x6000_0000, 0x6010_0000)
# In mstatus: interrupts are on, they were on before this one, and the core was in machine mode.
ENABLED, WAS_ENABLED, WAS_MACHINE = 1 << 3, 1 << 7, 3 << 11
ILLEGAL_INSTRUCTION = 2
# A loop that touches no peripheral for this long, in the host's processor time, is taken to be endless.
HANG_S = 5


class FlashBus(Peripheral):
    """Its commands end at once, and the only answer is the ID of a 4 MB chip."""

    def read(self, offset: int) -> int:
        return 0x16_40C8 if offset == 0x58 else 0


class Machine:
    def __init__(self, elf: Path) -> None:
        self.on_line: Callable[[str], None] = lambda _: None
        self.on_rtc_write: Callable[[int], None] = lambda _: None
        self._line, self._is_stopped, self._is_hung, self._accesses = bytearray(), False, False, 0
        self._fault: Fault | None = None

        self._core = core = Uc(UC_ARCH_RISCV, UC_MODE_RISCV32)
        self.clock = clock = Clock()
        self._memory = Memory(core, elf)
        self.rom = Rom(core, self._memory, clock, self._print_byte)
        mux, dma = Mux(), Dma(self._memory)
        self.gpio, self.i2c, self.spi, self.uart = Gpio(mux), I2c(clock), Spi(clock, dma), Uart(clock)
        system = interrupts.System(self.i2c.reset)
        self._matrix = interrupts.Matrix(system)
        self._timer = SystemTimer(clock, self._matrix.is_in_handler)
        self.watchdog = TimerGroup(clock)
        self._matrix.sources = {
            interrupts.GPIO: self.gpio,
            interrupts.UART1: self.uart,
            interrupts.I2C: self.i2c,
            interrupts.ALARM: self._timer,
        }
        # By page. The rest, such as power and clock control, only keep what is written to them.
        self._pages: defaultdict[int, Peripheral] = defaultdict(Peripheral)
        self._pages |= {0x00: Uart(clock), 0x02: FlashBus(), 0x04: self.gpio, 0x09: mux, 0x10: self.uart}
        self._pages |= {0x13: self.i2c, 0x1F: TimerGroup(clock), 0x20: self.watchdog, 0x23: self._timer}
        self._pages |= {0x24: self.spi, 0x3F: dma, 0xC0: system, 0xC2: self._matrix}
        core.mmio_map(PERIPHERALS.start, len(PERIPHERALS), self._read, None, self._write, None)
        self._rtc_ram = Peripheral()
        core.mmio_map(RTC_RAM.start, len(RTC_RAM), self._read_rtc, None, self._write_rtc, None)
        core.hook_add(UC_HOOK_INTR, self._trap)

    def run(self) -> None:
        """Runs the image from its entry point until `stop` is called."""
        self._core.reg_write(riscv.UC_RISCV_REG_SP, BOOT_STACK)
        # esp-hal never turns interrupts on: it relies on the ROM to have done so.
        self._core.reg_write(riscv.UC_RISCV_REG_MSTATUS, ENABLED)
        threading.Thread(target=self._watch_for_hang, daemon=True).start()
        address = self._memory.entry
        try:
            while not self._is_stopped:
                self._core.emu_start(address, 0)
                address = self._take_interrupt()
        except UcError as error:
            raise Fault(f"{error} in {self._place()}") from error
        finally:
            self._is_stopped = True
        if self._fault:
            raise self._fault

    def stop(self) -> None:
        self._is_stopped = True
        self._core.emu_stop()

    def _place(self) -> str:
        return self._memory.name_of(self._core.reg_read(riscv.UC_RISCV_REG_PC))

    def _watch_for_hang(self) -> None:
        accesses, since = self._accesses, time.process_time()
        while not self._is_stopped:
            time.sleep(0.5)
            if accesses != self._accesses:
                accesses, since = self._accesses, time.process_time()
            elif time.process_time() > since + HANG_S:
                self._is_hung = True
                self._core.emu_stop()

    def _due_line(self) -> int | None:
        line = self._matrix.due_line()
        return line if line and self._core.reg_read(riscv.UC_RISCV_REG_MSTATUS) & ENABLED else None

    def _take_interrupt(self) -> int:
        """Enters the handler of the line that is due, and gives its address."""
        core, line = self._core, self._due_line()
        if self._is_stopped:
            return 0
        if line is None or self._is_hung:
            raise Fault(f"the firmware stopped in {self._place()}")
        core.reg_write(riscv.UC_RISCV_REG_MEPC, core.reg_read(riscv.UC_RISCV_REG_PC))
        core.reg_write(riscv.UC_RISCV_REG_MCAUSE, 1 << 31 | line)
        status = core.reg_read(riscv.UC_RISCV_REG_MSTATUS)
        core.reg_write(riscv.UC_RISCV_REG_MSTATUS, status & ~ENABLED | WAS_ENABLED | WAS_MACHINE)
        return int(core.reg_read(riscv.UC_RISCV_REG_MTVEC) & ~3) + 4 * line

    def _peripheral(self, offset: int) -> Peripheral:
        self._accesses += 1
        peripheral = self._pages[offset >> 12]
        if peripheral is not self._timer and not self._matrix.is_in_handler():
            self._timer.idle_looks = 0
        return peripheral

    def _read(self, core: Uc, offset: int, _size: int, _data: None) -> int:
        try:
            value = self._peripheral(offset).read(offset & 0xFFC) >> 8 * (offset & 3)
        except Fault as fault:
            # Unicorn needs a number back, so `run` raises it.
            self._fault = fault
            self.stop()
            return 0
        if self.clock.is_waited_on:
            self.clock.is_waited_on = False
            # Unicorn stops before this load, and repeats it after the handler. A poll does not mind.
            if self._due_line():
                core.emu_stop()
        return value

    def _write(self, _core: Uc, offset: int, _size: int, value: int, _data: None) -> None:
        self._peripheral(offset).write(offset & 0xFFF, value)

    def _read_rtc(self, _core: Uc, offset: int, _size: int, _data: None) -> int:
        return self._rtc_ram.read(offset)

    def _write_rtc(self, _core: Uc, offset: int, _size: int, value: int, _data: None) -> None:
        self._rtc_ram.write(offset, value)
        self.on_rtc_write(value)

    def _print_byte(self, byte: int) -> None:
        if byte == ord("\n"):
            line, self._line = self._line.decode(errors="replace").rstrip(), bytearray()
            self.on_line(line)
        else:
            self._line.append(byte)

    def _trap(self, core: Uc, cause: int, _data: None) -> None:
        """Passes over Espressif's own control registers, which read as 0. Any other trap is a crash."""
        instruction = int.from_bytes(core.mem_read(core.reg_read(riscv.UC_RISCV_REG_PC) - 4, 4), "little")
        is_csr = bits(instruction, 0, 7) == 0x73 and bits(instruction, 12, 3) != 0
        # `unimp`, which is how Rust aborts, is a write to the read-only cycle counter.
        if cause != ILLEGAL_INSTRUCTION or not is_csr or bits(instruction, 30, 2) == 3:
            raise Fault(f"exception {cause} in {self._place()}")
        if destination := bits(instruction, 7, 5):
            core.reg_write(riscv.UC_RISCV_REG_X0 + destination, 0)
