"""Reads a game that somebody typed, one round a line."""

import re
from dataclasses import dataclass

from game.errors import BannedThrowError, FileError, GameOverError
from game.stock.engine import Game, Round, State, Throws, play_round
from game.stock.rules import Rules
from game.throws import Throw

DEFAULT_NAMES = ("Player 1", "Player 2")
_SPELLINGS = {
    Throw.ROCK: "r rock rocks",
    Throw.PAPER: "p paper papers",
    Throw.SCISSORS: "s scissors scissor",
    Throw.THUMBS_DOWN: "t thumb thumbs thumbsdown thumbdown",
}
_THROW_OF = {word: throw for throw, words in _SPELLINGS.items() for word in words.split()}
_COMMENT = re.compile(r"#.*|//.*")
_THUMBS_DOWN = re.compile(r"\bthumbs?[ _\u2010-\u2015-]+down\b", re.IGNORECASE)
_COLUMN_BREAK = r"[,;/|\t]"
_QUOTES = "\"'\u201c\u201d\u2018\u2019"
_SPREADSHEET_HINT = re.compile(r"sep=.?$", re.IGNORECASE)


@dataclass(frozen=True)
class TypedGame:
    """A typed game and its players."""

    names: tuple[str, str]
    game: Game


def throw_named(word: str) -> Throw | None:
    """The throw that a person means by `word`, if any."""
    return _THROW_OF.get(_THUMBS_DOWN.sub("thumb", word.strip()).casefold())


def parse_game(text: str, rules: Rules, source: str) -> TypedGame:
    """Play the rounds in `text`. `source` names it in messages."""
    lines = [
        (number, line, words)
        for number, typed in enumerate(text.split("\n"), 1)
        if not _SPREADSHEET_HINT.match(line := _COMMENT.sub("", typed).strip())
        and (words := _pieces(_THUMBS_DOWN.sub("thumb", line), _COLUMN_BREAK + r"|\s"))
    ]
    names = DEFAULT_NAMES
    if lines and not any(map(throw_named, lines[0][2])):
        names = _names(lines.pop(0)[1])
    rounds: list[Round] = []
    for number, _, words in lines:
        where = f"{source}, line {number}"
        try:
            state = rounds[-1].state if rounds else State(rules)
            rounds.append(play_round(state, _throws(words, where)))
        except BannedThrowError as error:
            raise FileError(
                f"{where}: {names[error.player]} throws thumbs-down twice running."
            ) from error
        except GameOverError as error:
            raise FileError(f"{where}: the game had ended, in round {len(rounds)}.") from error
    return TypedGame(names, Game(rules, tuple(rounds)))


def _pieces(line: str, between: str) -> list[str]:
    pieces = (piece.strip(" " + _QUOTES) for piece in re.split(between, line))
    return [piece for piece in pieces if piece]


def _names(line: str) -> tuple[str, str]:
    for between in (_COLUMN_BREAK, r"(?i)\s+(?:vs?\.?|and|&)\s+", r"\s{2,}", r"\s"):
        if len(names := _pieces(line, between)) == 2:
            return names[0], names[1]
    return DEFAULT_NAMES


def _throws(words: list[str], where: str) -> Throws:
    throws = []
    for word in words:
        if (throw := throw_named(word)) is None:
            raise FileError(
                f"{where}: {word[:30]!r} is not a throw. "
                "Use rock, paper, scissors or thumbs-down (r, p, s or t)."
            )
        throws.append(throw)
    if len(throws) != 2:
        raise FileError(f"{where}: a round has two throws, and this line has {len(throws)}.")
    return throws[0], throws[1]
