"""Reads files that people type, however their editor saved them."""

import codecs
import re
import tomllib
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

from pydantic import ValidationError

from game.errors import FileError

MAX_TYPED_BYTES = 2_000_000
_MARKED_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark begins it
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNSEEN = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u00ad\x1a"))
_STRAIGHTENED = str.maketrans("\u201c\u201d\u201e\u2018\u2019", '"""\'\'')


def read_text(path: Path) -> str:
    """The text of a typed file."""
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path))
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}.") from error


def read_stream(stream: BinaryIO, name: str) -> str:
    """The text in `stream`, with plain line ends and plain spaces."""
    raw = stream.read(MAX_TYPED_BYTES + 1)
    if len(raw) > MAX_TYPED_BYTES:
        raise FileError(f"{name} is too large: the limit is {MAX_TYPED_BYTES // 10**6} MB.")
    try:
        text = _decoded(raw)
    except UnicodeDecodeError as error:
        raise FileError(f"{name} is not a text file. Save it as UTF-8 text.") from error
    text = re.sub(r"\r\r?\n|\r", "\n", text).translate(_UNSEEN)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise FileError(f"{name} is not a text file: line {line} holds a zero byte.")
    return unicodedata.normalize("NFC", _unfenced(re.sub(r"[^\S\n\t ]", " ", text)))


def _unfenced(text: str) -> str:
    """Text pasted from a chat may bring its code fence. The lines keep their numbers."""
    opening, closed = re.match(r"(\s*)```\w*(?= *\n)", text), text.rstrip()
    if opening and closed.endswith("\n```"):
        return opening[1] + closed[opening.end() : -3]
    return text


def _decoded(raw: bytes) -> str:
    for mark, encoding in _MARKED_ENCODINGS:
        if raw.startswith(mark):
            return raw.decode(encoding)
    # In UTF-16 without a mark, Latin letters leave every other byte empty.
    for high_bytes, encoding in ((raw[1::2], "utf-16-le"), (raw[::2], "utf-16-be")):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return raw.decode(encoding)
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode("cp1252")


def read_toml(path: Path, newest_version: int) -> dict[str, Any]:
    """A TOML file's table with keys in lower case, less its `version`, which may be left out."""
    text = read_text(path)
    try:
        table = _lowered(_parsed(text), path)
    except tomllib.TOMLDecodeError as error:
        raise FileError(f"{path} is not valid TOML: {error}.") from error
    except (RecursionError, ValueError) as error:
        raise FileError(f"{path} holds a value that is too long or too deeply nested.") from error
    version = table.pop("version", 1)
    if type(version) is not int or version < 1:
        raise FileError(f"{path}: version should be a whole number, such as {newest_version}.")
    if version > newest_version:
        raise FileError(f"{path} is for a newer rpsinc (format {version}). Please upgrade.")
    return dict(table)


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        # Word processors curl quotes. Inside a valid string they are left as typed.
        return tomllib.loads(text.translate(_STRAIGHTENED))


def _lowered(value: Any, path: Path) -> Any:
    if isinstance(value, list):
        return [_lowered(item, path) for item in value]
    if not isinstance(value, dict):
        return value
    table = {}
    for typed, item in value.items():
        key = re.sub(r"[- ]", "_", typed.strip().lower())
        if key in table:
            raise FileError(f"{path}: {key} is given twice.")
        table[key] = _lowered(item, path)
    return table


def first_fault(error: ValidationError) -> tuple[tuple[int | str, ...], str]:
    """Where a file's main mistake is, and what it is in plain words."""
    # A misspelt key also leaves a key missing; the misspelling is the cause.
    fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    plain: Mapping[str, str] = {
        "extra_forbidden": "is not a known key",
        "missing": "is missing",
        "tuple_type": "should be a list in square brackets",
        "model_type": "should be a table",
    }
    message = re.sub(r"^(Value error,|Input|String|Tuple) ", "", fault["msg"])
    message = message.replace("valid integer", "whole number").split(" after validation")[0]
    return fault["loc"], plain.get(fault["type"], message)
