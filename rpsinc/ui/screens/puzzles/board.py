"""A puzzle being solved."""

from dataclasses import replace

from pygame import FRect

from game.puzzles.book import Puzzle
from rpsinc.play.modes.puzzle import PuzzleMode
from rpsinc.play.view import GameView
from rpsinc.ui.kit import Button, Canvas, theme
from rpsinc.ui.screens.puzzles.answer import AnswerScreen
from rpsinc.ui.screens.stock.board import BoardScreen
from rpsinc.ui.views import layout
from rpsinc.ui.views.round_animation import ANIMATION_S
from rpsinc.ui.views.stage_signs import Captions


class PuzzleScreen(BoardScreen[PuzzleMode]):
    """The real board, with a card that gives the goal and the rival's throws."""

    opening, has_bell = ("begin",), False  # the card hangs where the bell would

    def way_out(self) -> Button:
        return Button("Save and leave", self.app.pop)

    def finished(self) -> None:
        app, mode = self.app, self.view.mode

        def play(puzzle: Puzzle) -> None:
            app.replace(PuzzleScreen(app, app.games.puzzle(mode.seats[0], puzzle)))

        app.replace(AnswerScreen(app, mode, play))

    def captions(self, view: GameView[PuzzleMode]) -> Captions:
        news = view.mode.news or "End the game with a tie, in time and with the higher score."
        how = "Plan all your throws first. Then give a thumbs-up, and throw on each “shoot”."
        captions = self.board_captions(view, view.mode.puzzle.title, news)
        return replace(captions, how_to_start=how)

    def draw_mode(self, canvas: Canvas, view: GameView[PuzzleMode]) -> None:
        super().draw_mode(canvas, view)
        if not view.is_running or view.since_played_s > ANIMATION_S:
            _draw_card(canvas, layout.card(has_picture=bool(view.hand_sides)), view.mode)


def _draw_card(canvas: Canvas, card: FRect, mode: PuzzleMode) -> None:
    ink, script = theme.COMPANY_INKS["scissors"], mode.puzzle.script
    canvas.card(card, ink, 7)
    words = f"{mode.puzzle.goal}. The rival will throw:"
    canvas.title(words, (card.centerx, card.top + 36), 32, ink, width=card.width - 30)
    for place, throw in enumerate(script):
        at = card.centerx + 90 * (place - (len(script) - 1) / 2), card.centery + 22
        if place == mode.step:
            canvas.disc(at, 40, theme.GOLD)
        canvas.chip(throw, at, 34 if place < mode.step else 58)
