"""Between the games of a contest: how it stands, and the call to the next pair."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from pygame import FRect

from game.contests.contest import Contest
from game.stock.rules import Rules
from rpsinc.config.seats import Seat, check_names, hand_sides
from rpsinc.play.contest_runner import ContestRunner
from rpsinc.storage.contests import SavedContest
from rpsinc.storage.save_slots import SaveSlot, Unfinished
from rpsinc.ui.app import App
from rpsinc.ui.kit import Canvas, Face, theme
from rpsinc.ui.screens.common.dialogs import Dialog
from rpsinc.ui.screens.common.hands_free import Choice, HandsFreeScreen
from rpsinc.ui.screens.common.lists import PickScreen
from rpsinc.ui.screens.common.readiness import when_ready
from rpsinc.ui.screens.contest.game import ContestGameScreen
from rpsinc.ui.screens.contest.podium import PodiumScreen, export
from rpsinc.ui.views.brackets import draw_contest
from vision.detection.signs import Sign

_BRACKET, _CALL = FRect(24, 96, 884, 530), FRect(920, 96, 336, 530)
_COMPUTERS_WAIT_S = 1.5


def start_contest(
    app: App,
    contest: Contest,
    rules: Rules,
    seats: Sequence[Seat],
    head_start: tuple[int, int] = (0, 0),
) -> None:
    """Open a new series or tournament, in place of all but the menu."""
    terms = {"contest": contest, "rules": rules, "seats": seats, "head_start": head_start}
    saved = SavedContest.model_validate({**terms, "begun": date.today()})

    def begin() -> None:
        check_names(seats)
        _open(app, saved, app.stores.contests.slot())

    when_ready(app, seats, begin)


def resume_contest(app: App, saved: Unfinished[SavedContest]) -> None:
    """Open a saved one."""
    seats, slot = () if saved.document.is_over else saved.document.seats, saved.slot
    when_ready(app, seats, lambda: _open(app, app.stores.contests.reopen(slot), slot))


def _open(app: App, saved: SavedContest, slot: SaveSlot) -> None:
    app.show(CallScreen(app, ContestRunner(saved, slot, app.stores)), closing=len(app.screens) - 1)


class CallScreen(HandsFreeScreen):
    """A thumbs-up from the pair starts their game. Two rivals play theirs at a round a frame."""

    picture_area = FRect(_CALL.left + 12, _CALL.top + 232, 312, 176)

    def __init__(self, app: App, runner: ContestRunner) -> None:
        super().__init__(app)
        self._runner, self.title = runner, runner.saved.title
        self._has_shown_podium = False

    @property
    def is_moving(self) -> bool:
        return self.is_live or not (self._has_people if self._game else self._has_shown_podium)

    def at_camera(self) -> Sequence[Seat]:
        return self._game.seats if self._game and self._has_people else ()

    def enter(self) -> None:
        self._game, self.form.focus = self._runner.saved.next_game(), 0
        self._called_at = self.app.now
        self._notes = _notes(self._runner.saved)
        super().enter()
        if self.is_live and len(hand_sides(self.at_camera())) == 2:
            self.app.caller.say(("sides",), self.app.now)

    def close(self) -> None:
        self._runner.close()

    def choices(self) -> list[Choice]:
        app, saved = self.app, Choice("Export CSV", partial(export, self.app, self._runner))
        if not self._game:
            return [Choice("The podium", self._show_podium), saved, Choice("Menu", app.home)]
        play = Choice("Resume" if self._game.rounds else "Play", self._play, Sign.THUMBS_UP)
        return [
            play if self._has_people else Choice("Playing", lambda: None),
            Choice("Somebody leaves", self._ask_who_leaves),
            saved,
            Choice("Save and leave", app.home),
        ]

    def update(self, now: float) -> None:
        if self._game is None and not self._has_shown_podium:
            self._show_podium()
        elif self._game and not self._has_people:
            if now >= self._called_at + _COMPUTERS_WAIT_S and self._runner.play_computers():
                self.leave()
                self.enter()
        else:
            super().update(now)

    def draw_page(self, canvas: Canvas) -> None:
        canvas.part(_BRACKET, draw_contest, self._runner.saved)
        canvas.board(_CALL, colour=theme.WELL)
        x, is_live = _CALL.centerx, self.is_live
        call = "To the camera!" if is_live else "Next up" if self._game else "All played"
        canvas.title(call, (x, _CALL.top + 36), 38, theme.GOLD, width=_CALL.width - 24)
        for side, seat in enumerate(self._game.seats if self._game else ()):
            plate = FRect(_CALL.left + 12, _CALL.top + 70 + 80 * side, 312, 72)
            canvas.panel(plate, theme.PLAYER_COLOURS[side])
            canvas.title(seat.name, (x, plate.top + 26), 34, theme.INK, width=plate.width - 16)
            canvas.text(
                self._place_of(side), (x, plate.bottom - 15), 20, theme.INK, Face.BOLD, largest=20
            )
        if not is_live:
            rivals = (
                [seat.rival.id for seat in self._game.seats if seat.rival] if self._game else []
            )
            for place, name in enumerate(rivals or ["cup"]):
                across = 156 * (place - max(len(rivals) - 1, 0) / 2)
                canvas.prop(name, (x + across, self.picture_area.centery), 150)
        words = FRect(_CALL.left + 10, _CALL.bottom - 116, _CALL.width - 20, 110)
        canvas.paragraph(self._notes, words, 23, theme.MUTED, Face.BOLD)

    @property
    def _has_people(self) -> bool:
        return bool(self._game and not self._game.seats[0].opponent)

    def _place_of(self, side: int) -> str:
        seats = self._game.seats if self._game else ()
        if seats[side].opponent:
            running = self._runner.computers_game
            return f"Score: {running.game.state.scores[side]}" if running else "The computer"
        is_alone = self.is_live and hand_sides(seats) == [side]
        return "Anywhere in the picture" if is_alone else ("On the left", "On the right")[side]

    def _play(self) -> None:
        app = self.app

        def begin() -> None:
            controller = app.games.contest_game(self._runner)
            app.push(ContestGameScreen(app, controller, self._runner.saved.contest))

        when_ready(app, self.at_camera(), begin)

    def _ask_who_leaves(self) -> None:
        app, saved = self.app, self._runner.saved

        def withdraw(entrant: int) -> None:
            self._runner.withdraw(entrant)
            app.pop()

        def confirm(entrant: int) -> None:
            text = (
                f"The results of {saved.names[entrant]} stand, and the rest of their matches go "
                "to their opponents. This cannot be undone."
            )
            choices = {"They stay": None, "They leave": partial(withdraw, entrant)}
            app.push(Dialog(app, "Leaving early?", text, choices))

        picker = PickScreen(app, saved.contest.still_in(), saved.names.__getitem__, confirm)
        picker.title = "Who is leaving?"
        app.push(picker)

    def _show_podium(self) -> None:
        self._has_shown_podium, again = True, None
        if fresh := self._runner.saved.again():
            terms = fresh.contest, fresh.rules, fresh.seats, fresh.head_start
            again = partial(start_contest, self.app, *terms)
        self.app.push(PodiumScreen(self.app, self._runner, again))


def _notes(saved: SavedContest) -> str:
    """The last result, and who should get ready."""
    contest, names, notes = saved.contest, saved.names, []
    for last in contest.games[-1:]:
        if (side := last.winner) is None:
            is_replayed = set(saved.next_pair() or ()) == set(last.pair)
            notes.append(f"That was a draw{', so they play again' * is_replayed}.")
        else:
            notes.append(f"{names[last.pair[side]]} beat {names[last.pair[1 - side]]}.")
    to_come = [match for match in contest.matches() if not match.is_settled]
    later = (each for each in to_come[1:] if set(contest.leavers).isdisjoint(each.entrants))
    if match := next(later, None):
        pair = ("whoever goes through" if each is None else names[each] for each in match.entrants)
        notes.append(f"Then {' against '.join(pair)}.")
    return "\n".join(notes)
