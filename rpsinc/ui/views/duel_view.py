"""A Showdown test around the stage, large enough to read from across a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from pygame import FRect

from game.showdown.duel import ROUNDS_A_SET, WINS_NEEDED, Duel, DuelRound, Power
from game.showdown.odds import actor_chance
from game.showdown.sitting import Turn
from rpsinc.ui.kit import Canvas, Face, theme
from rpsinc.ui.views import panels

_POWERS_HEIGHT = 132


@dataclass(frozen=True)
class HeldPower:
    """A power that counts on one side, under the name of the trait that gives it."""

    power: Power
    name: str


def powers_in(turn: Turn, side: int) -> list[HeldPower]:
    """The powers of that side's traits that were allowed in the turn."""
    allowed = (each.trait for each in turn.claims if each.allowed and each.side == side)
    return [HeldPower(trait.power, trait.name) for trait in allowed]


def in_sets(rounds: Sequence[DuelRound], *, lingers: bool) -> list[list[DuelRound]]:
    """The rounds, split into sets. With `lingers`, a new set that is still empty is left out."""
    sets: list[list[DuelRound]] = [[]]
    for played in rounds:
        sets[-1].append(played)
        if played.ended_set:
            sets.append([])
    return sets[:-1] if lingers and len(sets) > 1 and not sets[-1] else sets


def at_stake(turn: Turn, names: Sequence[str]) -> str:
    """What each side has said that it is after."""
    goals = zip(names, (turn.goal, turn.opponent_goal), strict=True)
    return "\n".join(f"{name}: “{goal.strip()}”" for name, goal in goals if goal.strip())


def draw_side(
    canvas: Canvas, card: FRect, side: int, name: str, duel: Duel, powers: Sequence[HeldPower] = ()
) -> None:
    """That side's card: a star for each win in this set, and the state of its powers."""
    panels.draw_column(canvas, card, side, name)
    top, bottom = card.top + panels.NAME_HEIGHT + 6, card.bottom - _POWERS_HEIGHT
    stars = FRect(card.left + 8, top, card.width - 16, bottom - top)
    panels.draw_stars(canvas, stars, duel.wins[side], WINS_NEEDED)
    for place, held in enumerate(powers):
        y, words, ink = bottom + 22 + 42 * place, held.name, theme.CREAM
        if held.power not in duel.powers[side]:
            words, ink = f"Used: {held.name}", theme.FAINT
        elif held.power is Power.TIES and held.power in duel.powers[1 - side]:
            words, ink = f"Cancelled: {held.name}", theme.FAINT
        canvas.prop(held.power, (card.left + 23, y), 36)
        canvas.text(words, (card.left + 45, y), 24, ink, Face.BOLD, "midleft", card.width - 51)


def draw_foot(
    canvas: Canvas, area: FRect, rounds: Sequence[DuelRound], duel: Duel, stake: str
) -> None:
    """What is at stake, over this set's rounds and each side's chance."""
    card = FRect(area.topleft, (area.width, area.height - 94))
    canvas.card(card, theme.GOLD, 5)
    words = stake or "Two wins in a set of three rounds take the test"
    canvas.paragraph(words, card.inflate(-40, -18), 46, theme.INK, Face.TITLE)
    width = 0.19 * area.width
    first = FRect(area.left, card.bottom + 6, width - 6, 88)
    for place in range(ROUNDS_A_SET):
        _draw_round(canvas, first.move(width * place, 0), place, rounds)
    left = area.left + ROUNDS_A_SET * width
    _draw_odds(canvas, FRect(left, first.top, area.right - left, first.height), actor_chance(duel))


def _draw_round(canvas: Canvas, card: FRect, place: int, rounds: Sequence[DuelRound]) -> None:
    """It takes the colour of the side that won it."""
    if place >= len(rounds):
        canvas.board(card, theme.PANEL_LIGHT, theme.WELL)
        canvas.title(f"Round {place + 1}", card.center, 36, theme.FAINT, width=card.width - 16)
        return
    played = rounds[place]
    ground = theme.PANEL_LIGHT if played.taker is None else theme.PLAYER_COLOURS[played.taker]
    canvas.board(card, ground, ground)
    size = min(72, card.width / 2 - 6)
    for side, throw in enumerate(played.throws or ()):
        canvas.chip(throw, (card.centerx + (size + 6) * (side - 0.5), card.centery), size)
    if played.throws is None:
        canvas.title("Free win", card.center, 40, theme.INK, width=card.width - 16)


def _draw_odds(canvas: Canvas, card: FRect, chance: Fraction) -> None:
    canvas.board(card, theme.PANEL_LIGHT, theme.WELL)
    percent, y, room = round(100 * chance), card.top + 30, card.width / 4 - 8
    canvas.title(f"{percent}%", (card.left + 16, y), 42, theme.GOLD, "midleft", room)
    canvas.title(f"{100 - percent}%", (card.right - 16, y), 42, theme.MINT, "midright", room)
    canvas.text("Chance to win", (card.centerx, y), 26, theme.MUTED, width=card.width / 2 - 32)
    panels.draw_shares(canvas, FRect(card.left + 16, y + 28, card.width - 32, 18), float(chance))
