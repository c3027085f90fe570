"""Finding beats, from tables of readings."""

import pytest

from tests.support.hands import Follower, pumping, reading
from vision.referee.beats import Landing, LandingFinder, beats_from


def landings(hand, seconds=5):
    finder, follow = LandingFinder(), Follower()
    for number in range(30 * seconds):
        finder.observe(follow(hand(number / 30)))
    return finder.landings()


@pytest.mark.parametrize("label", ["rock", "paper"])
@pytest.mark.parametrize("slowed", [1, 4])
def test_pumping_and_then_a_held_shape_is_one_throw_at_any_speed(label, slowed):
    lands_s = 2 * slowed
    (landing,) = landings(
        lambda t: pumping(t, lands_s, 0.45 * slowed) if t < lands_s else reading(t, label),
        3 * slowed,
    )
    assert landing.after_pumping
    assert landing.time_s == pytest.approx(lands_s, abs=0.1 * slowed)


def test_a_hand_going_back_to_rest_is_no_throw():
    def hand(t):
        moving = reading(t, "rock", x=300 + 500 * (t - 2))
        return reading(t, "paper") if t < 2 else moving if t < 2.3 else reading(t, "rock", x=450)

    assert [each.time_s for each in landings(hand)] == [0]


def test_pumping_alone_is_no_throw():
    assert landings(lambda t: pumping(t, 9, period_s=0.65)) == []


def test_an_open_hand_in_a_talk_is_no_throw():
    def hand(t):
        if 3 < t < 5:
            return pumping(t, 5, palms=0.4, label="paper")
        return reading(t, "paper" if 5 <= t < 6 else None)

    assert landings(hand, 15) == []


@pytest.mark.parametrize(("label", "found"), [("scissors", 1), ("thumbs_down", 1), ("paper", 0)])
def test_a_shape_that_talk_does_not_make_needs_no_pumping(label, found):
    assert len(landings(lambda t: reading(t, label if 5 <= t < 6 else None), 15)) == found


def test_a_fist_that_keeps_stirring_is_no_throw():
    def hand(t):
        return pumping(t, 2) if t < 2 else pumping(t, 2, palms=0.25)

    assert landings(hand) == []


def test_two_hands_landing_together_are_one_round():
    beats = beats_from([Landing(5.0, False), Landing(2.1, True), Landing(2.0, False)])
    assert [(beat.time_s, beat.after_pumping) for beat in beats] == [(2.0, True), (5.0, False)]
