"""What every screen must be: whole, legible, and still if that is asked for."""

import re
from itertools import combinations

import numpy as np
import pygame
import pytest

from assets import theme
from game.opponents.levels import Level
from game.stock.engine import State
from game.stock.rules import Rules
from rpsinc.config.seats import Seat
from rpsinc.ui.kit import canvas as canvas_module
from rpsinc.ui.kit import lettering
from rpsinc.ui.kit.canvas import Canvas
from rpsinc.ui.screens.stock.board import start_game
from rpsinc.ui.screens.stock.final import FinalScreen
from rpsinc.ui.views import layout, track
from tests.support import staged
from tests.support.games import ANN, BO, TYPISTS, saved_game
from tests.support.tour import NAMES, WIDEST_NAMES, tour

IN_FLIGHT = {"chips-fly", "blunted"}  # chips may pass over a label
JARGON = re.compile(
    r"\b(?:Gold|Green|GOLD|GREEN|Sealed|[Zz]ones?|[Tt]ruth file|weights|the beat)\b"
)
SMALLEST = (640, 360)
WALL = (255, 0, 255)
LEVELS = np.arange(256) / 255
LINEAR = np.where(LEVELS <= 0.04045, LEVELS / 12.92, ((LEVELS + 0.055) / 1.055) ** 2.4)


def luminance(colours):
    """As WCAG defines it."""
    return LINEAR[np.asarray(colours)] @ (0.2126, 0.7152, 0.0722)


def contrast(first, second):
    a, b = luminance(first) + 0.05, luminance(second) + 0.05
    return np.maximum(a, b) / np.minimum(a, b)


class Label:
    """A text's letters, and the pixels that lay beneath them when it was written."""

    def __init__(self, text, image, rect, beneath):
        self.text, alpha = text, pygame.surfarray.array_alpha(image)
        self.box = image.get_bounding_rect(96).move(rect.topleft)
        across, down = np.nonzero(alpha >= 0.6 * alpha.max())
        self.ink = pygame.surfarray.pixels3d(image)[
            np.unravel_index(alpha.argmax(), alpha.shape)
        ].copy()
        self.places = across + rect.left, down + rect.top
        self.beneath = self.seen_on(beneath)

    def seen_on(self, surface):
        width, height = surface.size
        across, down = self.places
        return pygame.surfarray.pixels3d(surface)[
            across.clip(0, width - 1), down.clip(0, height - 1)
        ]


@pytest.fixture
def labels_on(draw, monkeypatch):
    write, found = Canvas._write, []

    def noting(canvas, text, image, at, anchor):
        rect = image.get_rect(**{anchor: round(canvas.point(at))})
        label = Label(text, image, rect, canvas.surface)
        write(canvas, text, image, at, anchor)
        if text.strip():
            label.written = label.seen_on(canvas.surface)
            found.append(label)
        return rect

    def drawn(app):
        found.clear()
        canvas_module._copies.clear()
        return draw(app).surface, list(found)

    monkeypatch.setattr(Canvas, "_write", noting)
    return drawn


def faults_on(driver, labels_on, name):
    driver.app.notices.clear()
    surface, labels = labels_on(driver.app)
    wanted = 7 if driver.app.settings.high_contrast else 4.5
    is_typing = driver.screen.form.field(driver.screen.widgets())
    for label in labels:
        if not surface.get_rect().contains(label.box):
            yield name, "off the window", label.text
        yield from ((name, "jargon", word) for word in JARGON.findall(label.text))
        if label.text.endswith("…") or (label.text.startswith("…") and not is_typing):
            yield name, "cut", label.text
        if (least := contrast(label.ink, label.beneath).min()) < wanted:
            yield name, f"contrast {least:.1f}", label.text
        if (
            name not in IN_FLIGHT
            and (label.seen_on(surface) != label.written).any(axis=1).mean() > 0.01
        ):
            yield name, "covered", label.text
    for one, other in combinations(labels, 2):
        if one.box.colliderect(other.box):
            yield name, "overlap", one.text, other.text
    for one, other in combinations(driver.screen.widgets(), 2):
        if one.area.colliderect(other.area):
            yield name, "widgets overlap", one.label, other.label


@pytest.mark.parametrize(
    ("names", "sizes"), [(WIDEST_NAMES, [SMALLEST]), (NAMES, [(1920, 1080), SMALLEST])]
)
def test_no_label_is_cut_covered_or_faint(names, sizes, labels_on, tmp_path):
    faults, stops = [], 0
    for name, driver in tour(SMALLEST, tmp_path, names):
        for size in sizes:
            driver.app.window.native.size = size
            assert driver.app.window.native.get_surface().size == size
            faults += [(size, *fault) for fault in faults_on(driver, labels_on, name)]
        if names is NAMES:
            driver.app.change(large_text=True, high_contrast=True)
            faults += [("large", *fault) for fault in faults_on(driver, labels_on, name)]
            driver.app.change(large_text=False, high_contrast=False)
        stops += 1
    assert faults == [], "\n".join(map(str, faults))
    assert stops > 60


