"""Head-to-head records."""

from pygame import FRect

from rpsinc.storage.records import Rivalry
from rpsinc.ui.kit import Canvas, Face, theme
from rpsinc.ui.screens.common.lists import PagedScreen
from rpsinc.ui.views import charts


class HeadToHeadScreen(PagedScreen[Rivalry]):
    """A card for each pair that has finished a game. Whoever has won more has the cup."""

    title, per_page = "Head to head", 4
    if_empty = "Finish a game, and it will be here."

    def draw_item(self, canvas: Canvas, place: int, pair: Rivalry) -> None:
        card, facts = FRect(60, 100 + 134 * place, 1160, 126), " · ".join(_facts(pair))
        canvas.card(card, theme.PLAYER_COLOURS[0], 8)
        y = card.centery - 15 * bool(facts)
        canvas.title(f"{pair.wins[0]} : {pair.wins[1]}", (640, y), 52, theme.INK, width=180)
        for side, way in enumerate((-1, 1)):
            plate = FRect(0, 0, 360, 52).move_to(center=(640 + 284 * way, y))
            charts.draw_name(canvas, plate, side, pair.names[side])
            if pair.wins[side] > pair.wins[1 - side]:
                canvas.prop("cup", (640 + 516 * way, card.centery), 80)
        if facts:
            canvas.text(facts, (640, card.bottom - 32), 22, theme.INK, Face.BOLD, width=930)


def _facts(pair: Rivalry) -> list[str]:
    """What the score leaves out."""
    tally = pair.tally
    counts = (
        (pair.draws, "draw", "draws"),
        (pair.conceded, "conceded", "conceded"),
        (pair.head_starts, "head start", "head starts"),
        (tally.voids, "round thrown again", "rounds thrown again"),
        (tally.undos, "undo", "undos"),
        (tally.corrections, "correction", "corrections"),
        (tally.hints, "hint", "hints"),
    )
    return [f"{count} {one if count == 1 else many}" for count, one, many in counts if count]
