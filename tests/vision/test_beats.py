"""Finding beats, from tables of readings."""

from dataclasses import replace

import pytest

from tests.support.hands import reading
from tests.vision.test_referee import pumping
from vision.referee.beats import Landing, LandingFinder, beats_from


def landings(hand, seconds=5):
    finder = LandingFinder()
    return list(filter(None, (finder.observe(hand(number / 30)) for number in range(30 * seconds))))


@pytest.mark.parametrize("label", ["rock", "paper"])
def test_pumping_and_then_a_held_shape_is_one_throw(label):
    (landing,) = landings(
        lambda t: replace(pumping(t, 2), motion=0.05) if t < 2 else reading(t, label)
    )
    assert landing.after_pumping
    assert landing.time_s == pytest.approx(2, abs=0.1)


def test_a_hand_going_back_to_rest_is_no_throw():
    def hand(t):
        moving = replace(reading(t, "rock", x=300 + 500 * (t - 2)), motion=0.05)
        return reading(t, "paper") if t < 2 else moving if t < 2.3 else reading(t, "rock", x=450)

    assert [each.time_s for each in landings(hand)] == [0]


def test_pumping_alone_is_no_throw():
    assert landings(lambda t: replace(pumping(t, 9, period_s=0.65), motion=0.05)) == []


def test_two_hands_landing_together_are_one_round():
    beats = beats_from([Landing(5.0, False), Landing(2.1, True), Landing(2.0, False)])
    assert [(beat.time_s, beat.after_pumping) for beat in beats] == [(2.0, True), (5.0, False)]
