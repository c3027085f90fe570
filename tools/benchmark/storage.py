"""The stored data: what kills do to it, and how fast its pages open when there is much of it."""

import os
import tempfile
import timeit
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
from tqdm import tqdm

from game.opponents.levels import RivalId
from game.opponents.strategies import Strategy
from game.stock.rules import CLASSIC
from rpsinc.config.seats import Seat
from rpsinc.data.opening import open_stores
from rpsinc.play.factory import GameFactory
from rpsinc.play.hand_input import HandInput
from rpsinc.play.modes.stock import StockMode
from rpsinc.play.video import CameraInput
from rpsinc.storage.files import write_atomically
from rpsinc.ui.app import App, Screen
from rpsinc.ui.kit.window import Window
from rpsinc.ui.screens.menu import MenuScreen
from rpsinc.ui.screens.players.everybody import RecordsScreen
from rpsinc.ui.screens.players.page import PlayerScreen
from rpsinc.ui.screens.replay.listings import ReplaysScreen
from tools.benchmark.coach import games_between
from tools.benchmark.sheet import show
from tools.club import game_of
from tools.kill_store import WORK, Trials

_KILLS, _GAMES, _PEOPLE = 1000, 20_000, 12
_LONG_GAMES = 300
_THROWS = "rs pr sp " * 10 + "rr rr rr rr"


def run_kills() -> None:
    """Kill each kind of work at random moments, until its share of the kills have hit it."""
    rng, rows = np.random.default_rng(0), list[list[object]]()
    for kind in WORK:
        with tempfile.TemporaryDirectory() as folder:
            trials, faults = Trials(kind, Path(folder)), []
            for _ in tqdm(range(_KILLS // len(WORK)), kind, disable=None):
                was_at_work = False
                while not was_at_work:
                    was_at_work, fault = trials.kill(rng.uniform(0, 1.1))
                    faults += [fault] * bool(fault)
        rows.append([kind, _KILLS // len(WORK), len(faults), next(iter(faults), "")])
    show("Kills while data is stored", [["During", "Kills", "Lost or split", ""], *rows])


def records_json(games: int) -> str:
    """A club's results: half between its people, and half against the rivals."""
    rng, people = np.random.default_rng(0), [Seat(name=f"Member {n}") for n in range(_PEOPLE)]
    rivals, game = (
        list(map(Seat.computer, RivalId)),
        game_of((people[0], people[1]), _THROWS).game(),
    )
    # A page judges every round of a player's latest games, so those are of full length.
    latest = games_between((Strategy(), Strategy()), CLASSIC, min(games, _LONG_GAMES), 0)
    results = []
    for number in range(games):
        one, other = rng.choice(_PEOPLE, 2, replace=False)
        seats = people[one], rivals[other % len(rivals)] if number % 2 else people[other]
        result = StockMode(seats, latest.pop() if games - number <= len(latest) else game).result(
            str(number)
        )
        assert result
        results.append(result.model_copy(update={"winner": number % 3 % 2}).model_dump_json())
    return f'{{"version": 3, "results": [{",".join(results)}]}}'


def run_records() -> None:
    """The time from a click to a drawn page."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(RPSINC_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        write_atomically(Path(home, "records.json"), records_json(_GAMES))
        rows = [["The import, once", _timed(lambda: open_stores(print), 1)]]
        rows.append(["Opening and checking the database", _timed(lambda: open_stores(print))])
        stores = open_stores(print)
        with closing(
            App(Window((1280, 720)), GameFactory(stores, HandInput(CameraInput(stores.settings))))
        ) as app:
            pages: dict[str, Callable[[App], Screen]] = {
                "The menu": MenuScreen,
                "Records": RecordsScreen,
                "A player's page": lambda app: PlayerScreen(app, "Member 0"),
                "Replays": ReplaysScreen,
            }
            rows += [[name, _timed(partial(_open, app, page))] for name, page in pages.items()]
    show(f"With {_GAMES:,} games", [["", "Median"], *rows])


def _open(app: App, page: Callable[[App], Screen]) -> None:
    app.push(page(app))
    app.draw()


def _timed(work: Callable[[], object], times: int = 7) -> str:
    return f"{1000 * median(timeit.repeat(work, number=1, repeat=times)):.0f} ms"
