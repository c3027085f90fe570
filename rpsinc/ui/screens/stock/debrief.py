"""After a game against a rival: its habit, and how well that was used."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.coach.habits import noticed_habits
from game.opponents.debrief import Opportunity, guesses, opportunities
from game.opponents.rivals import LADDER, Rival
from game.opponents.roster import HABITS
from rpsinc.config.seats import Seat
from rpsinc.play.modes.stock import StockMode
from rpsinc.ui.app import App
from rpsinc.ui.kit import LEFT, Canvas, Face, theme
from rpsinc.ui.screens.common.hands_free import Choice, HandsFreeScreen
from rpsinc.ui.views import charts, speech
from vision.detection.signs import Sign

_PORTRAIT, _PAPER = FRect(24, 16, 360, 608), FRect(396, 16, 860, 608)
_TEXT = _PAPER.inflate(-76, 0)
_SHOWN_CHANCES = 14


class DebriefScreen(HandsFreeScreen):
    """The rival has the last word. `play` starts a game against one, with a head start."""

    def __init__(
        self,
        app: App,
        mode: StockMode,
        play: Callable[[Rival, tuple[int, int]], None],
        coach: Callable[[], None],
    ) -> None:
        super().__init__(app)
        rival = mode.seats[1].rival
        assert rival
        self._mode, self._rival, self._play = mode, rival, play
        self._coach = coach
        self._beaten = app.stores.records.career(mode.names[0]).beaten
        self._has_passed = mode.winner == 0 and self._beaten > rival.rung
        habit = HABITS.get(rival.id)
        self._chances = opportunities(mode.game, 0, habit.tell) if habit else []
        self._findings = _on_chances(self._chances) if habit else _on_guesses(mode)
        noticed = (f"{habit.clause('you')}." for habit in noticed_habits(mode.game, 0))
        self._noticed = next(noticed, "No habit of yours stood out.")

    def at_camera(self) -> Sequence[Seat]:
        return self._mode.seats[:1]

    def choices(self) -> list[Choice]:
        again = partial(self._play, self._rival, self._mode.head_start)
        others = [Choice("Coach", self._coach, Sign.PAPER), Choice("Leave", self.app.pop)]
        if self._next:
            climb = Choice("Next rival", partial(self._play, self._next, (0, 0)), Sign.THUMBS_UP)
            return [climb, Choice("Rematch", again, Sign.SCISSORS), *others]
        return [Choice("Rematch", again, Sign.THUMBS_UP), *others]

    def draw_page(self, canvas: Canvas) -> None:
        self._draw_portrait(canvas)
        canvas.card(_PAPER, theme.PLAYER_COLOURS[1])
        headline, detail = self._findings
        for top, title, words in (
            (52, "Its way of playing", self._rival.habit),
            (164, "How to beat it", self._rival.advice),
            (286, headline, detail),
        ):
            canvas.title(
                title, (_TEXT.left, top + 14), 32, theme.PLAYER_INKS[1], "midleft", _TEXT.w
            )
            area = FRect(_TEXT.left, top + 38, _TEXT.w, 72)
            canvas.paragraph(words, area, 27, theme.INK, align=LEFT)
        if self._chances:
            _draw_chances(canvas, self._chances[-_SHOWN_CHANCES:])
        else:
            mix = Counter(played.throws[0] for played in self._mode.game.rounds)
            charts.draw_mix(canvas, FRect(_TEXT.right - 330, 400, 330, 190), mix)
            canvas.paragraph(self._noticed, (_TEXT.left, 410, 420, 170), 30, theme.INK, align=LEFT)

    @property
    def _next(self) -> Rival | None:
        return next(iter(LADDER[self._rival.rung + 1 :]), None) if self._has_passed else None

    def _draw_portrait(self, canvas: Canvas) -> None:
        rival, x, winner = self._rival, _PORTRAIT.centerx, self._mode.winner
        canvas.board(_PORTRAIT)
        said = {0: rival.lines.lost, 1: rival.lines.won, None: "Again, then."}[winner]
        speech.draw_bubble(canvas, FRect(x - 160, 38, 320, 96), said, (0, 1))
        canvas.prop(rival.id, (x, 280), 230)
        canvas.title(rival.name, (x, 426), 44, theme.MINT, width=330)
        news = f"Rival {rival.rung + 1} of {len(LADDER)}"
        if self._has_passed:
            news = f"Next on the ladder: {self._next.name}" if self._next else "You top the ladder!"
        elif winner == 0 and self._beaten < rival.rung:
            news = f"To climb the ladder, first beat {LADDER[self._beaten].name}."
        elif winner == 0 and self._mode.head_start[0]:
            news = "To climb the ladder, win with no head start."
        canvas.paragraph(news, (x - 164, 470, 328, 130), 32, theme.GOLD, Face.TITLE)


def _on_chances(found: Sequence[Opportunity]) -> tuple[str, str]:
    if not found:
        return "It never showed its habit", "Nothing in this game brought it out."
    used, kept = sum(each.was_used for each in found), sum(each.was_kept for each in found)
    luck = sum(each.luck for each in found)
    beyond_luck = (used - luck) / max(len(found) - luck, 1)
    verdict = "You read it well" if beyond_luck > 0.6 else "You were on to it"
    verdict = verdict if beyond_luck > 0.3 else "There was more to be had"
    detail = f"Random throws would use about {luck:.0f}. It kept to its habit in {kept} of them."
    return f"{verdict}: {used} of {len(found)} chances used", detail


def _on_guesses(mode: StockMode) -> tuple[str, str]:
    guessed = guesses([[played.throws for played in mode.game.rounds]])
    return f"And you? {guessed.verdict}", (
        f"A close watcher would have guessed {guessed.right:.0f} of your {guessed.throws} throws, "
        f"and luck alone {guessed.by_luck:.0f}."
    )


def _draw_chances(canvas: Canvas, found: Sequence[Opportunity]) -> None:
    for y, label in ((410, "Round"), (454, "It threw"), (504, "You threw"), (556, "Used")):
        canvas.text(label, (_TEXT.left, y), 22, theme.INK, Face.BOLD, "midleft", 102)
    for place, chance in enumerate(found):
        x = _TEXT.left + 128 + 49 * place
        canvas.text(str(chance.number), (x, 410), 22, theme.INK, width=44)
        for y, throw in zip((504, 454), chance.throws, strict=True):
            canvas.chip(throw, (x, y), 44)
        if chance.was_used:
            canvas.prop("star", (x, 554), 44)
