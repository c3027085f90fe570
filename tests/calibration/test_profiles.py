from dataclasses import replace

import numpy as np
import pytest

from assets.hand import skeleton
from assets.hand.skeleton import POSES, Stance, mix
from calibration.assessment import Assessment, Score, assess
from calibration.checks import check_hand, check_light, check_rate
from calibration.coach import STEPS, Coach
from calibration.errors import CalibrationError
from calibration.takes import Take
from rpsinc.config.reading import ReadingSetup
from tests.support.hands import chances, hand, posed_hand, pumping, reading
from vision.detection.classified import ClassifiedHand
from vision.detection.signs import Sign

LOOSE_THUMB = replace(POSES["rock"], thumb=mix(skeleton.THUMB_ON_TOP, skeleton.THUMB_RAISED, 0.5))


def takes(label, pose=None, read_as=None, confidence=0.99):
    hands = (posed_hand(pose or POSES[label], stance=Stance(heading)) for heading in (0, 10, 20))
    return [
        Take(Sign[label.upper()], (ClassifiedHand(each, chances(read_as or label, confidence)),))
        for each in hands
    ]


def test_a_profile_learns_a_habit_and_leaves_other_signs_alone():
    found = assess("Ann", takes("rock", LOOSE_THUMB, "thumbs_up", 0.6) + takes("paper"))
    assert (found.without, found.with_profile) == (Score(3, 3, 0), Score(6, 0, 0))
    assert found.is_worth_keeping
    adapt = found.profile.adaptation()
    for label in ("scissors", "thumbs_down", "thumbs_up"):
        assert adapt(ClassifiedHand(hand(label), chances(label))).sure_sign.label == label


def test_a_take_is_never_tested_by_a_profile_that_learned_from_it():
    found = assess("Ann", takes("rock", LOOSE_THUMB, "other", 0.6)[:1])
    assert found.with_profile == Score(0, 1, 0)


def test_a_confusion_is_warned_of():
    slip = Take(Sign.ROCK, takes("thumbs_down")[0].looks)
    found = assess("Ann", [*takes("rock"), slip, *takes("thumbs_down")])
    assert any("rock can look like thumbs-down" in warning for warning in found.warnings)


@pytest.mark.parametrize("after", [Score(4, 2, 0), Score(5, 0, 1)])
def test_a_profile_that_does_worse_is_not_worth_keeping(after):
    assert not Assessment(None, Score(5, 1, 0), after, ()).is_worth_keeping


def test_the_same_shape_under_two_names_is_refused():
    with pytest.raises(CalibrationError, match="rock and your paper are the same shape"):
        assess("Ann", takes("rock") + takes("paper", POSES["rock"], "rock"))


def test_a_mislabelled_sign_is_refused():
    with pytest.raises(CalibrationError, match=r"Every rock .* is plainly paper"):
        assess("Ann", takes("rock", POSES["paper"], "paper"))


def test_the_coach_takes_under_a_minute_and_measures_the_delay():
    coach, time_s = Coach(), 0.0
    while step := coach.step:
        time_s += 1 / 30
        lands_s = (coach.due_s or np.inf) + 0.3
        is_pumping = step.is_on_beat and time_s < lands_s < np.inf
        coach.observe(pumping(time_s, lands_s) if is_pumping else reading(time_s, step.sign.label))
    assert time_s < 55
    assert len(coach.takes) == len(STEPS)
    profile = assess("Ann", coach.takes).profile
    (zone,) = ReadingSetup(profiles=(profile,)).zones()
    assert zone.standard.timing.delay_s == pytest.approx(0.22, abs=0.06)


def test_the_coach_waits_for_a_hand_and_a_sign_can_be_skipped():
    coach = Coach()
    for number in range(300):
        coach.observe(reading(number / 30, None))
    assert coach.done == 0
    coach.skip_sign()
    assert coach.step.sign is Sign.PAPER


@pytest.mark.parametrize(
    ("check", "advice"),
    [
        (lambda room: check_light(room // 4), "too dark"),
        (lambda room: check_light(room + 127), "too bright"),
        (lambda room: check_rate(10), "More light"),
        (lambda room: check_hand(room, None), "Hold up one hand"),
        (lambda room: check_hand(room, hand(palm=20)), "closer"),
        (lambda room: check_hand(room, hand(palm=300)), "Move back"),
        (lambda room: check_hand(room, hand("paper", x=900)), "cut off"),
    ],
)
def test_set_up_advice(check, advice):
    room = np.full((540, 960, 3), 128, np.uint8)
    assert check_light(room).is_fine
    assert check_hand(room, hand()).is_fine
    assert not check(room).is_fine
    assert advice in check(room).advice
