"""All that the caller says. A cue names a moment, and has several ways to say it.

A name cannot be recorded in advance, so the players are called by their colours.
"""

import re
from collections.abc import Iterator, Sequence

COUNT_WORDS = ("Rock", "Paper", "Scissors", "Shoot!")
CALL_NAMES = ("Gold", "Green")
BOTH = "Both"
MARGINS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

Cue = tuple[str, ...]

_LONGEST = 16  # letters of a name in a caption
_SHAPES = ("rock", "paper", "scissors")
_VOIDS = {  # by the code of the fault
    "no_hand": "no hand",
    "no_picture": "no picture",
    "too_dark": "more light",
    "too_far": "come closer",
    "out_of_frame": "out of frame",
    "unclear": "that was not clear",
    "moving": "still moving",
    "late": "too late",
    "not_thrown": "move your hand",
    "no_such_throw": "that was not clear",
    "thumbs_up": "no thumbs up",
    "no_key": "press a key",
    "no_throw": "too late",
    "thumbs_down_twice": "no second raid",
    "thumbs_down_barred": "no thumbs down",
}
_MOMENTS = {
    "sides": ("Gold on the left, Green on the right",),
    "open": ("The market is open!", "Let the trading begin!"),
    "begin": ("Here we go!", "Get ready!"),
    "black": ("Black moves up", "Two thumbs down", "Time moves on"),
    "empty raid": ("Nothing to take", "No harm done", "Empty pockets", "The raid fails"),
    "level": ("All square!", "Dead even!", "Neck and neck!"),
    "near": ("Nearly closing time!", "The end is near!"),
    "last black": ("One more black to close!",),
    "close": ("The market is closed!", "That is the closing bell!"),
    "count": ("Time to count the shares",),
    "suspense": ("And the winner is",),
    "draw": ("It's a draw!",),
    "tie": ("It's a tie!", "The same!", "Once more!", "No winner"),
    "new set": ("A new set!",),
    "paused": ("The game is paused",),
    "review": ("Let's look at that again",),
    "stands": ("The round stands",),
    "undone": ("Throw that one again",),
    "corrected": ("The score is corrected",),
    # For somebody who cannot read: the menu's pictures, and each sign that is waited for.
    "resume": ("Go on with your game",),
    "tutorial": ("Learn to play",),
    "friend": ("Play a friend",),
    "computer": ("Play the computer",),
    "best of three": ("Best of three",),
    "winner stays on": ("Winner stays on",),
    "menu": ("Show an open hand for best of three",),
    "who": ("Thumbs up for one player, scissors for two",),
    "one player": ("One player",),
    "two players": ("Two players",),
    "thumbs up": ("Thumbs up to start",),
    "again": ("Thumbs up to play again",),
    "challenger": ("Who is next?", "Step up and give a thumbs up"),
    "record": ("The best of the night!",),
}


def with_names(line: str, names: Sequence[str]) -> str:
    """A line as it is written on the screen, with the players' names in place of their colours."""
    short = [name if len(name) <= _LONGEST else name.split()[0][:_LONGEST] for name in names]
    called = dict(zip(CALL_NAMES, short, strict=False))
    return re.sub("|".join(CALL_NAMES), lambda found: called.get(found[0], found[0]), line)


def _of_a_player(who: str) -> Iterator[tuple[Cue, tuple[str, ...]]]:
    for shape in _SHAPES:
        lines = (f"{shape.capitalize()} for {who}!", f"{who} takes {shape}", f"{who}, with {shape}")
        yield ("win", who, shape), (*lines, f"{who} scores!", f"That's {who}!", f"Nice one, {who}!")
    yield ("round", who), (f"{who} scores!", f"That's {who}!", f"Nice one, {who}!")
    yield ("streak", who), (f"{who} again!", f"{who} is on fire!", f"More for {who}!")
    yield ("raided", who), (f"A raid on {who}!", f"{who} drops one", f"Bad luck, {who}!")
    yield ("lead", who), (f"{who} in front!", f"{who} takes the lead!", f"{who} goes ahead!")
    yield ("far ahead", who), (f"{who} is way ahead!",)
    for margin in MARGINS:
        yield ("ahead", who, margin), (f"{who}, up by {margin}",)
    yield ("winner", who), (f"{who} wins!",)
    yield ("concedes", who), (f"{who} gives up the game",)
    yield ("banks", who), (f"A free round for {who}",)


def _cues() -> Iterator[tuple[Cue, tuple[str, ...]]]:
    yield from (((moment,), lines) for moment, lines in _MOMENTS.items())
    for shape in _SHAPES:
        name = shape.capitalize()
        yield ("rise", shape), (f"{name} going up!", f"Up goes {shape}!", f"{name} on the rise!")
        yield ("step", shape), (f"Both {shape}", f"A tie on {shape}")
        yield ("last", shape), (f"One more {shape} to close!",)
    for who in CALL_NAMES:
        yield from _of_a_player(who)
    for fault, said in _VOIDS.items():
        for who in CALL_NAMES:
            yield ("void", who, fault), (f"{who}, {said}",)
        yield ("void", BOTH, fault), (f"{said.capitalize()}, both of you",)


SCRIPT = dict(_cues())
LINES = tuple(dict.fromkeys((*COUNT_WORDS, *(line for lines in SCRIPT.values() for line in lines))))
