"""Compares what is read in a clip with its truth file."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from game.throws import Throw
from models.hand_weights import HandWeights
from rpsinc.replay.footage import Footage, Progress
from rpsinc.reports import throws_text
from rpsinc.storage.recordings import read_truth


@dataclass
class ClipCheck:
    """How one clip's throws compare with its truth file."""

    file: str
    right: int = 0
    unread: int = 0
    wrong: int = 0
    faults: list[str] = field(default_factory=list)

    def compare(
        self, beat_s: float, true: Sequence[Throw | None], read: Sequence[Throw | None]
    ) -> None:
        """Count one round."""
        for expected, found in zip(true, read, strict=True):
            self.right += found is expected
            self.unread += found is None and expected is not None
            self.wrong += found is not None and found is not expected
        if list(true) != list(read):
            self.faults.append(f"at {beat_s:g} s read {throws_text(read)}, not {throws_text(true)}")


def compare_with_truth(
    footage: Footage, check: ClipCheck, weights: HandWeights, progress: Progress
) -> None:
    """Count every round of its truth file in `check`. Each is read as it was when recorded."""
    truth = read_truth(footage.clip.path)
    rounds = truth.rounds if truth else ()
    beats = ((each.beat_s, footage.setup_at(each.beat_s, len(each.throws))) for each in rounds)
    for true, verdict in zip(rounds, footage.judge(beats, weights, progress), strict=True):
        check.compare(true.beat_s, true.throws, verdict.throws)
