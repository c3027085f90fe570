"""The ladder of rivals, drawn as a rising chart."""

from functools import partial

from pygame import FRect

from game.career import Outcome
from game.opponents.rivals import LADDER, Rival
from game.stock.rules import QUICK
from rpsinc.config.seats import Seat, is_same
from rpsinc.storage.save_formats import SavedGame
from rpsinc.storage.save_slots import Unfinished
from rpsinc.ui.kit import LEFT, Canvas, Face, Tile, Widget, theme
from rpsinc.ui.screens.common.hands_free import Choice
from rpsinc.ui.screens.common.who import SoloScreen
from rpsinc.ui.screens.stock.board import resume_game, start_game
from vision.detection.signs import Sign

_CARD = FRect(24, 128, 670, 188)
_FLOOR = 624


class LadderScreen(SoloScreen):
    """Any rival that is open can be played, on `quick`. It opens on the next one to beat."""

    title = "The ladder"

    def enter(self) -> None:
        super().enter()
        stores, name = self.app.stores, self.player.name
        self._career = stores.records.career(name)
        self._beaten, self._chosen = self._career.beaten, self._career.open_rivals[-1]
        self._unfinished: dict[Rival | None, Unfinished[SavedGame]] = {
            game.document.seats[1].rival: game
            for game in reversed(stores.games.unfinished())
            if is_same(game.document.names[0], name)
            and (game.document.rules, game.document.head_start) == (QUICK, (0, 0))
        }
        self.subtitle = f"{name} has beaten {self._beaten} of the {len(LADDER)} rivals."
        self.form.focus = 0

    def choices(self) -> list[Choice]:
        verb = "Resume" if self._chosen in self._unfinished else "Play"
        offers = [Choice(f"{verb} {self._chosen.name}", self._play, Sign.THUMBS_UP)]
        if self._beaten and self.is_live:
            other = self._career.open_rivals[self._chosen.rung - 1]
            offers.append(Choice("Another", partial(self._choose, other), Sign.SCISSORS))
        return offers + super().choices()

    def widgets(self) -> list[Widget]:
        tiles = [
            Tile(r.name, partial(self._choose, r), r is self._chosen, r.id, area=_tile(r))
            for r in LADDER[: self._beaten + 1]
        ]
        return [*super().widgets(), *tiles]

    def draw_page(self, canvas: Canvas) -> None:
        for rival in LADDER:
            _draw_rung(canvas, rival, self._beaten)
        rival, left = self._chosen, _CARD.left + 190
        canvas.card(_CARD, theme.PLAYER_COLOURS[1], 9)
        canvas.prop(rival.id, (_CARD.left + 100, _CARD.centery), 160)
        canvas.title(rival.name, (left, _CARD.top + 38), 38, theme.INK, "midleft")
        ink, room = theme.PLAYER_INKS[1], _CARD.right - 20 - left
        canvas.text(rival.kind, (left, _CARD.top + 72), 23, ink, Face.BOLD, "midleft", room)
        canvas.paragraph(rival.manner, (left, _CARD.top + 88, room, 58), 23, theme.INK, align=LEFT)
        outcomes = self._career.against(rival).outcomes
        record = f"You have won {outcomes.count(Outcome.WON)} of {len(outcomes)}"
        record = record if outcomes else "You have not met"
        canvas.text(record, (left, _CARD.bottom - 28), 22, ink, Face.BOLD, "midleft")

    def _choose(self, rival: Rival) -> None:
        self._chosen = rival

    def _play(self) -> None:
        self.app.change(welcomed=True)
        if game := self._unfinished.get(self._chosen):
            resume_game(self.app, game)
        else:
            start_game(self.app, QUICK, (self.player, Seat.computer(self._chosen.id)))


def _tile(rival: Rival) -> FRect:
    return FRect(24 + 138 * rival.rung, 452 - 22 * rival.rung - 2 * rival.rung**2, 128, 124)


def _draw_rung(canvas: Canvas, rival: Rival, beaten: int) -> None:
    """Its bar, and its shadow if it is still closed."""
    tile, is_beaten = _tile(rival), rival.rung < beaten
    bar = FRect(tile.left, tile.bottom + 6, tile.width, _FLOOR - tile.bottom - 6)
    canvas.board(bar, theme.PANEL_LIGHT, theme.GAIN_INK if is_beaten else theme.PANEL)
    canvas.title(str(rival.rung + 1), (bar.centerx - 18 * is_beaten, bar.top + 21), 28)
    if is_beaten:
        canvas.prop("star", (bar.centerx + 16, bar.top + 21), 36)
    if rival.rung > beaten:
        canvas.board(tile, theme.PANEL_LIGHT, theme.WELL)
        canvas.prop(f"shadow of {rival.id}", tile.center, 96)
