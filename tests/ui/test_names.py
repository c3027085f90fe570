"""Names in any script. The system's fonts are ones that the tests make or can count on."""

from pathlib import Path

import matplotlib
import pygame
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from assets.theme import CREAM, Face
from rpsinc.ui.kit import lettering, typefaces
from rpsinc.ui.kit.runs import runs_of

WITH_ARABIC = str(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"))


def font_with(letters, path):
    """Each letter is a bar of its own height."""
    names, glyphs = [".notdef", *(f"u{ord(each):x}" for each in letters)], {}
    for place, name in enumerate(names):
        pen = TTGlyphPen(None)
        pen.moveTo((100, 0))
        for corner in ((100, 200 + 200 * place), (800, 200 + 200 * place), (800, 0)):
            pen.lineTo(corner)
        pen.closePath()
        glyphs[name] = pen.glyph()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(dict(zip(map(ord, letters), names[1:], strict=True)))
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(names, (1000, 100)))
    builder.setupHorizontalHeader(ascent=1200, descent=-400)
    builder.save(path)
    return str(path)


@pytest.fixture
def with_fonts(drive, monkeypatch):
    def opened(*files):
        monkeypatch.setattr(typefaces, "installed", lambda bold: list(files))
        return drive(has_camera=False)

    return opened


def pixels(text, face=Face.TEXT):
    return pygame.image.tobytes(lettering.line(text, face, 40, CREAM, None)[1], "RGBA")


@pytest.mark.parametrize("face", Face)
def test_latin_greek_and_cyrillic_need_no_system_font(with_fonts, face):
    with_fonts()
    letters = "ZoëŁễИванЇЕλένηΏ"
    assert len({pixels(each, face) for each in letters} - {pixels("李", face)}) == len(letters)
    assert len(lettering.excuses()) == 1
    assert {run.typeface for run in runs_of("Иван wins", face)} <= {Face.BOLD, Face.TEXT}


def test_each_script_in_a_line_gets_a_font_that_has_it(with_fonts, tmp_path):
    (broken := tmp_path / "broken.ttf").write_bytes(b"nonsense")
    with_fonts(str(broken), chinese := font_with("李明", tmp_path / "han.ttf"), WITH_ARABIC)
    runs = runs_of("李明 beats محمد", Face.TEXT)
    assert [run.typeface for run in runs] == [chinese, Face.TEXT, WITH_ARABIC]
    assert pixels("李 v محمد") != pixels("明 v محمد")
    assert not lettering.excuses()


def test_arabic_is_joined_and_runs_leftwards(with_fonts):
    with_fonts(WITH_ARABIC)
    shaped = "\ufeaa\ufee4\ufea4\ufee3"  # the joined forms of محمد, from the left
    drawn = lettering.line("محمد", Face.TEXT, 40, CREAM, None)[1]
    wanted = pygame.Font(WITH_ARABIC, 40).render(shaped, True, CREAM)
    drawn, wanted = (each.subsurface(each.get_bounding_rect()) for each in (drawn, wanted))
    assert drawn.size == wanted.size
    assert (pygame.surfarray.array_alpha(drawn) == pygame.surfarray.array_alpha(wanted)).all()


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("محمد علي 3, أحمد 2 wins", ["علي", "محمد", "3,", "أحمد", "2 wins"]),
        ("محمد 3 : 1 علي", ["علي", "1 : 3", "محمد"]),
        ("محمد 3–1 علي", ["علي", "1–3", "محمد"]),
        ("محمد 3 : 1 Ann", ["محمد", "3 : 1 Ann"]),
        ("Ann 3 : 1 דוד", ["Ann 3 : 1", "דוד"]),
        ("محمد (علي)", ["(", "علي", ")", "محمد"]),
        ("مُحَمَّدٌ v علی\u200cرضا", ["مُحَمَّدٌ", "v", "علی\u200cرضا"]),
        ("محمد 12", ["12", "محمد"]),
    ],
)
def test_a_leftward_name_turns_alone_and_its_score_stays_put(with_fonts, text, from_the_left):
    with_fonts(WITH_ARABIC)
    words = [run.text.strip() for run in runs_of(text, Face.TEXT)]
    assert list(filter(None, words)) == from_the_left


def test_boxes_come_with_a_reason_once_and_the_name_is_kept(with_fonts):
    driver = with_fonts()
    driver.click("New game")
    driver.type("Name", "李明")
    driver.click("Start")
    assert ["no font for Chinese" in each for each in driver.app.notices] == [True]
    assert driver.view.seats[0].name == "李明"


def test_text_with_no_spaces_is_wrapped_to_its_room(with_fonts, tmp_path):
    with_fonts(font_with("李明", tmp_path / "han.ttf"))
    block = lettering.block("李明" * 20, Face.TEXT, 20, CREAM, (210, 200), pygame.FONT_LEFT)
    assert block.width == 200


def test_a_name_of_letters_with_no_ink_can_be_drawn(with_fonts):
    with_fonts(WITH_ARABIC)
    assert lettering.line("\u2800", Face.TITLE, 40, CREAM, None)[1].get_bounding_rect().width == 0
