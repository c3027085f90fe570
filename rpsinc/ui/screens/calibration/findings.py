"""The verdict on a new profile."""

from collections.abc import Callable

from pygame import FRect

from assets import theme
from assets.theme import Face
from calibration.assessment import Assessment, Score
from calibration.profile import Profile
from rpsinc.ui.app import App, Screen
from rpsinc.ui.kit.canvas import Canvas
from rpsinc.ui.kit.widgets import Button, Widget, row
from rpsinc.ui.views import panels

OnSaved = Callable[[Profile], object]


class Findings(Screen):
    """Accuracy with and without the profile, before it is saved."""

    def __init__(
        self, app: App, assessment: Assessment, on_saved: OnSaved, again: Callable[[], None]
    ) -> None:
        super().__init__(app)
        self._assessment, self._on_saved, self._again = assessment, on_saved, again

    def widgets(self) -> list[Widget]:
        """A profile that does worse cannot be saved."""
        can_keep = self._assessment.is_worth_keeping
        buttons = [
            *([Button("Save the profile", self._save, primary=True)] if can_keep else []),
            Button("Try again", self._redo, primary=not can_keep),
            Button("Discard", self.app.pop),
        ]
        return row(buttons, panels.FOOTER)

    def draw(self, canvas: Canvas) -> None:
        """The two scores, the timing and any warnings."""
        found = self._assessment
        panels.draw_heading(
            canvas,
            found.profile.name,
            "Each take was read by a profile that had not learned from it.",
        )
        _draw_score(canvas, FRect(240, 146, 392, 250), "Without the profile", found.without)
        _draw_score(canvas, FRect(648, 146, 392, 250), "With it", found.with_profile)
        delay_ms = round(1000 * found.profile.delay_s)
        timing = (
            f"The referee will expect your throws {abs(delay_ms)} ms "
            f"{'later' if delay_ms > 0 else 'earlier'}."
        )
        verdict = timing if delay_ms else "Your timing needs no adjusting."
        if not found.is_worth_keeping:
            verdict = "This profile reads you worse than none, so it will not be saved."
        canvas.text(verdict, (640, 440), 28, face=Face.BOLD)
        canvas.paragraph("\n".join(found.warnings), (140, 474, 1000, 150), 25, theme.ALARM)

    def _redo(self) -> None:
        self.app.pop()
        self._again()

    def _save(self) -> None:
        profile = self._assessment.profile
        if self.app.stores.profiles.save(profile):
            self.app.pop()
            self._on_saved(profile)


def _draw_score(canvas: Canvas, card: FRect, title: str, score: Score) -> None:
    canvas.panel(card, theme.PANEL)
    canvas.text(title, (card.centerx, card.top + 36), 28, theme.MUTED, Face.BOLD)
    share = score.right / (score.right + score.unread + score.wrong)
    canvas.text(f"{share:.0%}", card.center, 96, theme.MINT, Face.TITLE)
    canvas.text(score.sentence(), (card.centerx, card.bottom - 36), 24)
