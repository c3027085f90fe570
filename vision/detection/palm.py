"""Many people throw onto their other palm, which is then the easier hand to find."""

from collections.abc import Iterator
from dataclasses import replace

from vision.capture.frames import Picture
from vision.detection.classified import ClassifiedHand
from vision.detection.classifier import Classifier
from vision.detection.hands import MIDDLE_KNUCKLE, Hand
from vision.detection.landmarker import Landmarker
from vision.detection.signs import Sign
from vision.detection.views import Tone, View, painted_out

# In palms.
_ABOVE, _ASIDE = (0.2, 3.0), 1.3
_WINDOW, _WINDOW_ABOVE = 4.5, 1.3


def may_support(classified: ClassifiedHand) -> bool:
    """Whether the hand is open, and level enough to be thrown onto."""
    right, down = classified.hand.points[MIDDLE_KNUCKLE, :2] - classified.hand.wrist
    return bool(classified.sign is Sign.PAPER and abs(down) < 1.5 * abs(right))


def supports(lower: ClassifiedHand, upper: Hand) -> bool:
    """Whether `lower` is a flat palm that `upper` has landed on, or is about to."""
    right, down = (lower.hand.centre - upper.centre) / max(upper.palm_size, lower.hand.palm_size)
    is_alike = upper.palm_size > 0.6 * lower.hand.palm_size
    is_above = abs(right) < _ASIDE and _ABOVE[0] < down < (_ABOVE[1] if may_support(lower) else 1.8)
    return bool(lower.sign is Sign.PAPER and is_alike and is_above)


def thrown_onto(
    picture: Picture, palm: ClassifiedHand, landmarker: Landmarker, classifier: Classifier
) -> ClassifiedHand | None:
    """Any hand above `palm`."""
    hand = palm.hand
    window = View.around(hand, _WINDOW * hand.palm_size / hand.extent)
    window, rest = window.shifted(0, -_WINDOW_ABOVE * hand.palm_size), painted_out(picture, [hand])

    def candidates() -> Iterator[ClassifiedHand]:
        for each in landmarker.look(rest, window):
            if supports(palm, each):
                yield classifier.read(picture, each)
        for tone in (Tone.PLAIN, Tone.NEGATIVE):
            if square := classifier.search(rest, [replace(window, tone=tone)]):
                yield classifier.read_square(picture, square)

    thrown = filter(_is_credible, candidates())
    return next((each for each in thrown if supports(palm, each.hand)), None)


def _is_credible(above: ClassifiedHand) -> bool:
    """A phantom here would spoil a good paper. But a fist is expected, and is often blurred."""
    is_sure = above.is_sure_alone and above.sign is not Sign.OTHER
    return is_sure or bool(above.chances[Sign.ROCK] > 0.5)
