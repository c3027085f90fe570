"""What a rival says, and the bubble that it says it in."""

from pygame import FRect

from game.opponents.rivals import Lines
from game.stock.engine import Game
from rpsinc.ui.kit import Canvas, Face, theme


def line_after(game: Game, side: int, lines: Lines) -> str | None:
    """The rival's line, if any. It speaks at the start, at the end, and when the lead changes."""
    if game.state.finished:
        return {side: lines.won, 1 - side: lines.lost, None: None}[game.state.winner]
    if not game.rounds:
        return lines.hello
    said, leader, changes = None, 0, 0
    for played in game.rounds:
        lead, said = played.state.lead(side), None
        if lead and lead * leader <= 0:
            choice = lines.ahead if lead > 0 else lines.behind
            said, leader, changes = choice[changes // 2 % len(choice)], lead, changes + 1
    return said


def draw_bubble(canvas: Canvas, area: FRect, words: str, towards: tuple[int, int]) -> None:
    """Words in a bubble, with a trail of dots in the direction of the speaker."""
    canvas.framed(area, theme.CREAM, theme.INK, 14)
    across, down = towards
    for reach, radius in ((9, 7), (22, 4)):
        x, y = across * (area.width / 2 + reach), down * (area.height / 2 + reach)
        canvas.disc((area.centerx + x, area.centery + y), radius, theme.CREAM)
    canvas.paragraph(words, area.inflate(-20, -6), 26, theme.INK, Face.BOLD)
