"""The story of a finished game, as the front page of a financial paper."""

from pygame import FRect

from game.opponents.analysis import turning_points, winning_chances
from game.stock.events import COMPANY_NAMES, ChipsLost, ChipsWon, CompanyAdvanced, Event
from rpsinc.play.modes.stock import StockMode
from rpsinc.reports import standing
from rpsinc.ui.app import App, Screen
from rpsinc.ui.kit import Canvas, Face, theme
from rpsinc.ui.views import charts

_PAGE = FRect(24, 12, 1232, 620)
_TEXT = _PAGE.inflate(-48, 0)
_CHANCES, _PRICES = FRect(48, 196, 740, 240), FRect(816, 196, 416, 240)


class StoryScreen(Screen):
    """The result, how the chances and the prices went, and the turning points."""

    def __init__(self, app: App, mode: StockMode) -> None:
        super().__init__(app)
        self._mode, self._chances = mode, winning_chances(mode.game.states)
        self._turns = turning_points(self._chances)

    def draw(self, canvas: Canvas) -> None:
        mode, ink = self._mode, theme.INK
        canvas.panel(_PAGE, theme.CREAM, 2)
        canvas.title("The Closing Bell", (640, 44), 40, ink, width=360)
        canvas.text(f"{mode.step} rounds", (_TEXT.left, 48), 22, ink, Face.BOLD, "midleft", 400)
        for y, weight in ((74, 4), (154, 1), (446, 1)):
            canvas.panel((_TEXT.left, y, _TEXT.width, weight), ink, 0)
        headline = standing(mode.game.state, mode.names).rstrip(".")
        canvas.paragraph(headline, (_TEXT.left, 80, _TEXT.width, 72), 60, ink, Face.TITLE)
        for area, title in ((_CHANCES, "Who was likelier to win"), (_PRICES, "Prices")):
            canvas.title(title, (area.left, area.top - 20), 24, ink, "midleft", area.width)
        charts.draw_chances(canvas, _CHANCES, self._chances, self._turns, mode.names)
        charts.draw_prices(canvas, _PRICES, mode.game.states)
        for place, number in enumerate(self._turns):
            self._draw_clipping(
                canvas, FRect(_TEXT.left + 400 * place, 452, 384, 168), place, number
            )
        if not self._turns:
            words = "No one round swung this game"
            canvas.title(words, (640, 536), 32, theme.FADED_INK, width=_TEXT.width)

    def _draw_clipping(self, canvas: Canvas, area: FRect, place: int, number: int) -> None:
        played, before, after = (
            self._mode.game.rounds[number - 1],
            *self._chances[number - 1 : number + 1],
        )
        charts.draw_pin(canvas, (area.left + 16, area.top + 20), place + 1)
        at = area.left + 42, area.top + 20
        canvas.title(_headline(played.event), at, 28, theme.INK, "midleft", area.width - 48)
        for side, throw in enumerate(played.throws):
            canvas.prop(throw, (area.left + 34 + 72 * side, area.top + 78), 66)
        side = int(after < before)
        was, now = (1 - chance if side else chance for chance in (before, after))
        words = f"Round {number}: chance to win up from {was:.0%} to {now:.0%}"
        canvas.paragraph(words, (area.left + 150, area.top + 44, area.w - 150, 68), 23, theme.INK)
        plate = FRect(area.left + 3, area.bottom - 48, area.width - 6, 46)
        charts.draw_name(canvas, plate, side, self._mode.names[side])


def _headline(event: Event) -> str:
    match event:
        case ChipsWon(_, company):
            return f"{COMPANY_NAMES[company]} snapped up"
        case ChipsLost(_, company, count):
            return f"{COMPANY_NAMES[company]} takes a hit" if count else "Thumbs-down falls flat"
        case CompanyAdvanced(company, _, old_value, value):
            return f"{COMPANY_NAMES[company]} {'soars' if value > old_value else 'edges on'}"
    return "The clock runs down"
