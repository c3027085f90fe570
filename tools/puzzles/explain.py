"""Puts a puzzle's answer into words, with the figures that the search found."""

from collections.abc import Iterator, Sequence

from game.puzzles.book import Theme
from game.stock.engine import Game, State
from game.stock.events import BlackMarkerAdvanced, ChipsLost, ChipsWon, CompanyAdvanced
from game.throws import SHAPES, Throw

_MORALS = {
    Theme.BELL: "End the game when that wins it, and not before.",
    Theme.TIES: "A tie lifts every chip that you hold, and a win adds only two.",
    Theme.RAIDS: "One dear chip of theirs can be worth more than two cheap ones of yours.",
    Theme.BLACK: "Black ends the game with no change in price, if your thumbs-down is free.",
}


def beater(shape: Throw) -> Throw:
    """The shape that beats it."""
    return next(each for each in SHAPES if each.beats(shape))


def steps(win: Game) -> Iterator[str]:
    """A sentence on each round."""
    for before, played in zip(win.states, win.rounds, strict=False):
        gain = played.state.lead() - before.lead()
        match played.event:
            case ChipsWon(0, company, beaten):
                said = f"Beat {beaten} with {company}, and gain {gain}."
            case ChipsWon(_, company):
                said = f"Give up {-gain} to {company}."
            case ChipsLost(1, company, count):
                said = f"Raid {company}, which costs them {gain}." if count else "Wait with a raid."
            case ChipsLost(_, company, count):
                harm = f"costs only {-gain}" if count else "finds nothing"
                said = f"Throw {company}, where their raid {harm}."
            case CompanyAdvanced(company):
                own, theirs = (held[SHAPES.index(company)] for held in before.chips)
                why = (
                    f": you hold {own} of its chips, and they hold {theirs}"
                    if gain > 0
                    else ", to bring the end nearer"
                )
                said = f"Tie on {company}{why * (not played.state.finished or gain > 0)}."
            case BlackMarkerAdvanced():
                said = "Meet thumbs-down with thumbs-down, and black moves up."
        own, theirs = played.state.scores
        yield said + f" The bell rings at {own} to {theirs}." * played.state.finished


def moral(theme: Theme, win: Game, everything: Sequence[Game], place: int, mistake: Throw) -> str:
    """The theme's lesson, and the best that comes of throwing `mistake` in round `place`."""
    strayed = [
        game.state
        for game in everything
        if game.rounds[:place] == win.rounds[:place] and game.rounds[place].throws[0] is mistake
    ]
    if ended := [state for state in strayed if state.finished]:
        own, theirs = max(ended, key=State.lead).scores
        result = f"draws, {own} all" if own == theirs else f"loses, {own} to {theirs}"
        outcome = result if len(strayed) == 1 else f"at best {result}"
        if len(strayed) == 1 and place < len(win.rounds) - 1:
            outcome = f"ends the game too soon, and {result}"
    elif mistake is Throw.THUMBS_DOWN:
        outcome = "bars the one that you need next, so the game goes on"
    else:
        outcome = "does not end the game in time"
    when = f" in round {place + 1}" * (len(win.rounds) > 1)
    return f"{_MORALS[theme]} {mistake.spoken.capitalize()}{when} {outcome}."
