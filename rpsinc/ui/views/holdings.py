"""A player's card in the stock game: their score, and a stack of chips for each company."""

from pygame import FRect, Vector2

from game.stock.engine import State
from game.stock.stakes import Stake, stakes
from game.throws import SHAPES, Throw
from rpsinc.ui.kit import Canvas, Face, theme
from rpsinc.ui.views import panels
from rpsinc.ui.views.round_animation import RoundAnimation

_SCORE_HEIGHT, _CROWN = 176, 72
_THICKEST, _COUNT_ROOM = 17, 42
_ENDINGS = {1: ("Win", theme.MINT), 0: ("Draw", theme.CREAM), -1: ("Lose", theme.ALARM)}


def signed(change: int) -> str:
    """Such as "+4", with a true minus sign for a loss."""
    return f"{change:+}".replace("-", "\N{MINUS SIGN}") if change else "0"


def draw_holdings(
    canvas: Canvas,
    card: FRect,
    state: State,
    side: int,
    name: str,
    animation: RoundAnimation | None = None,
    *,
    with_stakes: bool = False,
) -> None:
    """A player's card. `with_stakes`, it has what the next round could do in place of stacks."""
    shown = animation.board if animation else state
    canvas.part(card, _draw_card, shown, side, name, with_stakes=with_stakes)
    score, swell, (block, _) = state.scores[side], 0.0, _parts(card)
    if animation and (change := score - animation.before.scores[side]):
        score, swell = score - round(change * (1 - animation.settled)), animation.swell
    ink = theme.INK if shown.leader == side else theme.PLAYER_COLOURS[side]
    size = min(0.66 * block.height, 150) + 5 * round(3 * swell)
    at = block.centerx, block.bottom - 0.35 * block.height
    canvas.title(str(score), at, size, ink, width=block.width - 14)
    if animation and animation.has_landed:
        _draw_change(canvas, block, side, animation)


def stack_top(card: FRect, state: State, side: int, place: int) -> Vector2:
    """The top of one of that player's stacks."""
    base, size, step = _stack(card, state, place)
    return base - (0, size / 2 + 4 + step * state.chips[side][place])


def _parts(card: FRect) -> tuple[FRect, FRect]:
    """Where the score goes, and the stacks: beneath it, or on a wide card beside it."""
    body = FRect(card.left, card.top + panels.NAME_HEIGHT, card.w, card.h - panels.NAME_HEIGHT)
    if card.width > 1.5 * card.height:
        half = FRect(body.topleft, (body.width / 2, body.height))
        return half, half.move(half.width, 0)
    top = body.top + _SCORE_HEIGHT
    return FRect(body.topleft, (body.w, _SCORE_HEIGHT)), FRect(
        body.x, top, body.w, body.bottom - top
    )


def _stack(card: FRect, state: State, place: int) -> tuple[Vector2, float, float]:
    """Its emblem's middle and size, and a chip's thickness, which both players' stacks share."""
    _, stacks = _parts(card)
    width = (stacks.width - 8) / len(SHAPES)
    size, most = min(width - 2, 0.36 * stacks.height), max(1, *map(max, state.chips))
    base = Vector2(stacks.left + 4 + width * (place + 0.5), stacks.bottom - size / 2 - 6)
    return base, size, min(_THICKEST, (stacks.height - size - 12 - _COUNT_ROOM) / most)


def _draw_card(
    canvas: Canvas, card: FRect, state: State, side: int, name: str, *, with_stakes: bool
) -> None:
    block, stacks = _parts(card)
    ground, is_ahead = theme.CLOSING if state.is_closing else theme.WELL, state.leader == side
    panels.draw_column(canvas, card, side, name, ground, block if is_ahead else None)
    if is_ahead:
        crown = min(_CROWN, 0.4 * block.height)
        canvas.prop("crown", (block.centerx, block.top + crown / 2 - 2), crown)
    if state.barred[side] and not state.finished:
        panels.draw_barred(canvas, Throw.THUMBS_DOWN, Vector2(block.right - 29, block.top + 32), 52)
    if with_stakes and not state.finished:
        _draw_stakes(canvas, stacks, state, side)
        return
    for place in range(len(SHAPES)):
        _draw_stack(canvas, card, state, side, place)


def _draw_stack(canvas: Canvas, card: FRect, state: State, side: int, place: int) -> None:
    (base, size, step), held = _stack(card, state, place), state.chips[side][place]
    top, colour = stack_top(card, state, side, place), theme.THROW_COLOURS[SHAPES[place]]
    canvas.chip(SHAPES[place], base, size)
    if not held:
        return
    # In a tall stack the chips are too thin to tell apart.
    count, thickness, gap = (held, step, 0.18 * step) if step > 4 else (1, held * step, 0)
    for chip in range(count):
        slab = top.x - 0.46 * size, top.y + thickness * chip, 0.92 * size, thickness - gap
        canvas.panel(slab, colour, 5)
    canvas.title(str(held), top - (0, _COUNT_ROOM / 2), 38, width=size)


def _draw_change(canvas: Canvas, block: FRect, side: int, animation: RoundAnimation) -> None:
    """What the round did to the lead. If both scores moved, only the one who came off better."""
    changes = zip(animation.played.state.scores, animation.before.scores, strict=True)
    own, other = [after - before for after, before in changes][:: -1 if side else 1]
    if not own or (other and own <= other):
        return
    tag, net = FRect(0, 0, min(block.width - 16, 200), 62), own - other
    tag.midtop = block.centerx, block.top + 1
    canvas.board(tag, theme.CREAM, theme.GAIN_INK if net > 0 else theme.ALARM_DEEP)
    canvas.title(f"{net} more" if other else signed(net), tag.center, 52, width=tag.width - 14)


def _draw_stakes(canvas: Canvas, area: FRect, state: State, side: int) -> None:
    """What a win, a tie or a raid on each shape would do to this player's lead."""
    height, width = (area.height - 56) / len(SHAPES), (area.width - 42) / 3
    middles = [area.left + 39 + width * (step + 0.5) for step in range(3)]
    canvas.text("Change in lead", (area.centerx, area.top + 15), 20, face=Face.BOLD, width=area.w)
    for x, word in zip(middles, ("win", "tie", "raid"), strict=True):
        canvas.text(word, (x, area.top + 42), 20, theme.MUTED, Face.BOLD, width=width - 4)
    for place, stake in enumerate(stakes(state, side)):
        y = area.top + 54 + height * (place + 0.5)
        canvas.chip(SHAPES[place], (area.left + 22, y), 34)
        for x, (words, ink) in zip(middles, _in_words(stake), strict=True):
            canvas.text(words, (x, y), 28, ink, Face.BOLD, width=width - 2)


def _in_words(stake: Stake) -> list[tuple[str, theme.Colour]]:
    win, tie, raid = (
        (signed(change), theme.MINT if change > 0 else theme.ALARM if change else theme.FAINT)
        for change in (stake.win, stake.tie, stake.raid)
    )
    return [win, tie if stake.ending is None else _ENDINGS[stake.ending], raid]
