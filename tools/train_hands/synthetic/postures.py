"""The many ways in which people make each shape."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from tools.train_hands.synthetic.mesh import Posture, Vectors
from vision.detection.signs import Shape

# The directions of the thumb's three bones.
_OUT = np.array(((0.85, 0.5, 0.2), (0.85, 0.5, 0.1), (0.95, 0.25, 0.0)))
_RAISED = np.array(((0.85, 0.45, 0.25), (0.95, 0.3, 0.1), (1.0, -0.05, 0.0)))
_ALONGSIDE = np.array(((0.5, 0.8, 0.25), (0.1, 1.0, 0.1), (0.1, 1.0, 0.0)))
_DROOPING = np.array(((0.4, 0.65, 0.65), (0.2, 0.75, 0.6), (0.3, 0.75, 0.55)))
_FOLDED = np.array(((0.2, 0.7, 0.7), (-0.6, 0.75, 0.15), (-0.95, 0.25, -0.1)))
_ACROSS = np.array(((0.3, 0.7, 0.65), (-0.3, 0.85, 0.45), (-0.95, 0.35, 0.0)))
_ON_TOP = np.array(((0.55, 0.75, 0.35), (0.0, 0.95, 0.25), (-0.35, 0.8, 0.35)))
_COCKED = np.array(((0.75, 0.6, 0.25), (0.45, 0.85, 0.25), (-0.65, 0.7, 0.2)))
_HOLDING = np.array(((0.05, 0.65, 0.75), (-0.6, 0.7, 0.4), (-0.85, 0.5, -0.1)))
_PINCHING = np.array(((0.4, 0.6, 0.7), (0.1, 0.75, 0.65), (-0.2, 0.9, 0.35)))

_CLENCHED = np.array((82.0, 100.0, 60.0))
_CLOSED_FAN = np.array((-3.0, 0.0, 3.5, 7.0))
_OPEN_FAN = np.array((14.0, 1.0, -11.0, -27.0))

# Which fingers are out, from the index, and what the thumb may do.
_NOT_THROWS = (
    ((1, 0, 0, 0), (_HOLDING, _ACROSS)),  # pointing
    ((1, 0, 0, 0), (_OUT, _ON_TOP)),
    ((1, 0, 0, 1), (_HOLDING, _OUT)),  # horns
    ((0, 0, 0, 1), (_RAISED, _OUT)),  # "call me"
    ((1, 1, 1, 0), (_HOLDING, _FOLDED)),  # three
    ((0.45, 1, 1, 1), (_PINCHING, _PINCHING)),  # "OK"
)


def random_posture(shape: Shape, rng: Generator) -> Posture:
    """Somebody's hand, making `shape`."""
    thumb, bends, spreads = _MAKERS[shape](rng)
    return Posture(
        thumb + rng.normal(0, 0.07, (3, 3)),
        bends + rng.normal(0, 3, (4, 3)),
        spreads + rng.normal(0, 1.3, 4),
        wrist=(rng.normal(-5, 18), rng.normal(-3, 12)),
        finger_length=rng.uniform(0.88, 1.08),
        breadth=rng.uniform(0.92, 1.12),
        plumpness=rng.uniform(-0.008, 0.024),
    )


def thumb_on_top(fist: Posture, rng: Generator) -> Posture:
    """The same fist, with its thumb lying on the first finger, or arched above it."""
    thumb = _between(_ON_TOP, _COCKED, rng.uniform(0, 0.85)) + rng.normal(0, 0.07, (3, 3))
    return replace(fist, thumb=thumb)


Digits = tuple[Vectors, Vectors, Vectors]


def _fist(rng: Generator) -> Digits:
    thumb = _between(_ACROSS, _ON_TOP, rng.uniform(-0.1, 1.1))
    return thumb, _curled(rng), _CLOSED_FAN / 2


def _thumb_out(rng: Generator) -> Digits:
    return _between(_RAISED, _OUT, rng.uniform(-0.1, 0.7)), _curled(rng), _CLOSED_FAN / 2


def _flat(rng: Generator) -> Digits:
    other = (_OUT, _OUT, _DROOPING, _DROOPING, _FOLDED)[rng.integers(5)]
    fan = rng.uniform() ** 2.5
    return (
        _between(_ALONGSIDE, other, rng.uniform()),
        _straight(rng),
        _between(_CLOSED_FAN, _OPEN_FAN, fan),
    )


def _two_fingers(rng: Generator) -> Digits:
    other = (_ACROSS, _ACROSS, _FOLDED, _DROOPING, _OUT)[rng.integers(5)]
    bends = np.vstack((_straight(rng)[:2], _curled(rng, loosest=0.62)[2:]))
    bends[1, 0] += rng.uniform(-5, 30) * rng.uniform()  # the blades open in depth, too
    gap = rng.uniform(0, 1.25) if rng.random() < 0.85 else 0.0
    spreads = _between(_CLOSED_FAN, np.array((17.0, -12.0, 2.0, 3.0)), gap)
    return _between(_HOLDING, other, rng.uniform()), bends, spreads


def _not_a_throw(rng: Generator) -> Digits:
    out, thumbs = _NOT_THROWS[rng.integers(len(_NOT_THROWS))]
    bends = _between(_curled(rng), _straight(rng) / 2, np.array(out)[:, None])
    spreads = _between(_CLOSED_FAN, _OPEN_FAN, rng.uniform(0.2, 1) * np.array(out))
    return _between(*thumbs, rng.uniform()), bends, spreads


def _straight(rng: Generator) -> Vectors:
    slack = rng.uniform() ** 2
    bends = (rng.uniform(-8, 10) + 35 * rng.uniform() ** 3, 22 * slack, 12 * slack)
    return np.full((4, 3), bends)


def _curled(rng: Generator, loosest: float = 0.85) -> Vectors:
    bends = np.tile(_CLENCHED, (4, 1)) * rng.uniform(loosest**0.5, 1.03)
    bends[:, 0] *= rng.uniform(loosest, 1.05)
    return np.asarray(bends)


def _between(one: Vectors, other: Vectors, share: float | Vectors) -> Vectors:
    return one + (other - one) * share


_MAKERS = {
    Shape.FIST: _fist,
    Shape.FLAT: _flat,
    Shape.TWO_FINGERS: _two_fingers,
    Shape.THUMB_OUT: _thumb_out,
    Shape.OTHER: _not_a_throw,
}
