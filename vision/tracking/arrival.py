"""Since when a hand has been where it is, from its own pixels in earlier frames.

So the answer does not depend on when the networks found it, or on how slow the machine is.
"""

import math

from vision.detection.hands import Hand
from vision.tracking.history import STALL_S, History
from vision.tracking.template import Template

# A hand is the same, or else alike, while its likeness and its spread in palms are within these.
SAME, SAME_PALMS = 0.9, 0.12
ALIKE, _ALIKE_PALMS = 0.7, 0.3
_MOVE_S = 0.35  # a hand that takes longer to go that far is only drifting
_FINE_FOR_S, _COARSE_STEP_S = 0.4, 0.09  # further back, fewer frames are compared


def look_back(history: History, template: Template, hand: Hand) -> tuple[float, float]:
    """When the hand arrived, and when it became still. `template` is of the latest frame."""
    later, *earlier = reversed(history.frames)
    now, centre, still_s = later.time_s, hand.centre, -math.inf
    places = [(now, centre)]
    for frame in earlier:
        gap_s = later.time_s - frame.time_s
        if now - frame.time_s > _FINE_FOR_S and gap_s < _COARSE_STEP_S:
            continue
        centre, likeness = template.find(frame, centre)
        places = [each for each in places if each[0] <= max(frame.time_s + _MOVE_S, later.time_s)]
        spread = max((math.dist(centre, place) for _, place in places), default=0) / hand.palm_size
        has_moved = likeness >= ALIKE and spread > SAME_PALMS
        if has_moved and history.has_panned(frame, hand.centre - centre):
            spread, places = 0.0, []
        places.append((frame.time_s, centre))
        if likeness < SAME or spread > SAME_PALMS or gap_s > STALL_S:
            still_s = max(still_s, later.time_s)
        if likeness < ALIKE or spread > _ALIKE_PALMS:
            return later.time_s, still_s
        later = frame
    return -math.inf, max(still_s, later.time_s)
