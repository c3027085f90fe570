"""After a game: the rounds that cost each person most, and any habit of theirs."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.coach.costs import CostlyRound, costliest_rounds
from game.coach.habits import Habit, noticed_habits
from game.stock.engine import PLAYERS, Game
from rpsinc.config.seats import Seat
from rpsinc.play.modes.stock import StockMode
from rpsinc.ui.app import App
from rpsinc.ui.kit import Canvas, Face, theme
from rpsinc.ui.screens.common.hands_free import Choice, HandsFreeScreen
from rpsinc.ui.views import board_view, charts
from vision.detection.signs import Sign

_NAME, _HEADING = FRect(27, 11, 300, 48), FRect(340, 8, 916, 54)
_BOARD, _ADVICE = FRect(165, 70, 950, 365), FRect(24, 443, 1232, 186)
_PAPER = FRect(120, 84, 1040, 532)
_WORDS = FRect(480, 130, 620, 440)


class _Page(NamedTuple):
    side: int
    topic: CostlyRound | Habit | None  # None where no round cost anything


class CoachScreen(HandsFreeScreen):
    """One piece of advice at a time. `play_on` is given the game as it stood before a round."""

    def __init__(self, app: App, mode: StockMode, play_on: Callable[[Game], None]) -> None:
        super().__init__(app)
        self._mode, self._play_on = mode, play_on
        self._pages, self._place = list(_pages(mode)), 0

    def at_camera(self) -> Sequence[Seat]:
        return self._mode.seats

    def choices(self) -> list[Choice]:
        """With several pages there are always three, so that Next stays under the pointer."""
        topic, offers = self._pages[self._place].topic, []
        if len(self._pages) > 1:
            offers.append(Choice("Next", partial(self._turn, 1), Sign.SCISSORS))
        if isinstance(topic, CostlyRound):
            play_on = partial(self._play_on, topic.before)
            offers.append(Choice("Play on from here", play_on, Sign.THUMBS_UP))
        elif offers:
            offers.append(Choice("Previous", partial(self._turn, -1)))
        return [*offers, Choice("Back", self.app.pop, Sign.THUMBS_DOWN)]

    def draw_page(self, canvas: Canvas) -> None:
        side, topic = self._pages[self._place]
        if isinstance(topic, CostlyRound):
            heading = f"Round {topic.number}: chance to win down {topic.cost:.0%}"
            board_view.draw_still(canvas, _BOARD, topic.before.state, self._mode.names)
            _draw_advice(canvas, side, topic)
        elif topic:
            heading = "A habit that gives you away"
            _draw_habit(canvas, side, topic)
        elif self._mode.game.rounds:
            heading = "No costly rounds"
            _draw_note(canvas, side, "cup", "No single throw was a real mistake.")
        else:
            heading = "No advice yet"
            _draw_note(canvas, side, "bell", "This game ended before the first round.")
        self._draw_heading(canvas, side, heading)

    def _draw_heading(self, canvas: Canvas, side: int, heading: str) -> None:
        """Whose advice it is, what it is about, and a dot for each page."""
        charts.draw_name(canvas, _NAME, side, self._mode.names[side])
        canvas.board(_HEADING)
        at = _HEADING.left + 20, _HEADING.centery
        canvas.title(heading, at, 34, theme.CREAM, "midleft", _HEADING.width - 260)
        for place, page in enumerate(self._pages if len(self._pages) > 1 else ()):
            centre = _HEADING.right - 26 * (len(self._pages) - place), _HEADING.centery
            canvas.disc(centre, 12 if place == self._place else 6, theme.PLAYER_COLOURS[page.side])

    def _turn(self, way: int) -> None:
        self._place, self.form.focus = (self._place + way) % len(self._pages), 0


def _pages(mode: StockMode) -> Iterator[_Page]:
    for side in mode.people or PLAYERS:
        costly: Sequence[CostlyRound | None] = costliest_rounds(mode.game, side)
        for topic in (*(costly or [None]), *noticed_habits(mode.game, side)[:1]):
            yield _Page(side, topic)


def _draw_advice(canvas: Canvas, side: int, costly: CostlyRound) -> None:
    card = _ADVICE
    canvas.card(card, theme.PLAYER_COLOURS[side], 8)
    for x, throw, size, label, ink in (
        (card.left + 100, costly.thrown, 84, "You threw", theme.LOSS_INK),
        (card.left + 310, costly.better, 112, "Better", theme.GAIN_INK),
    ):
        canvas.prop(throw, (x, card.top + 76), size)
        canvas.title(label, (x, card.bottom - 36), 28, ink, width=150)
    canvas.prop("arrow", (card.left + 200, card.top + 76), 64, -90)
    words = FRect(card.left + 396, card.top + 20, card.width - 426, card.height - 40)
    canvas.paragraph(costly.why, words, 32, theme.INK, Face.BOLD)


def _draw_habit(canvas: Canvas, side: int, habit: Habit) -> None:
    _draw_note(canvas, side, habit.throw or "trader 0", f"{habit.clause('you')}.", rise=80)
    bar = FRect(_WORDS.left + 20, _WORDS.bottom - 150, _WORDS.width - 40, 44)
    canvas.framed(bar, theme.CREAM, theme.INK)
    share = habit.times / habit.cases
    canvas.panel((bar.topleft, (bar.width * share, bar.height)), theme.PLAYER_COLOURS[side])
    words = "An opponent who spots this can use it."
    canvas.text(words, (bar.centerx, bar.bottom + 56), 30, theme.INK, Face.BOLD, width=_WORDS.w)


def _draw_note(canvas: Canvas, side: int, prop: str, words: str, rise: float = 0) -> None:
    canvas.card(_PAPER, theme.PLAYER_COLOURS[side])
    canvas.prop(prop, (_PAPER.left + 200, _PAPER.centery), 270)
    canvas.paragraph(words, _WORDS.inflate(0, -200).move(0, -rise), 52, theme.INK, Face.TITLE)
