"""A settings file that a person has edited."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rpsinc.config.seats import Seat
from rpsinc.config.settings import Settings
from rpsinc.config.typed_settings import read_settings
from rpsinc.storage.stores import Stores
from vision.referee.timing import Timing

GOOD = '"volume": 0.2, "timing": {"late_s": 0.8}'
A_PRESET = "should be one of quick, medium, classic"
EXPECTED = Settings(version=1, volume=0.2, timing=Timing(late_s=0.8))


def opened(home, text):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_bytes(text if isinstance(text, bytes) else text.encode())
    return Stores((warnings := []).append).settings, warnings


def with_timing(more):
    return '{"version": 1, "volume": 0.2, "timing": {"late_s": 0.8, ' + more + "}}"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (with_timing(""), "line 1 is not plain JSON"),
        (f"{{{GOOD}}}", "no version"),
        (f'{{"version": 1\n{GOOD}}}', "line 2 is not plain JSON"),
        (f'{{"version": 1, {GOOD}', "line 1 is not plain JSON"),
        (f'{{"version": 1, // mine\n{GOOD}}}', "line 1 is not plain JSON"),
        (f"{{'version': 1, {GOOD}}}", "line 1"),
        (f'{{"version": "one", {GOOD}}}', "version should be a whole number"),
        (f'{{"version": 1, "pace": "fast", {GOOD}}}', "pace should be 'brisk'"),
        (f'{{"version": 1, "muted": "perhaps", {GOOD}}}', 'should be true or false, not "perhaps"'),
        (f'{{"version": 1, "rules": "clasic", {GOOD}}}', f'rules {A_PRESET}, not "clasic"'),
        (f'{{"version": 1, "checked": ["camra"], {GOOD}}}', "or 'clip', not \"camra\""),
        (f'{{"version": 1, "camera": 2, {GOOD}}}', "camera should be text in quotes, not 2"),
        (f'{{"version": 1, "volume": 1,\n{GOOD}}}', "line 2 is not plain JSON"),
        (f"{{„version“: 1, {GOOD}}}", "line 1 is not plain JSON"),
        (f'{{"version": 1, "split": 7, {GOOD}}}', "split should be less than"),
        (f'{{"version": 1, "seats": [], {GOOD}}}', "seats"),
        (f'{{"version": 1, "lag": {{"landings_s": [1, "x"]}}, {GOOD}}}', "lag.landings_s"),
        (f'{{"version": 1, "mutd": true, {GOOD}}}', "mutd is not a setting. Did you mean muted?"),
        (f'{{"version": 6, "keys": {{"undo": "A"}}, {GOOD}}}', "keys should not use a for two"),
        (f'{{"version": 6, "keys": {{"undo": "lft"}}, {GOOD}}}', "keys.undo should be one char"),
        (with_timing('"patience_s": -5'), "timing.patience_s should be greater"),
        (with_timing('"patience_s": 350'), "timing.patience_s should be less"),
        (with_timing('"delay_s": NaN'), "timing.delay_s should be a number"),
        (with_timing('"rock_hold_s": 3'), "timing.rock_hold_s should be at most 1.15"),
        (with_timing('"delay": 1'), "timing.delay is not a setting"),
    ],
)
def test_one_mistake_is_named_and_costs_no_other_setting(home, text, named):
    store, warnings = opened(home, text)
    assert store.current.model_copy(update={"version": 1}) == EXPECTED
    assert [named in warning for warning in warnings] == [True], warnings
    store.change(muted=True)
    assert (home / "settings.before.json").read_bytes() == text.encode()
    again = Stores(pytest.fail).settings.current
    assert (again.muted, again.volume, again.timing) == (True, 0.2, EXPECTED.timing)


def test_a_bad_field_of_a_seat_costs_that_field(home):
    seats = [{"name": " Иван\0", "control": "feet"}, {"name": "", "control": "keys"}]
    store, warnings = opened(home, json.dumps({"version": 2, "seats": seats}))
    assert [(seat.name, seat.control) for seat in store.current.seats] == [
        ("Иван", "hand"),
        ("Player 2", "keys"),
    ]
    assert [each.split()[1] for each in warnings] == ["seats.1.control", "seats.2.name"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_as_notepad_saves_it(home, encoding):
    store, warnings = opened(home, f'{{"Version": 1,\r\n{GOOD}}}'.encode(encoding))
    assert (store.current, warnings) == (EXPECTED, [])


@given(st.text("a \\\"'“”‘’,:{}[]/#=", min_size=1, max_size=12))
def test_what_the_game_wrote_is_read_back_with_no_warning(tmp_path_factory, name):
    written = Settings(seats=(Seat(name=name), Seat(name=name[::-1])), rules="Medium")
    (path := tmp_path_factory.getbasetemp() / "own.json").write_bytes(
        written.model_dump_json().encode()
    )
    assert read_settings(path) == (written, [])


KEYS = st.sampled_from([*Settings.model_fields, "name", "late_s", "rock_hold_s", "landings_s"])
VALUES = st.recursive(
    st.none() | st.floats() | st.integers(-2, 2) | st.sampled_from(["", "keys"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
)


@given(st.dictionaries(KEYS.filter(lambda key: key != "version"), VALUES, max_size=4))
def test_whatever_the_rest_holds_a_good_setting_stays(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "settings.json"
    path.write_text(json.dumps(content | {"volume": 0.3}))
    assert read_settings(path)[0].volume == 0.3
