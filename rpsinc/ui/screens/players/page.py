"""One player's page."""

from functools import partial

from pygame import FRect

from game.career import Outcome
from game.coach.progress import FEWEST_GAMES, Progress, Trend
from game.opponents.rivals import LADDER
from game.puzzles.book import puzzles
from rpsinc.data import people
from rpsinc.data.name_change import videos_of
from rpsinc.ui.app import App, Screen
from rpsinc.ui.kit import Button, Canvas, Face, Widget, footer, theme
from rpsinc.ui.screens.common.dialogs import Dialog, attempt_or_explain
from rpsinc.ui.screens.players.head_to_head import HeadToHeadScreen
from rpsinc.ui.screens.players.rename import RenameScreen
from rpsinc.ui.views import charts

_GAMES, _PROGRESS, _THROWS = (FRect(24 + 414 * place, 98, 404, 400) for place in range(3))
_LADDER, _PUZZLES = FRect(24, 508, 818, 122), FRect(852, 508, 404, 122)
_BORDER = 8
_MARKS = {Outcome.WON: "star", Outcome.DRAWN: "ties", Outcome.LOST: "no star"}
_MARKED_GAMES = 6


class PlayerScreen(Screen):
    """Their wins, whether they are improving, how easy they are to guess, and their trophies."""

    def __init__(self, app: App, name: str) -> None:
        super().__init__(app)
        self.title = name
        self._career = app.stores.records.career(name)
        self._solved = app.stores.puzzles.of(name).count
        self._guesses = self._career.guesses()
        self._progress, self._unjudged = Progress(()), app.stores.records.latest_games(name)

    @property
    def is_moving(self) -> bool:
        return bool(self._unjudged)

    def update(self, now: float) -> None:
        """A game a frame, so that the page opens at once and its chart fills in."""
        if self._unjudged:
            judged = Progress.of([self._unjudged.pop(0)])
            self._progress = Progress(self._progress.wastes + judged.wastes)

    def widgets(self) -> list[Widget]:
        return footer(
            Button("Head to head", self._show_pairs),
            Button("Rename", self._rename),
            Button("Delete", self._ask),
            self.back,
        )

    def draw(self, canvas: Canvas) -> None:
        for card in (_GAMES, _PROGRESS, _THROWS, _LADDER, _PUZZLES):
            canvas.card(card, theme.PLAYER_COLOURS[0], _BORDER)
        self._draw_games(canvas)
        self._draw_progress(canvas)
        self._draw_throws(canvas)
        self._draw_trophies(canvas)

    def _draw_games(self, canvas: Canvas) -> None:
        card, outcomes = _GAMES, self._career.outcomes
        now, best = self._career.streaks
        headline = f"Won {outcomes.count(Outcome.WON)} of {len(outcomes)}"
        _caption(canvas, card, headline, f"Wins in a row: {now} now, {best} at best")
        canvas.prop("cup", (card.centerx, card.top + 168), 160)
        latest = outcomes[-_MARKED_GAMES:]
        for place, outcome in enumerate(latest):
            x = card.centerx + 58 * (place - (len(latest) - 1) / 2)
            canvas.prop(_MARKS[outcome], (x, card.top + 282), 52)

    def _draw_progress(self, canvas: Canvas) -> None:
        wastes, trend = self._progress.wastes, self._progress.trend
        note = f"Your last {len(wastes)} games. Higher means better throws."
        if trend is Trend.UNKNOWN:
            more = FEWEST_GAMES - len(wastes)
            note = f"Play {more} more game{'s' * (more > 1)} to see if you are improving."
        _caption(canvas, _PROGRESS, *(("Your games", "") if self._unjudged else (trend, note)))
        charts.draw_progress(canvas, _picture(_PROGRESS), wastes)

    def _draw_throws(self, canvas: Canvas) -> None:
        guessed, note = self._guesses, "Finish a game to see your throws."
        if guessed.throws:
            note = (
                f"The computer could guess {guessed.right / guessed.throws:.0%} of your throws. "
                f"Luck gets {guessed.by_luck / guessed.throws:.0%}."
            )
        _caption(canvas, _THROWS, guessed.verdict, note)
        charts.draw_mix(canvas, _picture(_THROWS), self._career.mix)

    def _draw_trophies(self, canvas: Canvas) -> None:
        y = _LADDER.centery
        canvas.title("Ladder", (_LADDER.left + 78, y), 30, theme.INK, width=110)
        for rival in LADDER:
            face = rival.id if rival.rung < self._career.beaten else f"shadow of {rival.id}"
            canvas.prop(face, (_LADDER.left + 178 + 73 * rival.rung, y), 70)
        solved = f"Puzzles: {self._solved} of {len(puzzles())}"
        canvas.title(solved, (_PUZZLES.centerx, y - 20), 30, theme.INK, width=_PUZZLES.w - 60)
        bar = FRect(_PUZZLES.left + 36, y + 12, _PUZZLES.width - 72, 22)
        canvas.framed(bar, theme.CREAM, theme.INK)
        if self._solved:
            canvas.panel((bar.topleft, (bar.w * self._solved / len(puzzles()), bar.h)), theme.GOLD)

    def _show_pairs(self) -> None:
        self.app.push(HeadToHeadScreen(self.app, self.app.stores.records.rivalries(self.title)))

    def _rename(self) -> None:
        self.app.push(RenameScreen(self.app, self.title, lambda new: setattr(self, "title", new)))

    def _ask(self) -> None:
        text = (
            f"The page, profile, ladder, puzzles and unfinished games of {self.title} go for good. "
            "Other people keep their results, as against a former player."
        )
        choices = {"Keep them": None, "Delete": self._ask_of_videos}
        self.app.push(Dialog(self.app, "Delete this player?", text, choices))

    def _ask_of_videos(self) -> None:
        if not (count := len(videos_of(self.app.stores, self.title))):
            self._delete()
            return
        text = (
            f"{self.title} is in {count} recording{'s' * (count > 1)}. One that you keep still "
            "shows them, but loses their name and the numbers of their hands. "
            "Videos that were exported to share are not touched."
        )
        choices = {
            "Cancel": None,
            "Keep the videos": self._delete,
            "Delete the videos": partial(self._delete, with_videos=True),
        }
        self.app.push(Dialog(self.app, "And their videos?", text, choices))

    def _delete(self, *, with_videos: bool = False) -> None:
        delete = partial(people.delete, self.app.stores, self.title, with_videos=with_videos)
        if attempt_or_explain(self.app, delete):
            self.app.pop()


def _caption(canvas: Canvas, card: FRect, headline: str, note: str) -> None:
    """A card's verdict above its picture, and the small print below."""
    words = card.inflate(-52, 0)
    canvas.title(headline, (card.centerx, card.top + 50), 42, theme.INK, width=words.width)
    canvas.paragraph(note, (words.left, card.bottom - 82, words.w, 62), 23, theme.INK, Face.BOLD)


def _picture(card: FRect) -> FRect:
    return FRect(card.left + 36, card.top + 92, card.width - 72, 212)
