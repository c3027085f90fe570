"""Floors a little under the measured accuracy, on other people's photos and clips."""

import json
from contextlib import closing
from itertools import islice

import numpy as np
import pytest
from scipy.stats import binom

from rpsinc.config.reading import ReadingSetup
from rpsinc.replay.footage import judge_beats
from rpsinc.storage.recordings import read_truth
from tools.benchmark import play, webcam
from tools.benchmark.clips import counts
from tools.benchmark.photos import CONDITIONS, Accuracy
from vision.capture.clips import Clip
from vision.capture.pictures import read_picture
from vision.detection.signs import Sign
from vision.still import StillReader

# Of the whole set, by the benchmark's `photos`.
SPOILED_RIGHT = {"a quarter of the light, with noise": 0.949, "black and white": 0.92}
WEBCAM_RIGHT, WEBCAM_WRONG = 0.88, 0.007  # likewise, by `webcam`


def least_share(whole_set_share, count):
    """What a sample of `count` reaches 99 times in 100, if the whole set is as it was measured."""
    return binom.ppf(0.01, count, whole_set_share) / count


@pytest.mark.parametrize("condition", ["as taken", *SPOILED_RIGHT])
def test_photos(shared, weights, condition, request):
    paths = sorted(shared.glob("hands/eval/*/*/*.jpg"))[::8]
    with closing(StillReader(weights)) as reader:
        signs = [reader.read(CONDITIONS[condition](read_picture(path))).sign for path in paths]
    true = np.array([Sign[path.parent.name.upper()] for path in paths])
    found = Accuracy.of(true, np.array([Sign.OTHER if sign is None else sign for sign in signs]))
    throws = (true < Sign.THUMBS_UP).sum()
    measured = SPOILED_RIGHT.get(condition)
    assert found.right >= (least_share(measured, throws) if measured else 0.91)
    assert found.wrong <= 0.013
    if condition == "black and white":  # only from here on, so that the checks above still count
        reason = "4 of these 42 other pictures read as a throw; see docs/benchmarks.md"
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    assert found.false <= 0.08


def test_people_at_their_own_webcams(shared):
    shots = webcam.read_shots(sorted(shared.glob("hands/webcam/*/*/*.jpg"))[::6])
    right, wrong = webcam.marks(shots)
    assert right >= least_share(WEBCAM_RIGHT, len(shots))
    assert wrong * len(shots) <= binom.ppf(0.99, len(shots), WEBCAM_WRONG)


def test_real_pumped_throws_count(shared, weights):
    right, wrong, _ = play.marked(sorted(shared.glob("play/throw-*.mp4")), weights, strict=True)
    assert (right >= 19, wrong) == (True, 0)


@pytest.mark.parametrize("condition", ["flicker", "bystander"])
def test_real_throws_count_in_ordinary_rooms(shared, weights, condition):
    clips = sorted(shared.glob(f"conditions/{condition}/*.mp4"))
    right, wrong, thrown = play.marked(clips, weights, strict=True)
    assert (right >= 0.8 * thrown, wrong) == (True, 0)


def test_a_hand_raised_before_a_dark_shirt_and_a_light_wall_has_arrived(shared, weights):
    clip, setup = (
        Clip(shared / "play/throw-raised.mp4"),
        ReadingSetup(profiles=(None,), strict=True),
    )
    (hand,) = judge_beats(clip.frames(), [2.2], weights, setup)[0].hands
    assert hand.throw == "paper"
    assert hand.classified.hand.palm_size > 60  # the clip also shows a small icon of a hand


def test_people_who_talk_are_not_scored(shared, weights, request):
    clips = sorted(shared.glob("play/talking-*.mp4"))[::3]  # the benchmark judges all nine
    _, scored, beats = play.marked(clips, weights, strict=True)
    assert (scored <= 2, beats) == (True, 15)  # so that it gets no worse
    reason = "two talkers move an open hand on the beat, and hold it; see docs/benchmarks.md"
    request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    assert scored <= 1


@pytest.mark.parametrize(
    ("clip", "rounds"),
    [("play/throw-two-sky.mp4", 3), ("play/talking-f967.mp4", 0)],
)
def test_rounds_are_found_with_no_beats(shared, weights, clip, rounds):
    assert len(play.rounds_found(shared / clip, weights, 2)) == rounds


@pytest.mark.parametrize(("clip", "is_slow"), [("five-fps", True), ("screen-capture", False)])
def test_a_video_with_few_frames_loses_no_round(shared, rpsinc, clip, is_slow, request):
    done = rpsinc("replay", shared / "inputs" / f"{clip}.mp4", "--json")
    thrown = [each["throws"] for each in json.loads(done.stdout)["rounds"]]
    assert ("too slow" in done.stderr) == is_slow
    assert len(thrown) == 4
    assert sum(map(all, thrown)) >= 3
    if is_slow:
        reason = "one of the four rounds is void; see docs/benchmarks.md"
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    assert thrown == [
        ["paper", "rock"],
        ["paper", "thumbs_down"],
        ["thumbs_down", "scissors"],
        ["scissors", "rock"],
    ]


def test_the_montage_at_ten_frames_a_second(shared, weights):
    clip = Clip(shared / "clips" / "montage.mp4")
    rounds = read_truth(clip.path).rounds
    frames = islice(clip.frames(), 0, None, 3)
    verdicts = judge_beats(frames, [each.beat_s for each in rounds], weights, ReadingSetup())
    right, wrong, _ = counts([each.throws for each in rounds], verdicts)
    assert right >= 72
    assert wrong == 0


def test_the_other_clips_match_their_truth_files(shared, weights, rpsinc, tmp_path):
    for path in (shared / "clips").iterdir():
        if not path.name.startswith("montage"):
            (tmp_path / path.name).symlink_to(path)
    done = rpsinc("replay", tmp_path, "--check", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert sum(clip["right"] for clip in json.loads(done.stdout)["clips"]) == 30
