"""Versioned JSON files, written whole or not at all."""

import json
import os
import tempfile
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from game.errors import GameError
from rpsinc.errors import AppError

MAX_STORED_BYTES = 50_000_000

Document = TypeVar("Document", bound=BaseModel)
"""A model with a `version` field, whose default is the newest version."""


class DamagedError(AppError):
    """A stored file is not what was written."""


class NewerVersionError(AppError):
    """A stored file comes from a later release."""


def read_document(path: Path, model: type[Document]) -> Document:
    """The document in `path`. Raises `OSError` if the file cannot be read at all."""
    with path.open("rb") as file:
        raw = file.read(MAX_STORED_BYTES)
    try:
        content = json.loads(raw)
        if content["version"] > model.model_fields["version"].default:
            raise NewerVersionError(
                f"{path} was written by a newer rpsinc (format {content['version']}). "
                "Upgrade to open it."
            )
        return model.model_validate(content)
    except (ValueError, ValidationError, KeyError, TypeError, RecursionError, GameError) as error:
        raise DamagedError(f"{path} is damaged.") from error


def write_document(path: Path, document: BaseModel) -> None:
    """Replace `path` with `document`, in the newest version whichever it was read from."""
    newest = {"version": type(document).model_fields["version"].default}
    write_atomically(path, document.model_copy(update=newest).model_dump_json() + "\n")


def write_atomically(path: Path, text: str) -> None:
    """A crash or a full disk at any moment leaves the old file or the new one, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(".tmp", ".", path.parent)
    staged = Path(name)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        staged.replace(path)
    finally:
        staged.unlink(missing_ok=True)


def unused(path: Path) -> Path:
    """`path`, or if that is taken, the same with a number."""
    candidate, number = path, 1
    while candidate.exists():
        number += 1
        candidate = path.with_name(f"{path.stem}-{number}{path.suffix}")
    return candidate
