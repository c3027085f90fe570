"""The book of puzzles, a row for each chapter."""

from functools import partial

from pygame import FRect

from game.puzzles.book import CHAPTERS, Puzzle, puzzles
from rpsinc.ui.kit import Canvas, Face, Tile, Widget, grid, theme
from rpsinc.ui.screens.common.hands_free import Choice
from rpsinc.ui.screens.common.readiness import when_ready
from rpsinc.ui.screens.common.who import SoloScreen
from rpsinc.ui.screens.puzzles.board import PuzzleScreen
from vision.detection.signs import Sign

_FIRST = FRect(226, 136, 120, 112)


class PuzzlesScreen(SoloScreen):
    """Every puzzle is open. The one to try next is lit."""

    title = "Puzzles"

    def enter(self) -> None:
        super().enter()
        name = self.player.name
        self._progress = self.app.stores.puzzles.of(name)
        self._next = self._progress.next_puzzle()
        self.subtitle = f"{name} has solved {self._progress.count} of {len(puzzles())}."
        self.form.focus = 0

    def choices(self) -> list[Choice]:
        label = "Resume" if self._progress.puzzle else "Next puzzle" if self._next else "The first"
        play = partial(self._play, self._next or puzzles()[0])
        return [Choice(label, play, Sign.THUMBS_UP), *super().choices()]

    def widgets(self) -> list[Widget]:
        tiles = [
            Tile(
                puzzle.goal,
                partial(self._play, puzzle),
                puzzle is self._next,
                "star" if puzzle.id in self._progress.solved else "no star",
            )
            for theme_ in CHAPTERS
            for puzzle in puzzles()
            if puzzle.theme is theme_
        ]
        return super().widgets() + grid(tiles, _FIRST, len(tiles) // len(CHAPTERS))

    def draw_page(self, canvas: Canvas) -> None:
        for place, chapter in enumerate(CHAPTERS.values()):
            area = FRect(24, _FIRST.top + place * (_FIRST.height + 10), 192, _FIRST.height)
            canvas.card(area, theme.PLAYER_COLOURS[0], 7)
            canvas.paragraph(chapter, area.inflate(-26, -20), 30, theme.INK, Face.TITLE)

    def _play(self, puzzle: Puzzle) -> None:
        app, seat = self.app, self.player
        when_ready(app, [seat], lambda: app.push(PuzzleScreen(app, app.games.puzzle(seat, puzzle))))
