"""A truth file that a person has typed."""

import pytest

from game.errors import FileError
from rpsinc.errors import AppError
from rpsinc.storage.recordings import read_truth

ROUND = '{"beat_s": 1.5, "throws": ["rock", null]}'


def truth_in(text, folder):
    (folder / "a.truth.json").write_bytes(text.encode())
    return read_truth(folder / "a.mp4")


@pytest.mark.parametrize(
    "text",
    [
        f'// mine\n{{"rounds": [{ROUND}, /* one */],}}\n// it\'s done',
        "{“Rounds”: [{„beat_s“: 1.5, ‘throws’: [“Rock”, null]}]}",
    ],
)
def test_what_leaves_no_doubt_is_read(tmp_path, text):
    (only,) = truth_in(text, tmp_path).rounds
    assert (only.beat_s, only.throws) == (1.5, ("rock", None))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f'{{"rounds": [\n{ROUND},', "line 2: unexpected end of input"),
        (f'{{"rounds": [{ROUND}\n{ROUND}]}}', "line 2: unexpected"),
        ('{"rounds": [{"beat_s": 1,5, "throws": ["rock"]}]}', "line 1: unexpected"),
        (f'{{"rounds": [{ROUND[:-1]}, {ROUND[1:]}]}}', 'Duplicate key "beat_s"'),
        (f'{{"rounds": [{ROUND.replace("rock", "rok")}]}}', 'throws 1 should be .*, not "rok"'),
        ("", "not valid JSON"),
        ("[" * 5000, "too deeply nested"),
    ],
    ids=lambda text: text[:30],
)
def test_nothing_is_guessed(tmp_path, text, message):
    with pytest.raises((AppError, FileError), match=message):
        truth_in(text, tmp_path)
