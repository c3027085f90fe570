"""What the caller makes of a round."""

from collections.abc import Sequence

from assets.music import Tension
from assets.sounds import Sound
from assets.voice.script import BOTH, CALL_NAMES, MARGINS, Cue
from game.showdown.duel import Duel, DuelRound
from game.stock.engine import Game, State
from game.stock.events import BlackMarkerAdvanced, ChipsLost, ChipsWon, CompanyAdvanced
from game.throws import Throw
from rpsinc.rounds import Round

_STREAK = 3
_SCORE_EVERY = 3  # rounds, when the leader has just won one


def tension_of(state: State) -> Tension:
    """How near the game is to its end."""
    if state.ties_to_go <= 1:
        return Tension.LAST
    if state.is_closing:
        return Tension.NEAR
    return Tension.BUSY if max(state.spaces) > state.rules.last_space / 2 else Tension.CALM


def duel_tension(duel: Duel) -> Tension:
    """How near a test is to its end."""
    return (Tension.BUSY, Tension.NEAR, Tension.LAST)[min(sum(duel.wins), 2)]


def duel_sound(played: DuelRound) -> Sound | None:
    """The noise of a win as it lands."""
    return None if played.taker is None else Sound.SOAR if played.power else Sound.CHIPS


def stock_sound(game: Game) -> Sound | None:
    """The noise of the last round's chips as they land."""
    event = game.rounds[-1].event
    if warning_cue(game):
        return Sound.WARNING
    if isinstance(event, CompanyAdvanced) and event.value > event.old_value:
        return Sound.SOAR
    return Sound.CHIPS if isinstance(event, ChipsWon) else None


def clash_sound(throws: Sequence[Throw | None]) -> Sound:
    """The noise that two throws make as they meet."""
    first, second = filter(None, throws)
    if Throw.THUMBS_DOWN in {first, second}:
        return Sound.DOOM if first is second else Sound.LOSS
    if first is second:
        return Sound.RISE
    sounds = {Throw.ROCK: Sound.THUD, Throw.PAPER: Sound.RUSTLE, Throw.SCISSORS: Sound.SNIP}
    return sounds[first if first.beats(second) else second]


def void_cue(result: Round) -> Cue:
    """Whose throw failed, and why. Of two different faults, only the first is called."""
    faults = [(side, fault) for side, fault in enumerate(result.faults) if fault]
    side, first = faults[0]
    is_shared = [each for _, each in faults] == [first, first]
    return "void", BOTH if is_shared else CALL_NAMES[side], first


def duel_cue(played: DuelRound) -> Cue:
    """The result of a round with no board."""
    if played.duel.winner is not None:
        return "winner", CALL_NAMES[played.duel.winner]
    if played.ended_set:
        return ("new set",)
    if played.taker is None:
        return ("tie",)
    return "round" if played.throws else "banks", CALL_NAMES[played.taker]


def stock_cue(game: Game) -> Cue:
    """The biggest news in the last round."""
    return warning_cue(game) or _lead_cue(game) or _result_cue(game)


def warning_cue(game: Game) -> Cue | None:
    """The warning, if the last round has brought the end near."""
    before, played = game.undo().state, game.rounds[-1]
    state, throw = played.state, played.throws[0]
    if state.finished or state.spaces == before.spaces:
        return None
    if state.spaces[list(Throw).index(throw)] == state.rules.last_space - 1:
        return ("last black",) if throw is Throw.THUMBS_DOWN else ("last", throw)
    return ("near",) if state.is_closing and not before.is_closing else None


def _lead_cue(game: Game) -> Cue | None:
    before, now = game.undo().state.lead(), game.state.lead()
    if game.state.finished or len(game.rounds) == 1 or before * now > 0 or before == now:
        return None
    return ("lead", CALL_NAMES[now < 0]) if now else ("level",)


def _result_cue(game: Game) -> Cue:
    match event := game.rounds[-1].event:
        case ChipsWon():
            return _win_cue(game, event)
        case ChipsLost(player, _, count):
            return ("raided", CALL_NAMES[player]) if count else ("empty raid",)
        case CompanyAdvanced(company, _, old_value, value):
            return "rise" if value > old_value else "step", company
        case BlackMarkerAdvanced():
            return ("black",)


def _win_cue(game: Game, win: ChipsWon) -> Cue:
    who, lead = CALL_NAMES[win.player], game.state.lead(win.player)
    latest = [played.event for played in game.rounds[-_STREAK:]]
    if sum(isinstance(each, ChipsWon) and each.player == win.player for each in latest) == _STREAK:
        return "streak", who
    if lead > 0 and len(game.rounds) % _SCORE_EVERY == 0:
        return ("ahead", who, MARGINS[lead - 1]) if lead <= len(MARGINS) else ("far ahead", who)
    return "win", who, win.company
