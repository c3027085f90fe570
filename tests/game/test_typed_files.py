import io

import pytest

from game.errors import FileError
from game.stock.rules import CLASSIC, QUICK, Rules, load_rules
from game.stock.typed_game import parse_game
from game.typed_files import MAX_TYPED_BYTES, read_stream
from tests.support.games import played

MARKED = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
CLEAN = "rock scissors\nthumbs_down paper\npaper paper\n"


def parsed(raw, rules=CLASSIC):
    raw = raw if isinstance(raw, bytes) else raw.encode()
    return parse_game(read_stream(io.BytesIO(raw), "game.txt"), rules, "game.txt")


@pytest.mark.parametrize(
    "typed",
    [
        "ROCK Scissors\nThumbs Down, paper\nP;p",
        "r/s\nthumb\tp\n\n\np , p,\n",
        "# Friday\nr s # ouch\nthumbs-down p\n// later\np p",
        '"r","s"\n"thumbs down","p"\n"p","p"\n,\n',
        "sep=;\nr;s\nt;p\np;p",
        "r\u00a0s\nthumbs\u2013down\u2003p\np p\u200b",
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        f"```text\n{CLEAN}```\n",
        *(f"\ufeff{CLEAN}".encode(name) for name in MARKED),
    ],
)
def test_a_game_as_people_type_it(typed):
    assert parsed(typed).game == played("rs tp pp")


@pytest.mark.parametrize(
    ("heading", "names"),
    [
        (b"Ann Bo", ("Ann", "Bo")),
        (b"Mary Ann, Bo Diddley", ("Mary Ann", "Bo Diddley")),
        (b"Mary Ann vs Bo", ("Mary Ann", "Bo")),
        ("Zoë;José".encode("cp1252"), ("Zoë", "José")),
    ],
)
def test_a_first_row_of_names(heading, names):
    typed = parsed(heading + b"\nr s")
    assert (typed.names, len(typed.game.rounds)) == (names, 1)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("r;s", "utf-16"),
        ("Bo Иван\nRock Rock\nRock Paper\nRock Rock", "utf-8"),
        ("Müller, Ελένη\nr, r", "utf-8"),
        ("李雷 vs Åsa\n✊ ✌️", "utf-8"),
        ("Åsa;José\nr;s", "cp1252"),
        ("É,È\nr s", "utf-8-sig"),
        ("Zoë,Ann\np,s\nr,s\nr,r\n", "cp1252"),
        ("Müller\tΕλένη\n" + "r\tp\n" * 9, "utf-16"),
    ],
)
def test_short_files_that_look_like_another_encoding(text, encoding):
    assert read_stream(io.BytesIO(text.encode(encoding)), "game.txt") == text


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("r s\n\nr lizard", "line 3: 'lizard' is not a throw"),
        ("rok paper", "line 1: 'rok' is not a throw"),
        ("r s\nAnn Bo", "line 2: 'Ann' is not a throw"),
        ("r thumbs up", "line 1: 'up' is not a throw"),
        ("r s\nr", "line 2: a round has two throws, and this line has 1"),
        ("Ann,Bo\nr t\np t", "line 3: Bo throws thumbs-down twice running"),
        ("r r\n" * 5, "line 5: the game had ended, in round 4"),
        ("r s\nr p\0", "line 2 holds a zero byte"),
        ("\n```\nr s\nr q\n```", "line 4: 'q' is not a throw"),
        ("r;s".encode("utf-16-le"), "line 1 holds a zero byte. Save it as UTF-8"),
        (bytes(range(256)), "not a text file"),
    ],
)
def test_a_mistake_names_its_line(typed, message):
    with pytest.raises(FileError, match=message):
        parsed(typed, QUICK)


def test_an_enormous_file_is_refused():
    with pytest.raises(FileError, match="the limit is 2 MB"):
        parsed(b"\n" * (MAX_TYPED_BYTES + 1))


@pytest.mark.parametrize(
    "text",
    [
        'name = "x"\nvalues = [1, 3]\nchips_won = 3',
        "\ufeffVersion=1\r\nName = “x”\r\nValues=[1,3,]\r\nchips-won=3",
        '```toml\nname = "x"\nvalues = ["1", "3"]\nchips_won = "3"\n```\n',
    ],
)
def test_a_rules_file(tmp_path, text):
    (path := tmp_path / "rules.toml").write_bytes(text.encode())
    assert load_rules(str(path)) == Rules(name="x", values=(1, 3), chips_won=3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "values is missing"),
        ("valeus = [1, 2]", "valeus is not a known key"),
        ("values = [1]", "values should list from 2 to 30 spaces"),
        ("values = 3", "values should be a list"),
        ("values = [1, 2.5]", "space 2 of values should be a whole number, not 2.5"),
        ("values = [1, -2]", "space 2 of values should be greater"),
        ("values = [1, 2]\nchips_won = true", "chips_won should be a whole number"),
        ("values = [1, 2]\nchips_won = '21'", "chips_won should be less than or equal to 20"),
        ("values = [1, 2]\nname = 7", "name should be text in quotes"),
        (f"values = [1, 2]\nname = '{'x' * 61}'", "name should have at most 60 characters"),
        ("values = [1, 2", "not valid TOML"),
        ('version = "2"\nvalues = [1, 2]', "newer rpsinc"),
        ("version = 2\nvalues = [1, 2]", "newer rpsinc"),
        ("values = " + "[" * 2000, "too deeply nested"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_in_a_rules_file(tmp_path, text, message):
    (path := tmp_path / "rules.toml").write_text(text)
    with pytest.raises(FileError, match=message):
        load_rules(str(path))


@pytest.mark.parametrize("quoted", ['"{}"', "'{}'", '"""{}"""'])
def test_curly_quotes_inside_straight_ones_are_kept(tmp_path, quoted):
    name = "Ann’s rules: “steep”, they say"
    text = f"name = {quoted.format(name)}  # it's hers\nvalues = [“1”, \"2”, ‘3’]"
    (path := tmp_path / "rules.toml").write_bytes(text.encode())
    assert load_rules(str(path)) == Rules(name=name, values=(1, 2, 3))


def test_an_unknown_preset_lists_the_presets():
    with pytest.raises(FileError, match="quick, medium, classic"):
        load_rules("quik")


@pytest.mark.parametrize(
    "text",
    [
        "a" + ".a" * 20_000 + " = 1",
        "[a" + ".a" * 400 + "]",
        "values = [" + "{}," * 30_000 + "]",
        "".join(f"[t{number}]\n" for number in range(30_000)),
    ],
    ids=["dotted key", "dotted table", "values", "tables"],
)
def test_a_rules_file_that_would_fill_the_memory_is_never_parsed(tmp_path, text, monkeypatch):
    monkeypatch.delattr("tomllib.loads")
    (path := tmp_path / "rules.toml").write_text(text)
    with pytest.raises(FileError, match=r"too (large|long)"):
        load_rules(str(path))
