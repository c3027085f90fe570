"""Options that several commands share."""

import json
import math
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rpsinc.cli.terminal import divert_native_logs, progress, say, start_logging, warn

if TYPE_CHECKING:
    from calibration.profile import Profile
    from models.hand_weights import HandWeights

PATH = click.Path(path_type=Path, readable=False)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
rules_option = click.option(
    "--rules", metavar="quick|medium|classic|FILE", help="A preset or a TOML rules file."
)
record_option = click.option(
    "--record", type=PATH, metavar="DIR", help="Save the video in this folder."
)
source_option = click.option(
    "--source",
    metavar="CAMERA|CLIP|keyboard",
    help="A camera's name or number, a video, or the keys.",
)
profile_option = click.option(
    "--profile",
    "profiles",
    multiple=True,
    metavar="NAME",
    help="Read with this profile; one for each hand, from the left.",
)
headless_option = click.option("--headless", is_flag=True, help="Open no window; print the result.")


def _parse_beats(typed: str) -> list[float]:
    try:
        beats = [float(word) for word in re.split(r"[,;\s]+", typed) if word]
    except ValueError:
        beats = []
    if not beats or not all(math.isfinite(beat) and beat >= 0 for beat in beats):
        raise click.BadParameter("give the times in seconds, such as 1.5,3.9,6.3.")
    if len(set(beats)) < len(beats):
        raise click.BadParameter("a time is given twice.")
    return beats


beats_option = click.option(
    "--beats",
    type=_parse_beats,
    metavar="T,T,…",
    help="When each “shoot” falls in the clip, in seconds.",
)


@dataclass
class CommonOptions:
    """The options that may stand before or after a command's name."""

    model: Path | None = None
    verbose: bool = False


def common(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds `--model` and `--verbose`, and acts on them before the command runs."""

    @click.option(
        "--model", type=PATH, help="A MediaPipe hand_landmarker.task to use. Also RPSINC_MODEL."
    )
    @click.option("--verbose", is_flag=True, help="Show the libraries' logs, and tracebacks.")
    @wraps(command)
    def run(model: Path | None, verbose: bool, **given: Any) -> Any:
        context = click.get_current_context()
        chosen = context.ensure_object(CommonOptions)
        chosen.model, chosen.verbose = model or chosen.model, verbose or chosen.verbose
        if not (chosen.verbose or context.invoked_subcommand):
            divert_native_logs()
        start_logging()
        return command(**given)

    return run


def named_model() -> Path | None:
    """The hand model that the user named, if any."""
    named = click.get_current_context().obj.model or os.environ.get("RPSINC_MODEL")
    return Path(named) if named else None


def named_profiles(names: Sequence[str], hands: int) -> "list[Profile]":
    """The profiles that `--profile` names."""
    from rpsinc.data.opening import open_stores

    if len(names) > hands:
        raise click.UsageError(f"There is room for {hands} --profile, not {len(names)}.")
    return list(map(open_stores(warn).profiles.require, names)) if names else []


def hand_weights() -> "HandWeights":
    """The hand weights, fetched with a progress display if this is the first time."""
    from models.hand_weights import load_weights

    with progress(None, "s") as report:
        doing = "Downloading the hand model (36 MB, once):"
        return load_weights(named_model(), lambda spent_s: report(doing, spent_s))


def print_result(as_json: bool, content: object, text: str) -> None:
    """Print `content` as one line of JSON if that was asked for, or else `text`."""
    say(json.dumps(content) if as_json else text)
