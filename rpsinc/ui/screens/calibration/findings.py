"""The verdict on a new profile."""

from collections.abc import Callable

from pygame import FRect

from calibration.assessment import NOTHING_TO_KEEP, Assessment, Score
from calibration.profile import Profile
from rpsinc.ui.app import App, Screen
from rpsinc.ui.kit import Button, Canvas, Face, Widget, footer, theme

OnSaved = Callable[[Profile], object]


class FindingsScreen(Screen):
    """The accuracy with and without a profile, before it is saved."""

    subtitle = "How well your hand is read. Each take was tested on a profile made without it."

    def __init__(self, app: App, assessment: Assessment, on_saved: OnSaved, again: Screen) -> None:
        super().__init__(app)
        self._assessment, self._on_saved, self._again = assessment, on_saved, again
        self.title = assessment.profile.name

    def widgets(self) -> list[Widget]:
        can_keep = self._assessment.is_worth_keeping
        keep = Button("Save the profile", self._save, primary=True) if can_keep else None
        again = Button("Try again", lambda: self.app.replace(self._again), primary=not can_keep)
        return footer(keep, again, Button("Discard", self.app.pop))

    def draw(self, canvas: Canvas) -> None:
        found = self._assessment
        _draw_score(canvas, FRect(240, 146, 392, 250), "Without the profile", found.without)
        _draw_score(canvas, FRect(648, 146, 392, 250), "With it", found.with_profile)
        delay_ms = round(1000 * found.profile.delay_s)
        way = "later" if delay_ms > 0 else "earlier"
        timing = f"The referee will expect your throws {abs(delay_ms)} ms {way}."
        verdict = timing if delay_ms else "Your timing needs no adjusting."
        if not found.is_worth_keeping:
            verdict = NOTHING_TO_KEEP
        canvas.text(verdict, (640, 440), 28, face=Face.BOLD)
        canvas.paragraph("\n".join(found.warnings), (140, 474, 1000, 150), 25, theme.GOLD)

    def _save(self) -> None:
        profile = self._assessment.profile
        self.app.stores.profiles.save(profile)
        self.app.pop()
        self._on_saved(profile)


def _draw_score(canvas: Canvas, card: FRect, title: str, score: Score) -> None:
    canvas.board(card)
    canvas.text(title, (card.centerx, card.top + 36), 28, theme.MUTED, Face.BOLD)
    share = score.right / (score.right + score.unread + score.wrong)
    canvas.title(f"{share:.0%}", card.center, 96, theme.MINT)
    canvas.text(score.sentence(), (card.centerx, card.bottom - 36), 24)
