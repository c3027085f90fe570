"""What is heard, and when, from the samples that reach the mixer."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pygame
import pytest
from scipy.signal import correlate

from assets import music, voice
from assets.instruments import SAMPLE_RATE
from assets.music import Tension
from assets.voice.script import BOTH, CALL_NAMES, LINES, SCRIPT
from game.faults import Fault
from game.opponents.computer import Computer
from game.opponents.levels import Level
from game.stock.engine import Game
from game.stock.rules import CLASSIC
from rpsinc.config.settings import Pace
from rpsinc.play.countdown import TICK_S, Countdown
from rpsinc.ui.kit import speaker
from rpsinc.ui.kit.speaker import Track
from rpsinc.ui.screens.stock.final import FinalScreen
from rpsinc.ui.sound.commentary import stock_cue
from tests.support.games import TYPISTS, pairs, saved_game


class Tape:
    """Stands in for the mixer's channels, and keeps what each would have sounded."""

    def __init__(self, monkeypatch, clock):
        self.played, self.volumes, self.clock = {track: [] for track in Track}, {}, clock
        monkeypatch.setattr(pygame.mixer, "Channel", lambda track: Channel(self, track))

    def between(self, track, from_s, until_s):
        wave = np.zeros(round((until_s - from_s) * SAMPLE_RATE))
        for at_s, samples in self.played[track]:
            places = np.arange(len(wave)) + round((from_s - at_s) * SAMPLE_RATE)
            wave[places >= 0] = 0  # each sound cuts off the one before
            inside = (places >= 0) & (places < len(samples))
            wave[inside] = samples[places[inside]]
        return wave


class Channel:
    def __init__(self, tape, track):
        self._tape, self._track = tape, track

    def play(self, sound, loops=0):
        samples = np.tile(np.frombuffer(sound.get_raw(), np.int16) / 32767, 3 if loops else 1)
        self._tape.played[self._track].append((self._tape.clock() + speaker._LATENCY_S, samples))

    def stop(self):
        self._tape.played[self._track].append((self._tape.clock(), np.zeros(0)))

    def set_volume(self, volume):
        self._tape.volumes[self._track] = volume


@pytest.fixture
def taped(drive, draw, monkeypatch):
    def seated(*game):
        driver = drive()
        tape = Tape(monkeypatch, driver.app.speaker.clock)
        driver.start_game(saved_game(*game))
        return driver, tape

    return seated


def heard(driver, seconds, lines=None):
    lines = [] if lines is None else lines
    for _ in range(round(seconds / 0.05)):
        driver.step()
        if (line := driver.app.caller.caption(driver.now)) and lines[-1:] != [line]:
            lines.append(line)
    return lines


def test_every_line_is_recorded_and_starts_at_once(drive):
    read = drive().app.speaker.read
    assert {path.name for path in voice.FOLDER.glob("*.ogg")} == {
        voice.file_of(line).name for line in LINES
    }
    for line in LINES:
        samples = np.abs(read(voice.file_of(line)))
        assert -0.001 <= len(samples) / SAMPLE_RATE - voice.length_s(line) <= 0.05, line  # padding
        assert (samples > 0.02).argmax() < 0.02 * SAMPLE_RATE, line


def test_every_reason_for_a_void_has_its_line():
    for fault in Fault:
        assert all(("void", who, fault) in SCRIPT for who in (*CALL_NAMES, BOTH)), fault


@pytest.mark.parametrize("pace", list(Pace))
def test_shoot_starts_within_30_ms_of_the_beat(taped, pace):
    driver, tape = taped()
    driver.app.change(pace=pace)
    driver.ready()
    beats = []
    for throws in pairs("rs pr rr sp"):
        driver.show("rock", "rock")
        driver.until(lambda: driver.view.countdown)
        beats.append(driver.throw(*throws).verdict.beat_s)
    driver.wait(1)
    shoot = driver.app.speaker.read(voice.file_of("Shoot!"))
    onset = (np.abs(shoot) > 0.05 * np.abs(shoot).max()).argmax()
    for beat_s in beats:
        wave = tape.between(Track.COUNT, beat_s - 0.1, beat_s + 0.1 + len(shoot) / SAMPLE_RATE)
        match = correlate(wave, shoot, "valid") / (shoot @ shoot)
        assert match.max() == pytest.approx(1, abs=0.05)  # the whole word, cut off by nothing
        assert abs((match.argmax() + onset) / SAMPLE_RATE - 0.1) <= 0.03


