"""Small screens: a question, and a wait."""

import threading
from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, TypeVar

from pygame import FRect

from game.throws import SHAPES
from rpsinc.errors import PLAIN_ERRORS, AppError
from rpsinc.ui.app import App, Screen
from rpsinc.ui.kit import Button, Canvas, Widget, row, theme

Result = TypeVar("Result")

_CARD = FRect(190, 150, 900, 340)
_BUTTONS = FRect(190, 508, 900, 62)


def _draw_card(canvas: Canvas, title: str, text: str) -> None:
    canvas.card(_CARD, theme.GOLD)
    canvas.title(title, (640, 218), 44, theme.INK, width=800)
    canvas.paragraph(text, (240, 260, 800, 190), 27, theme.INK)


class Dialog(Screen):
    """A message with choices, of which the first is the main one. It closes before acting."""

    def __init__(
        self,
        app: App,
        title: str,
        text: str,
        choices: Mapping[str, Callable[[], object] | None] | None = None,
    ) -> None:
        super().__init__(app)
        self._title, self._text, self._choices = title, text, choices or {"OK": None}

    @classmethod
    def failure(cls, app: App, error: Exception) -> "Dialog":
        """Says why something could not be done."""
        return cls(app, "That did not work", str(error))

    def widgets(self) -> list[Widget]:
        def choose(action: Callable[[], object] | None) -> None:
            self.app.pop()
            if action:
                action()

        buttons = [
            Button(label, partial(choose, action), primary=place == 0)
            for place, (label, action) in enumerate(self._choices.items())
        ]
        return row(buttons, _BUTTONS.inflate(-max(0, 3 - len(buttons)) * 240, 0))

    def draw(self, canvas: Canvas) -> None:
        _draw_card(canvas, self._title, self._text)


def attempt_or_explain(app: App, action: Callable[[], object]) -> bool:
    """Whether it could be done. If not, a dialog says why."""
    try:
        action()
    except AppError as error:
        app.push(Dialog.failure(app, error))
        return False
    return True


class _CancelledError(Exception):
    pass


class WaitScreen(Screen, Generic[Result]):
    """A wait for `job`, which runs in a thread. It reports in words, and is cancelled there."""

    is_moving = True

    def __init__(
        self,
        app: App,
        title: str,
        job: Callable[[Callable[[str], None]], Result],
        then: Callable[[Result], object],
        if_failed: Callable[[Exception], Screen] | None = None,
    ) -> None:
        super().__init__(app)
        self._title, self._job, self._then = title, job, then
        self._if_failed = if_failed or partial(Dialog.failure, app)
        self._progress = ""
        self._results: list[Result] = []
        self._failure: Exception | None = None
        self._is_cancelled = False
        self._thread = threading.Thread(target=self._run, name="job", daemon=True)
        self._thread.start()

    def widgets(self) -> list[Widget]:
        return row([self.cancel], _BUTTONS.inflate(-520, 0))

    def update(self, now: float) -> None:
        if self._results:
            self.app.pop()
            self._then(self._results[0])
        elif isinstance(self._failure, PLAIN_ERRORS):
            self.app.replace(self._if_failed(self._failure))
        elif self._failure:
            raise self._failure

    def draw(self, canvas: Canvas) -> None:
        _draw_card(canvas, self._title, self._progress + "\n\n")
        for place, shape in enumerate(SHAPES):
            is_up = int(self.app.now * 2.5) % 3 == place and not self.app.settings.reduced_motion
            canvas.chip(shape, (580 + 60 * place, 420 - 12 * is_up), 48)

    def close(self) -> None:
        self._is_cancelled = True
        self._thread.join()

    def _report(self, progress: str) -> None:
        if self._is_cancelled:
            raise _CancelledError
        self._progress = progress

    def _run(self) -> None:
        try:
            self._results.append(self._job(self._report))
        except Exception as error:
            self._failure = error
