"""A game on one timeline, its corrections, and the list of replays."""

import os
import shutil
from contextlib import closing

import pytest

from game.stock.rules import CLASSIC, QUICK
from game.throws import Throw
from rpsinc.errors import AppError
from rpsinc.replay import assembly, corrections, cuts
from rpsinc.replay.catalogue import catalogue, recorded_history
from rpsinc.replay.cursor import ClipCursor
from rpsinc.replay.footage import Footage
from rpsinc.storage.recordings import (
    Truth,
    corrections_path,
    delete_video,
    read_truth,
    recording_path,
    videos_in,
    write_truth,
)
from rpsinc.storage.stores import Stores
from tests.support.commands import output
from tests.support.games import ANN, BO, DRAWN, WON, pairs, played, random_game, record
from tests.support.replays import filmed, released, shade


@pytest.fixture
def stores():
    return Stores(pytest.fail)


def opened(video):
    return assembly.of_footage(Footage.open(video))


def of(written):
    return assembly.of_game(played(written, QUICK), ("Ann", "Bo"))


def test_a_released_recording_has_its_void_its_correction_and_a_round_before_the_video(tmp_path):
    history = opened(released(tmp_path, "game"))
    assert [(e.video is not None, e.counts, e.is_corrected) for e in history.rounds] == [
        (False, True, False),
        (True, True, False),
        (True, False, False),
        (True, True, True),
    ]
    assert history.game == played("rs tp ps", QUICK)
    assert history.news(history.rounds[2]) == "Not counted. Zoë: thumbs-down twice running."


def test_a_game_in_parts_is_drawn_where_no_video_has_it(stores):
    game, folder = played("rs sr pp rr rr rr rr", QUICK), stores.replays.recordings
    record(stores, (ANN, BO), game)
    undone = played("rs sr ss", QUICK)  # its third round was taken back after the game resumed
    parts = filmed(folder / "a.mkv", undone), filmed(folder / "b.mkv", game, 5, 2, voids=[0])
    for video in parts:
        stores.replays.add_video("game 0", video)
    (listing,) = catalogue(stores)
    history = listing.history()
    stems = [each.video.stem if each.video else "-" for each in history.rounds]
    assert "".join(stems) == "aaa--bbb-"
    assert [each.step for each in history.rounds] == [1, 2, 2, 3, 4, 4, 5, 6, 7]
    assert history.game == game
    decided = [each.decided_s for each in history.as_played]
    assert decided == sorted(decided)
    assert listing.size == sum(video.stat().st_size for video in parts)


def test_time_that_was_cut_out_takes_no_room_and_every_seek_finds_its_frame(tmp_path):
    history = opened(filmed(tmp_path / "a.mkv", played("rs sr pp"), gap_s=600.4))
    assert history.length_s == pytest.approx(9, abs=0.05)
    assert [each.shoot_s for each in history.as_played] == pytest.approx([2, 5, 8])
    with closing(ClipCursor()) as cursor:
        for number in (250, 3, 91, 89, 90, 269, 0, 150, 151, 149, 160):
            frame = cursor.frame_at(history.shots[0].clip, number / 30 + 0.01)
            assert frame.time_s == pytest.approx(number / 30)
            true_s = number / 30 + 600.4 * (number >= 90)
            assert frame.picture.mean() == pytest.approx(shade(true_s), abs=2.9)


def test_the_score_follows_a_correction_and_the_first_reading_stays():
    history = of(WON).corrected(0, pairs("rp")[0])
    assert (history.game.state.scores, history.winner) == ((0, 2), 1)
    assert history.as_played[0].round.throws == pairs("rs")[0]
    assert history.corrected(0, None).game == played(WON, QUICK)


@pytest.mark.parametrize(
    ("written", "number", "thrown", "standing"),
    [
        (WON, 0, (Throw.ROCK, Throw.ROCK), "rr rr rr rr"),  # it ends sooner
        (WON, 4, (Throw.ROCK, None), "rs rr rr rr"),  # it never ends
        ("rs tp rr", 0, (Throw.THUMBS_DOWN, Throw.ROCK), "tr rr"),  # the next is now banned
    ],
)
def test_later_rounds_are_ruled_on_afresh(written, number, thrown, standing):
    assert of(written).corrected(number, thrown).game == played(standing, QUICK)


def test_a_void_round_counts_once_it_is_corrected(tmp_path):
    history = opened(filmed(tmp_path / "a.mkv", played("rs pp"), voids=[1]))
    assert history.corrected(1, pairs("rp")[0]).game == played("rs rp pp")


def test_a_correction_is_kept_beside_the_record_and_mends_the_truth(
    stores, rpsinc, weights, tmp_path
):
    video = released(tmp_path / "tape", "game")
    record_before = recording_path(video).read_bytes()
    assert rpsinc("replay", video, "--check").returncode  # it was miscorrected in play
    history = opened(video).corrected(3, pairs("pp")[0])
    corrections.save_correction(history, 3, stores.replays)
    corrections.save_truth(history, video)
    assert [each.throws for each in read_truth(video).rounds] == pairs("tp ts pp")
    assert rpsinc("replay", video, "--check").returncode == 0
    assert opened(video).game == played("rs tp pp", QUICK)
    again = output(rpsinc("replay", video, "--json"))
    assert (again["rounds"][-1]["differs"], again["state"]["scores"]) == (False, [2, 0])
    assert recording_path(video).read_bytes() == record_before