def test_nor_with_the_largest_rules(drive, labels_on):
    driver = drive(has_camera=False)
    rules = Rules(values=(999,) * 29 + (1,), chips_won=20, chips_lost=20)
    start_game(driver.app, rules, TYPISTS)
    driver.step()
    driver.press(*"akak" * 5, *"ah")
    driver.wait(3)
    assert list(faults_on(driver, labels_on, "largest")) == []


def test_a_line_that_cannot_fit_keeps_all_its_letters(drive):
    drive()
    shown, image = lettering.line(
        "Thumbs-down twice running", theme.Face.TITLE, 15, theme.CREAM, 60
    )
    assert (shown, image.width <= 60) == ("Thumbs-down twice running", True)


def on_a_wall(monkeypatch, colour, shape=(540, 960)):
    wall = np.full((*shape, 3), colour, np.uint8)
    monkeypatch.setattr(staged, "picture", lambda _: wall)


@pytest.mark.parametrize("shape", [(540, 960), (480, 640), (640, 360)])
@pytest.mark.parametrize("other", [BO, TYPISTS[1], Seat.computer(Level.EASY)])
def test_the_live_picture_fills_45_percent_of_the_window(table, draw, monkeypatch, shape, other):
    on_a_wall(monkeypatch, WALL, shape)
    driver = table((ANN, other))
    driver.ready()
    driver.show(None, None)
    driver.until(lambda: driver.view.count > 1)
    pixels = pygame.surfarray.array3d(draw(driver.app).surface)
    assert (pixels == WALL).all(axis=2).mean() >= 0.45


@pytest.mark.parametrize("wall", [(255, 255, 255), (128, 128, 128), (0, 0, 0)])
def test_the_line_between_the_zones_shows_on_any_wall(table, draw, monkeypatch, wall):
    on_a_wall(monkeypatch, wall)
    driver = table()
    driver.wait(0.2)
    canvas = draw(driver.app)
    stage = canvas.rect(layout.STAGE)
    strip = pygame.surfarray.array3d(canvas.surface)[stage.centerx - 3 : stage.centerx + 3, 60:160]
    assert (contrast(strip, wall).max(axis=0) >= 3).mean() >= 0.45


@pytest.mark.parametrize("last", [2, 5, 7, 11, 30])
@pytest.mark.parametrize("spaces", [(1, 1, 1, 1), (-1, 1, -1, 1), (-1, -1, 0, -1)])
def test_every_marker_is_whole_on_its_own_space_at_any_length(last, spaces):
    spaces = tuple(space if space > 0 else last + space for space in spaces)
    state, foot = State(Rules(values=tuple(range(1, last + 1))), spaces), layout.FOOT
    boxes = []
    for place, space in enumerate(spaces):
        centre, size = track.marker(foot, state, place)
        boxes.append(
            box := pygame.FRect(centre - (size / 2, size / 2), (size, size)).inflate(-1, -1)
        )
        width = foot.width / last
        assert pygame.FRect(foot.left + width * (space - 1), foot.top, width, foot.h).contains(box)
    assert not any(one.colliderect(other) for one, other in combinations(boxes, 2))


def distinct_frames(driver, draw, seconds):
    frames = set()
    for _ in range(round(seconds / staged.STEP_S)):
        driver.step()
        frames.add(pygame.image.tobytes(draw(driver.app).surface, "RGB"))
    return len(frames)


@pytest.mark.parametrize("keys", ["ak", "ah", "sh", "dj", "al", "fl"])
@pytest.mark.parametrize("is_calm", [False, True])
def test_with_reduced_motion_a_round_is_a_few_still_pictures(table, draw, keys, is_calm):
    driver = table(TYPISTS, "rs")
    driver.app.change(reduced_motion=is_calm)
    driver.press(*keys)
    count = distinct_frames(driver, draw, 2.5)
    assert count <= 4 if is_calm else count > 15


@pytest.mark.parametrize("is_calm", [False, True])
def test_and_so_are_the_opening_the_count_and_the_finish(table, draw, is_calm):
    driver = table((TYPISTS[0], Seat.computer(Level.EASY)))
    driver.app.change(reduced_motion=is_calm)
    assert (distinct_frames(driver, draw, 1.2) <= 2) is is_calm
    driver.app.home()
    driver.start_game(saved_game(TYPISTS, "rs rr rr rr"))
    driver.press("a", "h")
    driver.until_on(FinalScreen)
    assert (distinct_frames(driver, draw, 9) <= 8) is is_calm
