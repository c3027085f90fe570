"""A sitting's log on screen, with each character's penalties."""

from functools import partial

from pygame import FRect

from game.showdown.duel import Power
from game.showdown.sitting import Sitting
from rpsinc.data.printouts import export_log
from rpsinc.play.controller import GameController
from rpsinc.play.modes.showdown import SittingMode
from rpsinc.ui.app import App
from rpsinc.ui.kit import LEFT, Button, Canvas, Card, Face, Widget, column, theme
from rpsinc.ui.screens.common.lists import PagedScreen
from rpsinc.ui.screens.showdown.cards import draw_focus, portrait

_FIRST_CHARACTER = FRect(24, 126, 400, 61)
_FIRST_TURN = FRect(436, 126, 820, 122)
_MOST_LISTED = 34  # letters, beyond which penalties are only counted


def burdens(sitting: Sitting, character: int) -> str:
    """A character's penalties in brief, or nothing if there are none."""
    penalties = sitting.penalties(character)
    is_brief = len(listed := ", ".join(penalties)) <= _MOST_LISTED
    return listed if is_brief else f"{len(penalties)} penalt{'ies' if penalties[1:] else 'y'}"


def _standing(sitting: Sitting, character: int) -> str:
    if character in sitting.departed:
        return "Has left"
    bank = "Free win spent"
    if sitting.has_bank(character):
        has_one = any(trait.power is Power.BANK for trait in sitting.party.traits_of(character))
        bank = "Free win left" * has_one
    return " · ".join(filter(None, (bank, burdens(sitting, character))))


class _OnCard(Button):
    """A button whose focus shows on cream."""

    def draw(self, canvas: Canvas, *, focused: bool) -> None:
        if focused:
            draw_focus(canvas, self.area)
        super().draw(canvas, focused=focused)


class LogScreen(PagedScreen[int]):
    """The turns by number, the latest first. Choosing a character leaves only theirs."""

    title, per_page = "The log", 4

    def __init__(self, app: App, controller: GameController[SittingMode]) -> None:
        super().__init__(app)
        self._controller = controller
        self._chosen: int | None = None
        self._show(None)

    def widgets(self, *more: Button) -> list[Widget]:
        sitting = self._sitting
        characters = (
            Card(
                character.name,
                partial(self._show, None if place == self._chosen else place),
                primary=place == self._chosen,
                about=_standing(sitting, place),
                prop=f"trader {place}",
            )
            for place, character in enumerate(sitting.party.characters)
        )
        lifts: list[Widget] = []
        for place, number in enumerate(self.page):
            if (turn := sitting.turns[number]).penalty:
                card, send = _turn_card(place), self._controller.send
                lift = partial(send, SittingMode.lift_penalty, number, lifted=not turn.lifted)
                area = FRect(card.right - 140, card.bottom - 46, 130, 38)
                lifts.append(_OnCard("Put back" if turn.lifted else "Lift", lift, area=area))
        export = Button("Export the log", self._export)
        return [*column(characters, _FIRST_CHARACTER, 3), *super().widgets(export), *lifts]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if not self.items:
            canvas.text("No turns yet.", (_FIRST_TURN.centerx, 340), 30, theme.MUTED, width=800)

    @property
    def _sitting(self) -> Sitting:
        return self._controller.view.mode.sitting

    def draw_item(self, canvas: Canvas, place: int, number: int) -> None:
        card, sitting = _turn_card(place), self._sitting
        left, room = card.left + 118, card.width - 134
        turn, winner = sitting.turns[number], sitting.duel(number).winner or 0
        actor, other = sitting.names(turn)
        canvas.card(card, theme.PLAYER_COLOURS[winner], 4)
        canvas.prop(portrait(turn, winner), (card.left + 62, card.centery), 96)
        heading = f"{number + 1}. {actor} {'passes' if turn.passed else f'against {other}'}"
        if turn.difficulty:
            heading += f" ({turn.difficulty})"
        at = left, card.centery if turn.passed else card.top + 25
        canvas.title(heading, at, 28, theme.INK, "midleft", room)
        if turn.passed:
            return
        words = sitting.outcome(number) or ""
        if turn.goal and turn.opponent is None and winner:
            words = f"Fails: “{turn.goal}”"
        height = 32 if turn.penalty else 68
        canvas.paragraph(words, (left, card.top + 44, room, height), 24, theme.INK, align=LEFT)
        if turn.penalty:
            label, ink = ("Lifted", theme.FADED_INK) if turn.lifted else ("Penalty", theme.LOSS_INK)
            at = left, card.bottom - 26
            canvas.text(f"{label}: {turn.penalty}", at, 24, ink, Face.BOLD, "midleft", room - 136)

    def _show(self, character: int | None) -> None:
        turns = list(enumerate(self._sitting.turns))[::-1]
        self._chosen = character
        self.start_on([n for n, turn in turns if character is None or character in turn.characters])
        self.subtitle = "Choose a character to see only their turns."
        if character is not None:
            self.subtitle = "Choose them again to see every turn."

    def _export(self) -> None:
        app = self.app
        app.attempt(lambda: app.notify(export_log(self._sitting, app.stores.folder)))


def _turn_card(place: int) -> FRect:
    return _FIRST_TURN.move(0, (_FIRST_TURN.height + 6) * place)
