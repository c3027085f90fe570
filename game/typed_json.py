"""Reads JSON that a person has edited."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game.errors import FileError
from game.typed_files import STRAIGHT_QUOTES, read_text, with_plain_keys

_LONGEST_REPAIRED = 20_000  # repairing is slow
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_COMMENT = re.compile(rf"({_STRING})|(?://|#).*")
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[]}}])")


@dataclass(frozen=True)
class Slip:
    """A fault in the syntax. If it `is_harmless`, the meaning is beyond doubt."""

    cause: str
    is_harmless: bool


def read_json(path: Path) -> tuple[Any, Slip | None]:
    """The content, with its keys in lower case, and the first slip that had to be mended."""
    try:
        content, slip = _parsed(read_text(path))
        return with_plain_keys(content, path), slip
    except (RecursionError, ValueError) as error:
        raise FileError(f"{path} holds a value that is too long or too deeply nested.") from error


def _parsed(text: str) -> tuple[Any, Slip | None]:
    try:
        return json.loads(text), None
    except json.JSONDecodeError as error:
        cause = _cause(error)
    tidied = _LAST_COMMA.sub(r"\1", _COMMENT.sub(r"\1", text.translate(STRAIGHT_QUOTES)))
    try:
        return json.loads(tidied), Slip(cause, is_harmless=True)
    except json.JSONDecodeError as error:
        from json_repair import loads  # noqa: PLC0415

        guessed = loads(tidied) if len(tidied) <= _LONGEST_REPAIRED else None
        return guessed, Slip(_cause(error), is_harmless=False)


def _cause(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if not rest:
        return "it ends too soon" if before else "it is empty"
    if re.match(r",\s*[]}]", rest) or (before.endswith(",") and rest[0] in "]}"):
        return f"line {error.lineno} has a trailing comma before a closing bracket"
    if before and re.match(r'"\w+"\s*:', rest):
        return f"line {error.lineno} lacks a comma before {rest.split(':')[0][:30]}"
    return f"line {error.lineno} cannot be read from {rest.splitlines()[0][:20]!r} on"
