"""Reads files that people type, however their editor saved them."""

import math
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any, BinaryIO

from charset_normalizer import from_bytes

from game.errors import FileError

MAX_TYPED_BYTES = 2_000_000
MOST_VALUES = 20_000
_MOST_DOTS_ON_A_LINE = 300
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_UNSEEN = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u00ad\x1a"))
STRAIGHT_QUOTES = str.maketrans("\u201c\u201d\u201e\u2018\u2019", '"""\'\'')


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
    # The library ranks by how much a text is like prose. Ours are not, but are nearly all ASCII.
    matches = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=math.inf)
    # It can file one decoding under another that is quite different, so look at those too.
    texts = [str(each) for match in matches for each in (match, *match.submatch)]
    if not texts:
        raise FileError(f"{name} is not a text file. Save it as UTF-8 text.")
    text = min(texts, key=lambda text: len(re.findall(r"[^\t-~]", text)))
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


def read_toml(path: Path, newest_version: int) -> dict[str, Any]:
    """A TOML file's table with keys in lower case, less its `version`, which may be left out."""
    text = read_text(path)
    _check_size(text, path)
    try:
        table = with_plain_keys(_parsed(text), path)
    except tomllib.TOMLDecodeError as error:
        raise FileError(f"{path} is not valid TOML: {error}.") from error
    except (RecursionError, ValueError) as error:
        raise FileError(f"{path} holds a value that is too long or too deeply nested.") from error
    version = unquoted(table.pop("version", 1))
    if type(version) is not int or version < 1:
        raise FileError(f"{path}: version should be a whole number, such as {newest_version}.")
    if version > newest_version:
        raise FileError(f"{path} is for a newer rpsinc (format {version}). Please upgrade.")
    return dict(table)


def unquoted(typed: object) -> object:
    """A whole number, even if it was put in quotes. Anything else stays as it is."""
    is_number = isinstance(typed, str) and re.fullmatch(r"\s*\d{1,18}\s*", typed)
    return int(str(typed)) if is_number else typed


def _check_size(text: str, path: Path) -> None:
    """The parser's memory grows with each table, and with the square of a dotted key's length."""
    if len(re.findall(r"[.,=\[{]", re.sub(r"(?m)^[ \t]*#.*", "", text))) > MOST_VALUES:
        raise FileError(f"{path} is too large: the limit is {MOST_VALUES:,} keys and values.")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > _MOST_DOTS_ON_A_LINE < len(re.findall(r"\.+", line)):
            raise FileError(f"{path}, line {number}: it is too long or too deeply nested.")


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        # Word processors curl quotes. Inside a valid string they are left as typed.
        return tomllib.loads(text.translate(STRAIGHT_QUOTES))


def with_plain_keys(value: Any, path: Path) -> Any:
    """`value` with every key in lower case, and its words joined by underscores."""
    if isinstance(value, list):
        return [with_plain_keys(item, path) for item in value]
    if not isinstance(value, dict):
        return value
    table = {}
    for typed, item in value.items():
        key = re.sub(r"[- ]", "_", typed.strip().lower())
        if key in table:
            raise FileError(f"{path}: {key} is given twice.")
        table[key] = with_plain_keys(item, path)
    return table
