"""The signs of the trading floor: headings, the caller's sign and the banner."""

import math

from pygame import FRect

from assets.theme import TITLE
from assets.voice.script import COUNT_WORDS
from rpsinc.ui.kit import Canvas, Colour, Face, lettering, theme
from rpsinc.ui.views.layout import BANNER, RECORDING_LIGHT, SIGN


def draw_title(canvas: Canvas, area: FRect) -> None:
    """The game's name and its credit."""
    canvas.card(area, theme.GOLD)
    canvas.title(TITLE, (area.centerx, area.top + 66), 70, theme.INK, width=900)
    credit = "A stock-market game by Stephen Glenn, © 2003, played with real hands"
    at, ink = (area.centerx, area.bottom - 42), theme.PLAYER_INKS[0]
    canvas.text(credit, at, 26, ink, Face.BOLD, width=900)


def draw_heading(canvas: Canvas, title: str) -> None:
    """A screen's title, on a sign that hangs from the ceiling."""
    width = min(max(lettering.width_of(title, Face.TITLE, 42) + 170, 480), 1200)
    plate = FRect(640 - width / 2, 16, width, 70)
    for way in (-1, 1):
        canvas.panel((640 + way * (width / 2 - 40) - 2, 0, 4, 18), theme.BRASS, 0)
    canvas.board(plate, colour=theme.WELL)
    for way in (-1, 1):
        canvas.prop("bell", (640 + way * (width / 2 - 40), plate.centery), 42)
    canvas.title(title, plate.center, 42, theme.GOLD, width=width - 140)


def draw_sign(canvas: Canvas, words: str, ink: Colour = theme.CREAM, area: FRect = SIGN) -> None:
    """What the caller is saying."""
    canvas.board(area, colour=theme.WELL)
    canvas.paragraph(words, area.inflate(-16, -8), 34 * area.height / SIGN.height, ink, Face.TITLE)


def draw_count(canvas: Canvas, count: float, area: FRect = SIGN) -> None:
    """The countdown's word, with a light for each beat so far."""
    beat = min(int(count), len(COUNT_WORDS) - 1)
    is_shoot = beat == len(COUNT_WORDS) - 1
    canvas.board(area, theme.GOLD, theme.GOLD if is_shoot else theme.WELL)
    ink = theme.INK if is_shoot else theme.CREAM
    size, at = min(0.66 * area.height, 66), (area.centerx, area.top + 0.4 * area.height)
    canvas.title(COUNT_WORDS[beat], at, size, ink, width=area.width - 16)
    top, height = area.bottom - 0.18 * area.height, 0.1 * area.height
    for light in range(len(COUNT_WORDS)):
        colour = theme.INK if is_shoot else theme.GOLD if light <= beat else theme.PANEL_LIGHT
        canvas.panel((area.centerx + 60 * (light - 2) + 4, top, 52, height), colour, 2)


def draw_count_over(canvas: Canvas, count: float, picture: FRect) -> None:
    """The countdown, at the top of a picture that has no sign above it."""
    draw_count(canvas, count, FRect(picture.centerx - 170, picture.top + 8, 340, 90))


def draw_hold(
    canvas: Canvas, centre: tuple[float, float], side: int, sign: str, word: str, share: float
) -> None:
    """A picture of the sign that is waited for, on a bar that fills while it is held."""
    plate = FRect(0, 0, 260, 68)
    plate.center = centre
    canvas.panel(plate, theme.WELL, 20)
    if share:
        canvas.panel((plate.topleft, (40 + share * (plate.w - 40), plate.h)), theme.GAIN_INK, 20)
    canvas.prop(f"{sign} hand {side}", (plate.left + 56, plate.centery - 8), 104)
    words = word.replace("?", "!") if share == 1 else word
    canvas.title(words, (plate.centerx + 48, plate.centery), 36, width=146)


def draw_banner(
    canvas: Canvas, text: str, colour: Colour = theme.CREAM, area: FRect = BANNER
) -> None:
    """The sentence that says what has just happened, or what to do."""
    canvas.panel(area, colour, 10)
    ink = theme.INK if sum(colour) > 400 else theme.CREAM
    canvas.paragraph(text, area.inflate(-24, -4), 30, ink, Face.BOLD)


def draw_bell(canvas: Canvas, centre: tuple[float, float], size: float, rung_s: float) -> None:
    """Draw a bell that was rung `rung_s` ago. It swings until it settles."""
    swing = 24 * math.sin(14 * rung_s) * max(0.0, 1 - rung_s / 1.5)
    canvas.prop("bell", centre, size, round(swing))


def draw_recording_light(canvas: Canvas) -> None:
    """Shown whenever pictures are being stored."""
    left, y = RECORDING_LIGHT.midleft
    canvas.panel(RECORDING_LIGHT, theme.ALARM_DEEP, 14)
    canvas.disc((left + 16, y), 7, theme.CREAM)
    canvas.text("Recording", (left + 30, y - 1), 22, face=Face.BOLD, anchor="midleft", width=100)
