"""Options that several commands share."""

import json
import math
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from rpsinc.cli.terminal import progress, silence_libraries

if TYPE_CHECKING:
    from models.hand_weights import HandWeights

Command = TypeVar("Command", bound=Callable[..., Any])

PATH = click.Path(path_type=Path, readable=False)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
rules_option = click.option(
    "--rules", metavar="classic|quick|FILE", help="A preset or a TOML rules file."
)
record_option = click.option(
    "--record", type=PATH, metavar="DIR", help="Save the video in this folder."
)
source_option = click.option(
    "--source",
    metavar="CAMERA|CLIP|keyboard",
    help="A camera's name or number, a video, or the keys.",
)
headless_option = click.option("--headless", is_flag=True, help="Open no window; print the result.")


def _parse_beats(
    _context: click.Context, _option: click.Parameter, typed: str | None
) -> list[float] | None:
    if typed is None:
        return None
    try:
        beats = [float(word) for word in re.split(r"[,;\s]+", typed) if word]
    except ValueError:
        beats = []
    if not beats or not all(math.isfinite(beat) and beat >= 0 for beat in beats):
        raise click.BadParameter("give the times in seconds, such as 1.5,3.9,6.3.")
    if len(set(beats)) < len(beats):
        raise click.BadParameter("a time is given twice.")
    return sorted(beats)


beats_option = click.option(
    "--beats",
    callback=_parse_beats,
    metavar="T,T,…",
    help="When each “shoot” falls in the clip, in seconds.",
)


def common(command: Command) -> Command:
    """`--model` and `--verbose`, which may stand before or after a command's name."""

    def keep_model(context: click.Context, _option: click.Parameter, path: Path | None) -> None:
        if path:
            context.meta["model"] = path

    def set_noise(_context: click.Context, _option: click.Parameter, _verbose: bool) -> None:
        if "--verbose" not in sys.argv:
            silence_libraries()

    model_help = "A MediaPipe hand_landmarker.task to use. Also RPSINC_MODEL."
    model = click.option(
        "--model", type=PATH, callback=keep_model, expose_value=False, help=model_help
    )
    noise_help = "Show the libraries' logs, and tracebacks."
    verbose = click.option(
        "--verbose", is_flag=True, callback=set_noise, expose_value=False, help=noise_help
    )
    return model(verbose(command))


def named_model() -> Path | None:
    """The weights file that the user named, if any."""
    named = click.get_current_context().meta.get("model") or os.environ.get("RPSINC_MODEL")
    return Path(named) if named else None


def hand_weights() -> "HandWeights":
    """The hand weights, fetched with a progress display if this is the first time."""
    from models.hand_weights import load_weights

    with progress(None, "s") as report:
        doing = "Downloading the hand model (36 MB, once):"
        return load_weights(named_model(), lambda spent_s: report(doing, spent_s))


def print_json(content: object) -> None:
    """One line of JSON on standard output."""
    click.echo(json.dumps(content))
