"""Following a hand by its pixels must never hide that it has changed."""

from contextlib import closing

import pytest

from assets.hand.render import SKIN_TONES, Looks
from assets.hand.skeleton import POSES, Stance
from assets.hand.stage import Performer, Stage, plain_room
from vision.still import StillReader
from vision.tracking.template import UNCHANGED, TemplateTracker

ROOM = plain_room(640, 540)


def picture(label, y=300):
    hand = Performer((280, y), (), Stance(), Looks(66, SKIN_TONES[2]), resting_pose=POSES[label])
    return Stage(ROOM, [hand]).picture(0)


@pytest.fixture(scope="module")
def fist(weights):
    with closing(StillReader(weights)) as reader:
        return reader.read(picture("rock")).classified.hand


def test_a_hand_that_moves_is_followed_from_frame_to_frame(fist):
    template = TemplateTracker(picture("rock"), fist)
    for down in (15, 40, 65):
        found, match = template.follow(picture("rock", 300 + down))
        assert found.centre - fist.centre == pytest.approx((0, down), abs=2)
        assert match >= UNCHANGED


@pytest.mark.parametrize("later", [("paper", 300), ("scissors", 300), ("rock", 400)])
def test_a_hand_that_opens_or_leaps_needs_a_proper_look(fist, later):
    assert TemplateTracker(picture("rock"), fist).follow(picture(*later))[1] < UNCHANGED


def test_a_hand_that_has_gone_is_not_found(fist):
    assert TemplateTracker(picture("rock"), fist).follow(ROOM)[1] == 0
