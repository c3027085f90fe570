"""The tutorial's lessons: a board, a choice to make on it, and what comes of each answer."""

from collections.abc import Mapping
from dataclasses import dataclass

from game.stock.engine import State
from game.stock.rules import QUICK
from game.throws import Throw

ROCK, PAPER, SCISSORS, DOWN = Throw


@dataclass(frozen=True)
class Lesson:
    """One choice. With no `teacher` throw, the teacher loses to whatever shape is thrown."""

    title: str
    question: str
    board: State
    teacher: Throw | None
    best: Throw
    outcomes: Mapping[Throw, str]


LESSONS = (
    Lesson(
        "Which company to back?",
        "A win buys 2 chips of the shape you threw. The teacher will let you win. "
        "Look at the board below, and pick a shape.",
        State(QUICK, (1, 3, 2, 1)),
        None,
        PAPER,
        {
            ROCK: "Rock chips are worth only 1 each, so you got 2. Another company pays more.",
            PAPER: "Paper chips are worth 3 each, so you got 6. Back the dearest company!",
            SCISSORS: "Scissors chips are worth 2 each, so you got 4. One company pays more.",
            DOWN: "Thumbs-down never wins chips. Throw a shape to buy some.",
        },
    ),
    Lesson(
        "Win, or tie?",
        "A tie raises that company's price. You hold 6 rock chips, and the teacher will throw "
        "rock. Do you beat it, or match it?",
        State(QUICK, (2, 1, 1, 1), ((6, 0, 0), (0, 0, 2))),
        ROCK,
        ROCK,
        {
            ROCK: "All 6 of your rock chips went up, so you got 6. Tie when you hold the most!",
            PAPER: "You won, but only 2. With so many rock chips, there is a better throw.",
            SCISSORS: "Rock beat you, and the teacher got 4. Think about your 6 rock chips.",
            DOWN: "The teacher had no rock chip to lose. Think about your 6 rock chips.",
        },
    ),
    Lesson(
        "Win, or raid?",
        "Thumbs-down raids: they lose a chip of the shape they threw. The teacher holds dear "
        "scissors chips, and will throw scissors. What hurts most?",
        State(QUICK, (1, 1, 3, 1), ((2, 2, 0), (0, 0, 3))),
        SCISSORS,
        DOWN,
        {
            ROCK: "You won 2. But one scissors chip is worth 3: can you take one away?",
            PAPER: "Scissors cut your paper, and the teacher got 6. Try to take a chip away.",
            SCISSORS: "That raised the teacher's chips by 3, and you hold none. Do not tie here.",
            DOWN: "The teacher lost 3, and a win would have got you only 2. Raid dear chips!",
        },
    ),
    Lesson(
        "Dodge a raid",
        "Now the teacher will throw thumbs-down, and you hold chips of every company. "
        "How do you keep them all?",
        State(QUICK, (2, 2, 2, 1), ((2, 2, 2), (2, 2, 0))),
        DOWN,
        DOWN,
        {
            **dict.fromkeys(
                (ROCK, PAPER, SCISSORS), "The raid cost you a chip, worth 2. One throw is safe."
            ),
            DOWN: "Only the black marker moved. But you may not throw thumbs-down twice running.",
        },
    ),
    Lesson(
        "Ring the bell",
        "The game ends when any marker reaches the last space. You are ahead, and the teacher "
        "will throw paper. Can you finish it?",
        State(QUICK, (2, 4, 2, 2), ((4, 2, 1), (1, 2, 1))),
        PAPER,
        PAPER,
        {
            ROCK: "Paper wrapped your rock, and now you are behind. Which marker is near the end?",
            PAPER: "Paper reached the last space while you were ahead. You win the game!",
            SCISSORS: "You got 4, but the game goes on, and you could still lose. End it now!",
            DOWN: "The teacher lost 4, but the game goes on. Which marker is near the end?",
        },
    ),
)