def test_a_game_with_no_video_keeps_its_corrections_and_its_result(stores):
    record(stores, (ANN, BO))
    history = catalogue(stores)[0].history().corrected(0, pairs("rp")[0])
    corrections.save_correction(history, 0, stores.replays)
    summary = catalogue(stores)[0].summary
    assert (summary.score, summary.note) == ("0 : 2", "corrected")
    assert stores.records.scores()[0].scores == (10, 0)


def test_deleting_takes_the_video_and_the_line_but_not_the_result(stores):
    record(stores, (ANN, BO))
    video = filmed(stores.replays.recordings / "a.mkv", played(WON, QUICK))
    stores.replays.add_video("game 0", video)
    catalogue(stores)[0].delete(keeps_game=True)
    assert list(video.parent.iterdir()) == []
    (listing,) = catalogue(stores)
    assert listing.history().videos == []
    listing.delete()
    assert (catalogue(stores), len(stores.records.scores())) == ([], 1)


def test_a_damaged_video_leaves_drawn_hands_and_a_warning(stores):
    record(stores, (ANN, BO))
    video = filmed(stores.replays.recordings / "a.mkv", played(WON, QUICK))
    stores.replays.add_video("game 0", video)
    video.write_bytes(b"spoilt")
    history = catalogue(stores)[0].history()
    assert history.game == played(WON, QUICK)
    assert "a.mkv is not a video" in history.warnings[0]


def test_an_export_beside_its_recording_has_files_of_its_own(stores):
    video = filmed(stores.replays.recordings / "a.mkv", played(WON, QUICK))
    corrections.save_truth(assembly.of_footage(Footage.open(video)), video)
    before = {path: path.read_bytes() for path in video.parent.iterdir()}
    shutil.copy(video, export := video.with_suffix(".mp4"))
    assert (Footage.open(export).recording, read_truth(export)) == (None, None)
    write_truth(export, Truth(rounds=()))
    next(each for each in catalogue(stores) if each.videos == [export]).delete()
    assert {path: path.read_bytes() for path in video.parent.iterdir()} == before


@pytest.mark.parametrize("doomed", ["a.mov", "a.mp4"])
def test_other_namesakes_share_a_truth_file_that_only_the_older_takes_along(tmp_path, doomed):
    for age, name in enumerate(("a.mp4", "a.mov")):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (9 - age, 9 - age))
    (truth := tmp_path / "a.truth.json").write_text('{"rounds": []}')
    assert all(read_truth(video) for video in videos_in(tmp_path))
    assert corrections_path(tmp_path / "a.mp4").name == "a.mp4.corrections.json"
    delete_video(tmp_path / doomed)
    assert truth.exists() == (doomed == "a.mp4")


@pytest.mark.parametrize("rules", [QUICK, CLASSIC])
@pytest.mark.parametrize("seed", range(5))
def test_highlights_hold_the_turning_points_and_the_whole_holds_every_round(rules, seed):
    history = assembly.of_game(random_game(rules, seed), ("Ann", "Bo"))
    shown = {cut.entry.number for cut in cuts.highlights(history)}
    assert shown >= {each.number for each in (*history.turning_points, history.rounds[-1])}
    whole = cuts.whole(history)
    assert [cut.entry for cut in whole] == history.rounds
    assert all(cut.start_s < cut.entry.decided_s < cut.end_s for cut in whole)


def test_a_recording_is_shown_with_its_games_tiebreak(stores):
    record(stores, (ANN, BO), DRAWN, winner=1)
    video = filmed(stores.replays.recordings / "a.mkv", played(DRAWN, QUICK))
    stores.replays.add_video("game 0", video)
    history = recorded_history(Footage.open(video), stores)
    assert history.ending == "A draw, 0 all. Bo wins the showdown."


def test_damaged_corrections_are_left_out_and_left_alone(stores, tmp_path):
    video = filmed(tmp_path / "a.mkv", played("rs"))
    corrections_path(video).write_text("{spoilt")
    history = opened(video)
    assert "a.corrections.json is damaged" in history.warnings[0]
    with pytest.raises(AppError, match="is damaged"):
        corrections.save_correction(history.corrected(0, pairs("rp")[0]), 0, stores.replays)


def test_a_cut_recording_is_known_as_it_opens_and_shows_no_stale_frame(tmp_path):
    video = filmed(tmp_path / "a.mkv", played(WON, QUICK))
    video.write_bytes(video.read_bytes()[: video.stat().st_size // 2])
    clip = opened(video).shots[0].clip
    with closing(ClipCursor()) as cursor:
        cursor.open(clip)
        assert "is cut short" in clip.warning
        assert [bool(cursor.frame_at(clip, at_s)) for at_s in (2, 9, 14, 3)] == [1, 0, 0, 1]
