"""The live reading of one hand, and how sure it is."""

from pygame import FRect

from assets import theme
from assets.theme import Face
from calibration.assessment import spoken
from calibration.profile import Profile
from rpsinc.ui import panels
from rpsinc.ui.app import App, Screen
from rpsinc.ui.canvas import Canvas
from rpsinc.ui.video_view import VideoView
from rpsinc.ui.widgets import Button, Widget, row
from vision.readings import SURE_ENOUGH, Reading, unread_because
from vision.recogniser import Post
from vision.signs import Sign
from vision.zones import Zone

_VIDEO = FRect(40, 110, 736, 414)
_BARS = FRect(788, 110, 452, 414)


class Practice(Screen):
    """With a profile, or as anybody's hand is read."""

    is_moving = True

    def __init__(self, app: App, profile: Profile | None) -> None:
        super().__init__(app)
        self._profile, self._video = profile, VideoView()

    def enter(self) -> None:
        """Watch the whole picture."""
        post = self._profile.fit(Post(Zone())) if self._profile else Post(Zone())
        self.app.eyes.open(self.app.settings).watch([post])

    def leave(self) -> None:
        """Stop looking for hands."""
        self.app.eyes.rest()

    def widgets(self) -> list[Widget]:
        """A way back."""
        return row([Button("Back", self.app.pop, primary=True)], panels.FOOTER.inflate(-520, 0))

    def draw(self, canvas: Canvas) -> None:
        """The camera, a bar for each sign, and the reading in words."""
        panels.draw_heading(
            canvas, f"Practice: {self._profile.name}" if self._profile else "Practice"
        )
        watcher = self.app.eyes.watcher
        sight = watcher.latest if watcher else None
        reading = sight.readings[0] if sight and sight.readings else Reading(0, None)
        self._video.draw(canvas, _VIDEO, sight)
        canvas.panel(_BARS, theme.PANEL)
        sure = reading.sighting.sure_sign if reading.sighting else None
        for sign in list(Sign)[: Sign.OTHER]:
            chance = float(reading.sighting.chances[sign]) if reading.sighting else 0.0
            bar = FRect(_BARS.left + 92, _BARS.top + 37 + 78 * sign, 260, 28)
            canvas.chip(sign.label, (_BARS.left + 50, bar.centery), 60)
            canvas.panel(bar, theme.WELL, 8)
            canvas.panel(
                (bar.topleft, (bar.width * chance, 28)),
                theme.MINT if sign is sure else theme.FAINT,
                8,
            )
            canvas.panel(
                (bar.left + bar.width * SURE_ENOUGH[sign], bar.top - 4, 2, 36), theme.GOLD, 0
            )
            canvas.text(
                f"{chance:.0%}",
                (_BARS.right - 18, bar.centery),
                26,
                face=Face.TITLE,
                anchor="midright",
            )
        if watcher and watcher.source.trouble:
            canvas.paragraph(
                watcher.source.trouble, (40, 534, 1200, 96), 28, theme.ALARM, Face.BOLD
            )
        elif sure is not None and sure is not Sign.OTHER:
            canvas.text(spoken(sure).capitalize(), (640, 580), 68, theme.MINT, Face.TITLE)
        else:
            problem = unread_because(reading.sighting, reading.hindrance)
            canvas.text(
                f"{problem.reason.capitalize()}. {problem.advice}", (640, 580), 30, width=1200
            )
