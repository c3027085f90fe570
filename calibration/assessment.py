"""Makes a profile from takes, and tests it on takes that it did not learn from."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations

from calibration.adaptation import KnownHand, PersonalReading
from calibration.errors import CalibrationError
from calibration.profile import Example, Profile
from calibration.takes import Take
from vision.detection.classified import ClassifiedHand
from vision.detection.signs import Shape, Sign

_SAME_SHAPE = 0.085  # about the distance between two takes of one shape
_PLAINLY = 0.95
_USUAL_LAG_S = 0.05  # the referee's times already allow for this much
_DELAY_RANGE_S = (-0.1, 0.6)
_LEAST_TIMED_TAKES = 3


@dataclass(frozen=True)
class Score:
    """How some takes were read. One read as another throw is wrong; any other miss is unread."""

    right: int
    unread: int
    wrong: int

    @classmethod
    def of(cls, pairs: Sequence[tuple[Sign, Sign | None]]) -> "Score":
        """The score of (meant, read) pairs."""
        right = sum(read is meant for meant, read in pairs)
        wrong = sum(read is not meant and _is_throw(read) for meant, read in pairs)
        return cls(right, len(pairs) - right - wrong, wrong)

    def sentence(self) -> str:
        """The score in words."""
        return f"{self.right} right, {self.unread} unread, {self.wrong} wrong"


@dataclass(frozen=True)
class Assessment:
    """A profile, with the evidence for and against it."""

    profile: Profile
    without: Score
    with_profile: Score
    warnings: tuple[str, ...]

    @property
    def is_worth_keeping(self) -> bool:
        """Whether it does no worse than having no profile."""
        before, after = self.without, self.with_profile
        return after.right >= before.right and after.wrong <= before.wrong


def assess(name: str, takes: Sequence[Take]) -> Assessment:
    """Learn from every take; test each with a profile made from the others."""
    if not takes:
        raise CalibrationError("No steady hand was seen, so there is nothing to learn from.")
    _refuse_twins(takes)
    _refuse_mix_ups(takes)
    plain = [(take.sign, _pooled(take).sure_sign) for take in takes]
    adapted = [
        (take.sign, _pooled(take, [other for other in takes if other is not take]).sure_sign)
        for take in takes
    ]
    confused = {(meant, read) for meant, read in adapted if read not in {meant, None, Sign.OTHER}}
    warnings = [
        f"Your {spoken(meant)} can look like {spoken(read)}. Make the two more different."
        for meant, read in sorted(confused)
        if read is not None
    ]
    examples = [Example.of(take.sign, seen) for take in takes for seen in take.looks]
    profile = Profile(name=name, delay_s=_delay_s(takes), examples=tuple(examples))
    return Assessment(profile, Score.of(plain), Score.of(adapted), tuple(warnings))


def spoken(sign: Sign) -> str:
    """A sign's name in a sentence."""
    return sign.label.replace("_", "-")


def _is_throw(sign: Sign | None) -> bool:
    return sign is not None and sign.throw is not None


def _learned(takes: Sequence[Take]) -> PersonalReading:
    return PersonalReading(
        [KnownHand(take.sign, seen.hand, seen.appearance) for take in takes for seen in take.looks]
    )


def _pooled(take: Take, learned_from: Sequence[Take] = ()) -> ClassifiedHand:
    return reduce(ClassifiedHand.pooled, map(_learned(learned_from), take.looks))


def _usual_reading(takes: Sequence[Take], sign: Sign) -> Sign:
    return Counter(_pooled(take).sign for take in takes if take.sign is sign).most_common(1)[0][0]


def _refuse_twins(takes: Sequence[Take]) -> None:
    learned = _learned(takes)
    for one, other in combinations(sorted({take.sign for take in takes}), 2):
        apart = statistics.median(
            learned.distances(seen.hand)[other if take.sign is one else one]
            for take in takes
            if take.sign in {one, other}
            for seen in take.looks
        )
        usual = _usual_reading(takes, one)
        # Open fingers are unmistakable, so the classifier's word is enough for them.
        is_plain = usual.shape in {Shape.FLAT, Shape.TWO_FINGERS}
        if usual is _usual_reading(takes, other) and (apart < _SAME_SHAPE or is_plain):
            raise CalibrationError(
                f"Your {spoken(one)} and your {spoken(other)} are the same shape, so no profile "
                "could tell them apart. Show each one clearly and try again."
            )


def _refuse_mix_ups(takes: Sequence[Take]) -> None:
    """A habit makes a sign unclear; only a mix-up makes it plainly another throw every time."""
    for sign in sorted({take.sign for take in takes}):
        usual = _usual_reading(takes, sign)
        chances = [_pooled(take).chances[usual] for take in takes if take.sign is sign]
        if usual is not sign and _is_throw(usual) and min(chances) > _PLAINLY:
            raise CalibrationError(
                f"Every {spoken(sign)} that you showed is plainly {spoken(usual)}. "
                "Check that the two are not mixed up, and try again."
            )


def _delay_s(takes: Sequence[Take]) -> float:
    lags = [take.lag_s for take in takes if take.lag_s is not None]
    if len(lags) < _LEAST_TIMED_TAKES:
        return 0.0
    least, most = _DELAY_RANGE_S
    return round(min(max(statistics.median(lags) - _USUAL_LAG_S, least), most), 3)
