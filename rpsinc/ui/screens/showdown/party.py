"""Showdown's party: who is in it, and the way into a sitting."""

from dataclasses import dataclass, field
from functools import partial

from pygame import FRect

from game.showdown.duel import CarryRule
from game.showdown.party import MOST_CHARACTERS, Party
from game.text import one_line
from rpsinc.config.seats import HAND, Control
from rpsinc.data.printouts import end_sitting
from rpsinc.play.modes.showdown import SittingMode
from rpsinc.storage.save_formats import SavedSitting
from rpsinc.storage.save_slots import Unfinished
from rpsinc.ui.app import App, Screen
from rpsinc.ui.kit import Button, Canvas, Chooser, Face, TextField, Widget, footer, row, theme
from rpsinc.ui.screens.common.dialogs import Dialog
from rpsinc.ui.screens.common.lists import resume_one
from rpsinc.ui.screens.common.readiness import when_ready
from rpsinc.ui.screens.common.seating import control_names
from rpsinc.ui.screens.showdown.character import CharacterScreen
from rpsinc.ui.screens.showdown.editor import PartyEditor
from rpsinc.ui.screens.showdown.parties import PartiesScreen
from rpsinc.ui.screens.showdown.traits import TraitsScreen
from rpsinc.ui.screens.showdown.turn import TurnScreen

_CARRY_RULES = {CarryRule.EARNED: "Only if they won a round", CarryRule.ALWAYS: "Always"}
_TABLE = FRect(40, 130, 1200, 50)
_TROUBLE = FRect(140, 170, 1000, 360)
_ACROSS = 4
_READ_EVERY_S = 1


