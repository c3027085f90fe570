"""A video's three kinds of page, laid out wide or in portrait."""

from collections.abc import Sequence

from pygame import FRect, Surface

from assets.voice.script import with_names
from rpsinc.config.seats import face_of
from rpsinc.replay.history import History
from rpsinc.replay.scene import Scene
from rpsinc.ui.kit import Canvas, Face, theme
from rpsinc.ui.kit.canvas import PAGE
from rpsinc.ui.kit.easing import eased
from rpsinc.ui.views import layout, signs
from rpsinc.ui.views.board_view import Places
from rpsinc.ui.views.celebration import draw_falling_tape
from rpsinc.ui.views.final_count import CARDS, COUNT_S, FinalCount
from rpsinc.ui.views.scene_view import SceneView
from vision.capture.frames import Frame

_MOST_LINES = 5


class WidePages:
    """16 by 9, as in the window."""

    page = PAGE
    _title = layout.TITLE
    _players = (FRect(60, 300, 520, 340), FRect(700, 300, 520, 340))
    _versus, _facts = (640, 470), (640, 680)
    _summary = FRect(140, 60, 1000, 600)

    def __init__(self, history: History) -> None:
        self.surface = Surface(self.page.size, depth=32)
        self._history, self._scenes = history, SceneView()

    def opening(self, elapsed_s: float) -> None:
        """The game's name, and the players."""
        canvas, history = self._blank(), self._history
        signs.draw_title(canvas.moving(layout.TITLE, self._title), layout.TITLE)
        names = history.names
        if sitting := history.sitting:
            names = sitting.party.title, sitting.party.game_master
        for side, (name, card) in enumerate(zip(names, self._players, strict=False)):
            self._draw_player(canvas, side, name, card, eased(elapsed_s - 0.2 - 0.9 * side, 0.6))
        if len(names) == 2:
            canvas.title("v", self._versus, 90, theme.CREAM)
        canvas.text(self._subtitle(), self._facts, 30, face=Face.BOLD, width=self.page.width - 40)

    def round(self, scene: Scene, frame: Frame | None, caption: str | None) -> None:
        """One round on the stage."""
        canvas = self._blank()
        self._scenes.draw(canvas, scene, frame)
        _draw_words(canvas, scene, caption, layout.SIGN, layout.BANNER)

    def ending(self, count: FinalCount, elapsed_s: float, caption: str | None) -> None:
        """The final count."""
        count.draw(self._blank(), elapsed_s, caption, self._subtitle(), is_calm=False)

    def summary(self) -> None:
        """The last page for Showdown, which has no final count: how the last tests came out."""
        canvas, card = self._blank(), self._summary
        canvas.card(card, theme.PLAYER_COLOURS[0])
        canvas.title("How it went", (card.centerx, card.top + 80), 60, theme.INK)
        words = card.inflate(-100, -190).move(0, 40)
        canvas.paragraph("\n\n".join(self._outcomes()), words, 36, theme.INK, Face.BOLD)

    def _blank(self) -> Canvas:
        canvas = Canvas(self.surface, self.page)
        canvas.backdrop()
        return canvas

    def _draw_player(
        self, canvas: Canvas, side: int, name: str, card: FRect, progress: float
    ) -> None:
        colour, way = theme.PLAYER_COLOURS[side], -1 if side else 1
        canvas.board(card, colour)
        at = card.centerx - way * (60 + 60 * (1 - progress)), card.centery + 46
        canvas.hand(("scissors", "paper")[side] if progress > 0.5 else "rock", at, 230, side)
        plate = FRect(card.topleft, (card.width, 92))
        canvas.panel(plate, colour)
        canvas.paragraph(name, plate.inflate(-24, -6), 60, theme.INK, Face.TITLE)
        if face := face_of(self._history.computers[side]):
            canvas.prop(face, (card.centerx + way * (card.width / 2 - 100), at[1]), 170)

    def _subtitle(self) -> str:
        history = self._history
        count = len(history.counted)
        rounds = "1 round" if count == 1 else f"{count} rounds"
        if history.sitting:
            return f"Showdown · {rounds}"
        return f"{history.game.rules.name.capitalize()} game · {rounds}" if history.game else rounds

    def _outcomes(self) -> Sequence[str]:
        sitting = self._history.sitting
        told = [
            f"Turn {number + 1}, against {sitting.names(turn)[1]}: {outcome}"
            for number, turn in enumerate(sitting.turns if sitting else ())
            if sitting and (outcome := sitting.outcome(number))
        ]
        return told[-_MOST_LINES:] or [self._subtitle()]


class PortraitPages(WidePages):
    """9 by 16, for a phone: the stage above, and the board below it."""

    page = FRect(0, 0, 720, 1280)
    _title = FRect(10, 80, 700, 160)
    _players = (FRect(60, 290, 600, 360), FRect(60, 780, 600, 360))
    _versus, _facts = (360, 708), (360, 1200)
    _summary = FRect(20, 200, 680, 880)
    _places = Places(
        (FRect(8, 578, 348, 440), FRect(364, 578, 348, 440)), FRect(6, 1030, 708, 240), (360, 306)
    )

    def round(self, scene: Scene, frame: Frame | None, caption: str | None) -> None:
        canvas = self._blank()
        self._scenes.draw_stage(canvas.moving(layout.STAGE, FRect(0, 124, 720, 405)), scene, frame)
        self._scenes.draw_around(canvas, scene, self._places)
        _draw_words(canvas, scene, caption, FRect(120, 12, 480, 104), FRect(8, 484, 704, 84))

    def ending(self, count: FinalCount, elapsed_s: float, caption: str | None) -> None:
        canvas = self._blank()
        count.draw_headline(canvas, FRect(20, 40, 680, 100), elapsed_s, caption)
        for side, card in enumerate(CARDS):
            moved = canvas.moving(card, FRect(60, 164 + 548 * side, 600, 524))
            count.draw_card(moved, side, elapsed_s, is_calm=False)
        if count.winner is not None:
            draw_falling_tape(
                canvas.moving(FRect(437, 0, 405, 720), self.page), elapsed_s - COUNT_S
            )


def _draw_words(
    canvas: Canvas, scene: Scene, caption: str | None, sign: FRect, banner: FRect
) -> None:
    history, scored = scene.history, scene.entry
    assert scored
    title = (
        f"Turn {scene.test.number + 1}"
        if scene.test
        else f"Round {scored.step or scored.number + 1}"
    )
    if scene.count is not None and scene.count >= 0:
        signs.draw_count(canvas, scene.count, sign)
    else:
        words = with_names(caption, scene.names) if caption else title
        signs.draw_sign(canvas, words, theme.GOLD if caption else theme.CREAM, sign)
    if scene.shown:
        signs.draw_banner(canvas, history.news(scene.shown), theme.CREAM, banner)
        return
    if scene.game and any(each is scored for each in history.turning_points):
        title += ": a turning point"
    elif history.game and scored.step == len(history.game.rounds):
        title += ": the last"
    signs.draw_banner(canvas, title, theme.GOLD, banner)
