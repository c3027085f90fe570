"""The window's speed, and the memory of a long game. These need a display."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from multiprocessing import get_context

import numpy as np
import psutil

from game.stock.rules import CLASSIC
from models.hand_weights import load_weights
from rpsinc.config.seats import Seat
from rpsinc.config.settings import Pace
from rpsinc.play.factory import GameFactory
from rpsinc.play.hand_input import HandInput
from rpsinc.play.video import CameraInput
from rpsinc.storage.stores import Stores
from rpsinc.ui.app import App
from rpsinc.ui.kit.canvas import Canvas
from rpsinc.ui.kit.window import Window
from rpsinc.ui.screens.menu import MenuScreen
from rpsinc.ui.screens.stock.board import StockScreen, start_game
from tools.benchmark.sheet import show
from tools.puppet import Puppets

# The real command, which says when its first frame is up.
_TELLTALE = """
from rpsinc import cli
cli.prepare_process()
from rpsinc.ui.app import App
step = App.step
App.step = lambda *given: (step(*given), print(flush=True))
cli.main()
"""
_WARM_UP_S = 6
_SLOW_FOR_S, _SLICE_S = 330, 0.005


@dataclass
class _Log:
    draws_s: list[float] = field(default_factory=list)
    draws_cpu_s: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)
    beats: list[float] = field(default_factory=list)
    frames: int = 0
    voids: int = 0


class _WatchedApp(App):
    """The real loop, played by puppets for so many seconds."""

    def play(self, puppets: Puppets, seconds: float) -> _Log:
        self._puppets, self._seconds, self._log = puppets, seconds, _Log()
        self._from_s = self.now + _WARM_UP_S
        self._last_seen: object = None
        self.run()
        return self._log

    def draw(self) -> Canvas:
        started, cpu_started = time.perf_counter(), time.thread_time()
        canvas = super().draw()
        if self.now > self._from_s:
            self._log.draws_s.append(time.perf_counter() - started)
            self._log.draws_cpu_s.append(time.thread_time() - cpu_started)
            self._note()
        self._puppets.follow(self.screens[-1])
        if self.now > self._from_s + self._seconds:
            self.quit()
        return canvas

    def _note(self) -> None:
        log, screen = self._log, self.screens[-1]
        if len(log.megabytes) < self.now - self._from_s:
            log.megabytes.append(psutil.Process().memory_info().rss / 1e6)
        seen = self.games.hands.camera.latest
        log.frames += seen is not self._last_seen
        self._last_seen = seen
        result = screen.view.last if isinstance(screen, StockScreen) else None
        if result and result.verdict and result.verdict.beat_s not in log.beats[-1:]:
            log.beats.append(result.verdict.beat_s)
            log.voids += result.is_void


@contextmanager
def _scratch_home() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as home:
        os.environ["RPSINC_HOME"] = home
        yield


def played(
    seconds: float,
    *,
    pace: Pace = Pace.STEADY,
    on_open: Callable[[App], None] = lambda _: None,
) -> _Log:
    """What happened in so many seconds of a game between two puppets."""
    puppets = Puppets()
    with _scratch_home():
        stores = Stores(print)
        camera = CameraInput(stores.settings, load_weights(), hardware=puppets.hardware())
        with closing(
            _WatchedApp(Window((1280, 720)), GameFactory(stores, HandInput(camera)))
        ) as app:
            on_open(app)
            app.change(pace=pace)
            app.push(MenuScreen(app))
            app.change(checked=frozenset({"camera"}))
            start_game(app, CLASSIC, (Seat(name="Ada"), Seat(name="Bao")))
            return app.play(puppets, seconds)


def _menu() -> tuple[float, float]:
    """Seconds until the menu is up, and then its share of a core."""
    started = time.perf_counter()
    with (
        _scratch_home(),
        subprocess.Popen([sys.executable, "-c", _TELLTALE], stdout=subprocess.PIPE) as menu,
    ):
        assert menu.stdout
        menu.stdout.readline()
        shown_s = time.perf_counter() - started
        share = psutil.Process(menu.pid).cpu_percent(3) / 100
        menu.kill()
    return shown_s, share


def run() -> None:
    """Print the start-up time, the drawing time and the frame rates."""
    shown_s, idle = np.median([_menu() for _ in range(3)], axis=0)
    seconds = 40
    psutil.cpu_times_percent()
    log = played(seconds)
    stolen = getattr(psutil.cpu_times_percent(), "steal", 0)
    rows = [
        ["From the command to the menu", f"{shown_s:.2f} s", "≤ 1.5 s"],
        ["An idle menu, share of a core", f"{idle:.1%}", "< 10%"],
        ["Drawing a 720p frame, median", f"{1000 * np.median(log.draws_s):.1f} ms", ""],
        ["The same, 95th percentile", f"{1000 * np.percentile(log.draws_s, 95):.1f} ms", "< 6 ms"],
        ["The same, in processor time", f"{1000 * np.percentile(log.draws_cpu_s, 95):.1f} ms", ""],
        ["Window frames a second, two hands tracked", f"{len(log.draws_s) / seconds:.1f}", "60"],
        ["Camera frames read a second meanwhile", f"{log.frames / seconds:.1f}", ""],
        ["Rounds, and voids among them", f"{len(log.beats)}, {log.voids}", ""],
        ["Time that a virtual machine's host took away", f"{stolen:.0f}%", ""],
    ]
    show("The window", [["", "Measured", "Target"], *rows])


def run_slow() -> None:
    """Print the void rounds of a game whose process is stopped for two thirds of the time."""
    with get_context("spawn").Pool(1) as pool:
        game = psutil.Process(pool.apply(os.getpid))
        playing, started, running_s = pool.apply_async(played, [_SLOW_FOR_S]), time.monotonic(), 0.0
        while not playing.ready():
            resumed = time.monotonic()
            time.sleep(_SLICE_S)
            game.suspend()
            running_s += time.monotonic() - resumed
            try:
                time.sleep(max(0.0, started + 3 * running_s - time.monotonic()))
            finally:
                game.resume()
        log = playing.get()
    rows = [
        ["Rounds, and voids among them", f"{len(log.beats)}, {log.voids}", "≤ 1 in 50"],
        ["Camera frames read a second", f"{log.frames / _SLOW_FOR_S:.1f}", ""],
    ]
    show("At a third of this machine's speed", [["", "Measured", "Target"], *rows])


def run_soak(minutes: float) -> None:
    """Print the memory in use over a long run of games and rematches."""
    log = played(60 * minutes)
    fifths = ", ".join(f"{np.median(part):.0f}" for part in np.array_split(log.megabytes, 5))
    rows = [
        ["Most memory", f"{max(log.megabytes):.0f} MB", "< 500 MB"],
        ["Median in each fifth of the run", f"{fifths} MB", "no growth"],
        ["Rounds, and voids among them", f"{len(log.beats)}, {log.voids}", ""],
    ]
    show(f"A soak of {minutes:g} minutes", [["", "Measured", "Target"], *rows])