def test_a_pause_stops_the_count(taped):
    driver, tape = taped()
    driver.ready()
    driver.until(lambda: driver.view.count > 1)
    beat_s = driver.view.countdown.beat_s
    assert tape.between(Track.COUNT, beat_s, beat_s + 0.2).any()
    driver.press("p")
    assert not tape.between(Track.COUNT, beat_s, beat_s + 0.2).any()


def named(line):
    return line.replace("Gold", "Ann").replace("Green", "Bo")


def test_a_game_can_be_followed_by_ear_and_all_that_is_said_is_shown(taped, draw):
    driver, tape = taped()
    said = heard(driver, 0.2)
    driver.ready()
    for signs in (None, ("rock", "scissors"), ("rock", None), *pairs("tr rr rr rr rr")):
        if signs:
            driver.throw(*signs)
        heard(driver, 0.1, said)
        assert named(said[-1]) in [text for text, _ in draw(driver.app).texts]
    driver.until_on(FinalScreen)
    for _ in range(14):
        heard(driver, 0.5, said)
        if line := driver.app.caller.caption(driver.now):
            assert named(line) in [text for text, _ in draw(driver.app).texts]
    cues = [
        *(("sides",), ("open",), ("win", "Gold", "rock"), ("void", "Green", "no_hand")),
        *(("empty raid",), ("rise", "rock"), ("rise", "rock"), ("last", "rock"), ("rise", "rock")),
        *(("close",), ("count",), ("suspense",), ("winner", "Gold")),
    ]
    assert [line in SCRIPT[cue] for line, cue in zip(said, cues, strict=True)] == [True] * len(cues)
    assert sum(len(samples) > 0 for _, samples in tape.played[Track.LINES]) >= len(said) - 1


@pytest.mark.parametrize("pace", [Pace.BRISK, Pace.STEADY])
def test_a_long_game_has_variety(drive, pace):
    caller, rng, game, said = drive().app.caller, np.random.default_rng(0), Game(CLASSIC), []
    players = [Computer(Level.NORMAL, CLASSIC, side) for side in (0, 1)]
    round_s = 6 * TICK_S[pace]
    for number in range(130):
        game = Game(CLASSIC) if game.state.finished else game
        game = game.play(tuple(player.choose(game, rng) for player in players))
        now, following = round_s * number + 0.3, Countdown(round_s * (number + 1), TICK_S[pace])
        caller.say(stock_cue(game), now, following)
        said.append(caller.caption(now))
    assert len(set(said)) >= 30
    assert max(Counter(said).values()) <= 13
    assert sum(a == b for a, b in pairwise(said)) <= 3


def test_each_of_the_three_has_its_own_volume(taped):
    driver, tape = taped()
    driver.click("Options", "Settings")
    driver.choose("Volume", 10)
    for label, tenths in (("Voice", 9), ("Music", 0), ("Effects", 4)):
        driver.choose(label, tenths)
    assert tape.volumes == {Track.COUNT: 0.9, Track.LINES: 0.9, Track.TICKS: 0.4, Track.MUSIC: 0}
    driver.press("m")
    assert set(tape.volumes.values()) == {0}


def test_the_music_tightens_towards_the_end(taped):
    driver, _ = taped(TYPISTS, "rs")
    tensions = [driver.screen.music.tension]
    for _ in range(3):
        driver.press("a", "h")
        driver.wait(1)
        tensions.append(driver.screen.music.tension)
    assert tensions == [Tension.CALM, Tension.CALM, Tension.BUSY, Tension.LAST]
    loops = [music.arrangement(tension, 0.48) for tension in Tension]
    attacks = [
        (np.diff(np.abs(each[: len(each) // 882 * 882]).reshape(-1, 882).max(1)) > 0.05).sum()
        for each in loops
    ]
    assert attacks == sorted(set(attacks))
    assert max(np.abs(each).max() for each in loops) < 1


def test_the_bass_falls_on_the_beat(taped):
    driver, tape = taped()
    driver.ready()
    for throws in pairs("rs pr"):
        beat_s = driver.throw(*throws).verdict.beat_s
        levels = np.abs(tape.between(Track.MUSIC, beat_s - 0.2, beat_s + 0.2))[: 20 * 882]
        rises = np.diff(levels.reshape(20, 882).max(axis=1))
        assert abs(0.02 * (rises.argmax() + 1) - 0.2) <= 0.045