def _card(place: int, count: int) -> FRect:
    """One of so many cards. They are tall while they fit in one row."""
    if count <= _ACROSS:
        return FRect(646 + 303 * (place - count / 2), 194, 291, 436)
    return FRect(40 + 303 * (place % _ACROSS), 194 + 224 * (place // _ACROSS), 291, 212)


@dataclass
class _CharacterCard(Button):
    """A character's portrait, name and traits."""

    party: Party = field(kw_only=True)
    place: int = field(kw_only=True)

    def draw(self, canvas: Canvas, *, focused: bool) -> None:
        card, is_tall = self.area, self.area.height > self.area.width
        if focused:
            canvas.panel(card.inflate(10, 10), theme.GOLD, 12)
        canvas.card(card, theme.GOLD if focused else theme.SAND, 6)
        heading = FRect(card.left + 14, card.top + 12, card.w - 28, 56 if is_tall else 44)
        name = self.party.characters[self.place].name
        canvas.paragraph(name, heading, 38 if is_tall else 32, theme.INK, Face.TITLE)
        if is_tall:
            face, size, (x, y) = (card.centerx, card.top + 160), 170, (44, 282)
        else:
            face, size, (x, y) = (card.left + 54, card.top + 108), 88, (118, 84)
        canvas.prop(f"trader {self.place}", face, size)
        for line, trait in enumerate(self.party.traits_of(self.place)):
            left, middle = card.left + x, card.top + y + 44 * line
            canvas.prop(trait.power, (left, middle), 36)
            at, room = (left + 24, middle), card.right - left - 36
            canvas.text(
                trait.name, at, 27 if is_tall else 24, theme.INK, Face.BOLD, "midleft", room
            )
        at = face[0], card.bottom - 28
        canvas.text(self.label, at, 22, theme.FADED_INK, Face.BOLD, width=size)


class PartyScreen(Screen):
    """The party at the table."""

    title = "Showdown"
    subtitle = "Settle your role-playing conflicts with a throw. A sitting is one evening of play."

    def __init__(self, app: App, usual_control: Control = HAND) -> None:
        super().__init__(app)
        self._controls = control_names(app)
        self._master_control = self._usual_control = usual_control
        self._unfinished: list[Unfinished[SavedSitting]] = []
        self._take_up()

    @property
    def _party(self) -> Party:
        return self._editor.party

    @property
    def next_change_s(self) -> float:
        return self._read_s + _READ_EVERY_S

    def enter(self) -> None:
        self._unfinished = self.app.stores.party.sittings()
        self._follow_the_file()

    def update(self, now: float) -> None:
        if now >= self.next_change_s:
            self._follow_the_file()

    def leave(self) -> None:
        self._keep_names()

    def widgets(self) -> list[Widget]:
        app, editor, party = self.app, self._editor, self._party
        if editor.trouble:
            return footer(Button("Parties", self._show_parties), self.back)
        resume = Button("Resume the sitting", self._resume, True) if self._unfinished else None
        widgets = footer(
            resume,
            Button("New sitting", self._ask_to_begin, primary=not resume),
            Button("Your own traits", lambda: app.push(TraitsScreen(app, editor))),
            Button("House rule", self._ask_about_carry),
            Button("Parties", self._show_parties),
            self.back,
        )
        name, rename, reseat = (
            partial(setattr, self, key) for key in ("_name", "_master", "_master_control")
        )
        table = (
            TextField("Party", self._name, name, "No name yet"),
            TextField("Game master", self._master, rename, party.game_master),
            Chooser("Throws by", self._controls, self._master_control, reseat),
        )
        widgets += row(table, _TABLE)
        count = len(party.characters)
        shown = min(count + 1, MOST_CHARACTERS)
        for place in range(shown):
            area, edit = _card(place, shown), partial(self._edit, place)
            if place < count:
                widgets.append(_CharacterCard("Edit", edit, party=party, place=place, area=area))
            else:
                widgets.append(Button("Add a character", edit, area=area))
        return widgets

    def draw(self, canvas: Canvas) -> None:
        if trouble := self._editor.trouble:
            canvas.card(_TROUBLE, theme.LOSS_INK)
            at = 640, _TROUBLE.top + 64
            canvas.title("This party cannot be read", at, 44, theme.LOSS_INK, width=880)
            words = f"{trouble}\nMend the file, and the party will appear here."
            canvas.paragraph(words, _TROUBLE.inflate(-100, -150).move(0, 36), 28, theme.INK)

    def _take_up(self) -> None:
        self._editor, self._read_s = PartyEditor(self.app), self.app.now
        self._show_names()

    def _follow_the_file(self) -> None:
        """Its author may be editing it. What is typed here stays, unless they changed that."""
        before, self._read_s = self._party, self.app.now
        self._editor.read()
        if (before.name, before.game_master) != (self._party.name, self._party.game_master):
            self._show_names()

    def _show_names(self) -> None:
        """The default name is only a hint, so that typing replaces it."""
        master, self._name = self._party.game_master, self._party.name or ""
        self._master = "" if master == Party.model_fields["game_master"].default else master

    def _keep_names(self) -> None:
        self._editor.revise(name=one_line(self._name) or None)
        self._editor.revise(game_master=one_line(self._master) or self._party.game_master)
        self._editor.read()
        self._show_names()

    def _show_parties(self) -> None:
        self._keep_names()
        self.app.push(PartiesScreen(self.app, self._take_up))

    def _edit(self, place: int) -> None:
        self.app.push(CharacterScreen(self.app, self._editor, place))

    def _ask_about_carry(self) -> None:
        text = (
            "Rounds come in sets of three. When nobody wins a set, a trait such as Stubborn "
            "starts the next with one win. When should a character get it?"
        )
        rules = sorted(
            CarryRule, key=lambda rule: rule is not self._party.carry
        )  # the first is lit
        choices = {_CARRY_RULES[rule]: partial(self._editor.revise, carry=rule) for rule in rules}
        self.app.push(Dialog(self.app, "Keeping a win", text, choices))

    def _ask_to_begin(self) -> None:
        if not self._unfinished:
            self._begin()
            return
        text = (
            "A new sitting gives everybody their free win back, and ends the saved one. Its "
            "log is kept."
        )
        choices = {"New sitting": self._begin, "Back": None}
        self.app.push(Dialog(self.app, "Start afresh?", text, choices))

    def _begin(self) -> None:
        app = self.app
        self._keep_names()
        if self._editor.trouble:
            return
        if self._unfinished:
            app.attempt(lambda: app.notify(end_sitting(app.stores, self._unfinished[0].slot)))
        controls = (*[self._usual_control] * len(self._party.characters), self._master_control)
        app.replace(TurnScreen(app, app.games.new_sitting(self._party, controls)))

    def _resume(self) -> None:
        app = self.app

        def resume(saved: Unfinished[SavedSitting]) -> None:
            def sit_down() -> None:
                app.push(TurnScreen(app, app.games.resume_sitting(saved.slot)))

            when_ready(app, SittingMode.of(saved.document).players, sit_down)

        self._keep_names()
        if not self._editor.trouble:
            resume_one(app, app.stores.party.sittings(), resume)
