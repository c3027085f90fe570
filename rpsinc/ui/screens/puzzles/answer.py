"""How a puzzle turned out, and its explanation."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from assets.sounds import Sound
from game.puzzles.book import Puzzle
from game.stock.engine import Game
from rpsinc.config.seats import Seat
from rpsinc.play.modes.puzzle import PuzzleMode
from rpsinc.ui.app import App
from rpsinc.ui.kit import LEFT, Canvas, Face, lettering, theme
from rpsinc.ui.screens.common.hands_free import Choice, HandsFreeScreen
from vision.detection.signs import Sign

_PAPER = FRect(120, 16, 1040, 608)
_TEXT = _PAPER.inflate(-100, 0)


class AnswerScreen(HandsFreeScreen):
    """After a miss the answer stays hidden until it is asked for. `play` opens a puzzle."""

    def __init__(self, app: App, mode: PuzzleMode, play: Callable[[Puzzle], None]) -> None:
        super().__init__(app)
        self._mode, self._play, self._is_shown = mode, play, mode.is_solved
        self._next = app.stores.puzzles.of(mode.names[0]).next_puzzle(after=mode.puzzle)
        app.speaker.play(Sound.FANFARE if mode.is_solved else Sound.VOID)

    def at_camera(self) -> Sequence[Seat]:
        return self._mode.seats[:1]

    def choices(self) -> list[Choice]:
        leave = Choice("All puzzles", self.app.pop)
        if self._mode.is_solved and self._next:
            return [Choice("Next puzzle", partial(self._play, self._next), Sign.THUMBS_UP), leave]
        if self._mode.is_solved:
            return [leave]
        again = Choice("Try again", partial(self._play, self._mode.puzzle), Sign.THUMBS_UP)
        show = Choice("Show the answer", self._show_answer, Sign.SCISSORS)
        return [again, leave] if self._is_shown else [again, show, leave]

    def draw_page(self, canvas: Canvas) -> None:
        mode, puzzle = self._mode, self._mode.puzzle
        title, ink = ("The answer", theme.INK) if self._is_shown else ("Not yet", theme.LOSS_INK)
        if mode.is_solved:
            title, ink = "Solved!" if self._next else "All solved!", theme.GAIN_INK
        canvas.card(_PAPER, theme.GOLD)
        canvas.title(title, (640, 76), 56, ink)
        canvas.text(f"{puzzle.title} · {puzzle.goal}", (640, 122), 25, theme.INK, Face.BOLD)
        for way in (-1, 1) if mode.is_solved else ():
            canvas.prop("star", (640 + 260 * way, 88), 84)
        if self._is_shown:
            _draw_rounds(canvas, puzzle.solution, puzzle.steps)
        else:
            news = [
                played.event.sentence(("your side", "the rival")) for played in mode.game.rounds
            ]
            _draw_rounds(canvas, mode.game, news)
        words = puzzle.moral if self._is_shown else _what_went_wrong(mode)
        canvas.paragraph(words, (_TEXT.left, 502, _TEXT.width, 92), 29, ink, Face.BOLD)

    def _show_answer(self) -> None:
        self._is_shown, self.form.focus = True, 0


def _draw_rounds(canvas: Canvas, game: Game, sentences: Sequence[str]) -> None:
    """Each round, with the score that it leads to."""
    top = 342 - 30 * len(sentences)
    for x, who in ((34, "You"), (102, "Rival")):
        canvas.text(who, (_TEXT.left + x, top - 14), 21, theme.INK, Face.BOLD)
    for place, state in enumerate(game.states):
        y = top - 30 + 60 * place
        score = "From " * (place == 0) + "{} : {}".format(*state.scores)
        canvas.title(score, (_TEXT.right, y + 12 * (place == 0)), 28, theme.INK, "midright")
    for place, (played, sentence) in enumerate(zip(game.rounds, sentences, strict=True)):
        y = top + 30 + 60 * place
        for x, throw in zip((34, 102), played.throws, strict=True):
            canvas.chip(throw, (_TEXT.left + x, y), 54)
        lines = 1 + (lettering.width_of(sentence, Face.TEXT, 26) > 670)
        words = FRect(_TEXT.left + 150, y - 15 * lines - 1, 670, 31 * lines)
        canvas.paragraph(sentence, words, 26, theme.INK, align=LEFT)


def _what_went_wrong(mode: PuzzleMode) -> str:
    state = mode.game.state
    own, theirs = state.scores
    if not state.finished:
        return "The game is still open. It ends only when a tie takes a marker to the last space."
    return f"The bell rang at {own} to {theirs}. You must be ahead when it does."
