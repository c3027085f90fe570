"""The stock game's board as a whole, and what flies between its parts."""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import FRect, Vector2

from game.opponents.analysis import winning_chances
from game.stock.engine import Game, State
from game.stock.events import ChipsLost, ChipsWon
from game.throws import SHAPES
from rpsinc.ui.kit import Canvas, theme
from rpsinc.ui.kit.easing import bump
from rpsinc.ui.views import holdings, layout, panels, track
from rpsinc.ui.views.round_animation import LANDS_S, TAKES_OFF_S, RoundAnimation

_FLIGHT_GAP_S = 0.07


@dataclass(frozen=True)
class Places:
    """Where the players' cards and the track are, and where the throws clash."""

    cards: Sequence[FRect]
    foot: FRect
    clash: tuple[float, float] = layout.CLASH


AROUND_THE_STAGE = Places(layout.COLUMNS, layout.FOOT)


def draw_board(
    canvas: Canvas,
    places: Places,
    state: State,
    names: Sequence[str],
    animation: RoundAnimation | None = None,
    *,
    with_stakes: bool = False,
    swung_s: float = 0,
) -> None:
    """Both players' cards, the track, and any chips in the air."""
    for side, (card, name) in enumerate(zip(places.cards, names, strict=True)):
        holdings.draw_holdings(canvas, card, state, side, name, animation, with_stakes=with_stakes)
    track.draw_track(canvas, places.foot, state, animation, swung_s)
    if animation and not animation.is_calm:
        _draw_flight(canvas, places, animation)


def draw_still(canvas: Canvas, area: FRect, state: State, names: Sequence[str]) -> None:
    """A board with no stage: the two cards side by side, over the track."""
    card = FRect(area.topleft, (area.width / 2 - 5, 0.56 * area.height))
    foot = FRect(area.left, card.bottom + 8, area.width, area.bottom - card.bottom - 8)
    draw_board(canvas, Places((card, card.move(card.width + 10, 0)), foot), state, names)


def _draw_flight(canvas: Canvas, places: Places, animation: RoundAnimation) -> None:
    """Chips on their way from the clash to a stack, or back."""
    if not isinstance(event := animation.played.event, ChipsWon | ChipsLost):
        return
    card, place = places.cards[event.player], SHAPES.index(event.company)
    ends = Vector2(places.clash), holdings.stack_top(card, animation.before, event.player, place)
    start, end = ends if isinstance(event, ChipsWon) else ends[::-1]
    for number in range(min(event.count, 4)):
        share = (animation.age_s - TAKES_OFF_S + number * _FLIGHT_GAP_S) / (LANDS_S - TAKES_OFF_S)
        if 0 <= share < 1:
            at = start.lerp(end, share * share * (3 - 2 * share)) - (0, 90 * bump(share, 1))
            canvas.chip(event.company, at, 44 + 14 * round(3 * bump(share, 1)))


def was_harmless(game: Game) -> bool:
    """Whether the last round was a raid that found nothing to take."""
    event = game.rounds[-1].event if game.rounds else None
    return isinstance(event, ChipsLost) and not event.count


def draw_chances(canvas: Canvas, area: FRect, state: State) -> None:
    """Each player's chance of winning, as a bar. It covers all of `area`."""
    (chance,) = winning_chances([state])
    percent, bar = round(100 * chance), area.inflate(-132, -22)
    canvas.panel(area, theme.WELL, 0)
    panels.draw_shares(canvas, bar, chance)
    canvas.title(f"{percent}%", (bar.left - 6, bar.centery), 24, theme.GOLD, "midright", 56)
    canvas.title(f"{100 - percent}%", (bar.right + 6, bar.centery), 24, theme.MINT, "midleft", 56)
