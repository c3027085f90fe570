"""A whole quick game between two drawn hands, as video."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from assets.hand.render import SKIN_TONES, Appearance
from assets.hand.skeleton import POSES, Stance
from assets.hand.stage import Move, Performer, Stage, plain_room
from game.stock.engine import PLAYERS, Game
from game.stock.rules import QUICK
from game.throws import Throw
from rpsinc.config.seats import Seat
from vision.capture.frames import Frame

DEMO_SEATS = (Seat(name="Ada"), Seat(name="Bao"))
DEMO_SEED = 2935  # a short game that opens with a win, and in which the lead changes hands
_SIZE = (960, 540)
_FIRST_BEAT_S, _ROUND_S, _PUMP_S = 2.4, 2.88, 0.48
_LOOKS = (
    Appearance(78, SKIN_TONES[1], (214, 150, 44), arm_length=4),
    Appearance(78, SKIN_TONES[3], (52, 150, 122), arm_length=4),
)


@dataclass(frozen=True)
class DrawnClip:
    """Drawn hands that throw `script`: a row for each round, a column for each hand."""

    script: Sequence[Sequence[Throw]]
    fps: float = 30.0

    @cached_property
    def beats(self) -> list[float]:
        """When each round is thrown."""
        return [round(_FIRST_BEAT_S + _ROUND_S * number, 2) for number in range(len(self.script))]

    @property
    def duration_s(self) -> float:
        """How long it lasts."""
        return self.beats[-1] + 1.2

    @cached_property
    def _stage(self) -> Stage:
        width, height = _SIZE
        performers = [
            Performer(
                home=(width * (0.24 + 0.52 * side), height * 0.58),
                moves=[
                    Move(beat_s + 0.04 * side, POSES[throw], _PUMP_S, hold_s=1.1)
                    for beat_s, throw in zip(self.beats, throws, strict=True)
                ],
                stance=Stance(heading_deg=8, roll_deg=10, from_right=side == 1),
                appearance=_LOOKS[side],
            )
            for side, throws in enumerate(zip(*self.script, strict=True))
        ]
        return Stage(plain_room(width, height), performers)

    def frames(self) -> Iterator[Frame]:
        """Every frame, drawn when it is asked for."""
        for number in range(int(self.duration_s * self.fps)):
            yield Frame(number / self.fps, self._stage.picture(number / self.fps))


def demo_clip(seed: int = DEMO_SEED) -> DrawnClip:
    """Random legal throws, until the game ends."""
    rng = np.random.default_rng(seed)
    game = Game(QUICK)
    while not game.state.finished:
        first, second = (game.state.legal_throws(player) for player in PLAYERS)
        game = game.play((first[rng.integers(len(first))], second[rng.integers(len(second))]))
    return DrawnClip([played.throws for played in game.rounds])
