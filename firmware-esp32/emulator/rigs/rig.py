"""What the rigs share: following the frames, and writing down what was sent and what was sensed."""

from collections.abc import Callable
from pathlib import Path

from chip.clock import MS
from chip.machine import Machine
from chip.registers import Fault

# By how much a frame may miss its beat, and its own idea of the time.
SLACK_MS = 2


class Rig:
    """A machine whose log is kept. It writes `log.txt` in its folder."""

    def __init__(self, elf: Path, folder: Path) -> None:
        self.machine = Machine(elf)
        self.machine.on_line = self.hear
        self.clock, self.folder = self.machine.clock, folder
        self.log: list[str] = []

    def close(self) -> None:
        (self.folder / "log.txt").write_text("".join(f"{line}\n" for line in self.log), encoding="utf-8")

    def hear(self, line: str) -> None:
        self.log.append(line)
        if "Backtrace:" in line:
            start = next((at for at, line in enumerate(self.log) if "PANIC" in line), 0)
            raise Fault("the firmware panicked:\n" + "\n".join(self.log[start + 1 : -1]).strip())

    def expected_failures(self) -> list[str]:
        """The failures of parts that the run causes. Any other that the firmware logs is a fault."""
        return []

    def run(self) -> None:
        try:
            self.machine.run()
        finally:
            self.close()
        failures = [line.split(";")[0] for line in self.log if "carrying on without it" in line]
        if failures != self.expected_failures():
            raise Fault(f"the firmware logged the failures {failures}, and not {self.expected_failures()}")


class SelfTest(Rig):
    def hear(self, line: str) -> None:
        super().hear(line)
        if line == "framegate self-test: done":
            self.machine.stop()


class Application(Rig):
    """Also writes `wire/bus.trace` with a mark after each frame, and `play.txt` for the host to draw from.

    A frame begins when the firmware notes its time in RTC memory, and ends when it feeds the watchdog.
    """

    # Suite keys for the panel, and for the host's frames.
    PANEL: str
    ROTATE = 0
    PIXELS: str
    SIZE: str
    SCREENS: tuple[str, ...] = ("screen",)
    PERIOD_MS: float
    SECONDS: int
    # Whether a frame may outlast its period. The next must then start at once.
    MAY_RUN_LATE = False

    def __init__(self, elf: Path, folder: Path) -> None:
        super().__init__(elf, folder)
        self.seconds = self.SECONDS
        (folder / "wire").mkdir()
        self._trace = (folder / "wire/bus.trace").open("w", encoding="utf-8")
        self._trace.write("framegate-trace 1\n")
        self._settings: dict[str, str] = {}
        self._play: list[str] = []
        self._script: list[tuple[int, Callable[[], None]]] = []
        self._awaited: list[tuple[int, str]] = []
        self._first_ns = self._ended_ns = 0
        self.times_ms: list[int] = []
        self.machine.on_rtc_write = self._begin_frame
        self.machine.watchdog.on_feed = self._end_frame

    def close(self) -> None:
        super().close()
        self._trace.close()
        (self.folder / "play.txt").write_text("".join(f"{line}\n" for line in self._play), encoding="utf-8")

    def at(self, ms: int, action: Callable[[], None], sensed_as: str | None = None) -> None:
        """Does something after the first frame from `ms` on. The firmware must then come to sense it."""

        def act() -> None:
            action()
            if sensed_as:
                self._awaited.append((ms, sensed_as))

        self._script.append((ms, act))

    def sensed(self, line: str) -> None:
        """Notes that an input has reached the chip, so that the host's next frame has it too."""
        self._play.append(line)
        self._awaited = [(ms, awaited) for ms, awaited in self._awaited if awaited != line]

    def record(self, line: str, time_ns: int | None = None, **settings: str) -> None:
        """Writes a record of the trace, after any change of `clock` or `cs`."""
        for key, value in settings.items():
            if self._settings.get(key) != value:
                self._settings[key] = value
                self._trace.write(f"{key} {value}\n")
        self._trace.write(f"time {self.clock.now_ns if time_ns is None else time_ns}ns\n{line}\n")

    def _begin_frame(self, time_ms: int) -> None:
        # Before that, start-up is clearing the memory.
        if not self.machine.watchdog.is_watching:
            return
        self._first_ns = self._first_ns or self.clock.now_ns
        real_ms = (self.clock.now_ns - self._first_ns) / MS
        if abs(time_ms - real_ms) > SLACK_MS:
            raise Fault(f"the frame for {time_ms} ms was drawn at {real_ms:.0f} ms")
        # The first frame sets the panels up, so the second is late.
        if len(self.times_ms) > 1 and abs(time_ms - self._due_ms()) > SLACK_MS:
            raise Fault(f"the frame after {self.times_ms[-1]} ms came at {time_ms} ms, off its beat")
        self.times_ms.append(time_ms)
        self._play.append(f"frame {time_ms}")

    def _due_ms(self) -> float:
        beat_ms = self.times_ms[-1] + self.PERIOD_MS
        return max(beat_ms, (self._ended_ns - self._first_ns) / MS) if self.MAY_RUN_LATE else beat_ms

    def _end_frame(self) -> None:
        if not self.times_ms:
            return
        if self.machine.spi.is_busy:
            raise Fault("a frame ended with its last transfer unfinished")
        time_ms, self._ended_ns = self.times_ms[-1], self.clock.now_ns
        for screen in self.SCREENS:
            self.record(f"mark {screen}/{time_ms:05}", cs=screen)
        while self._script and self._script[0][0] <= time_ms:
            self._script.pop(0)[1]()
        if missed := [awaited for ms, awaited in self._awaited if time_ms > ms + 1200]:
            raise Fault(f"the firmware never read the input `{missed[0]}`")
        if time_ms >= self.seconds * 1000:
            self.machine.stop()
