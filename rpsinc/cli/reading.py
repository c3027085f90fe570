"""The commands that read a clip, pictures or a typed game."""

import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from game.rules import load_rules
from game.typed_files import read_stream, read_text
from game.typed_game import parse_game
from rpsinc import reports
from rpsinc.cli import options
from rpsinc.cli.terminal import complain, progress, warn
from vision.errors import VisionError

if TYPE_CHECKING:
    from rpsinc.play.replay import Replay, ReplayedRound
    from rpsinc.play.setup import ReadingSetup

_profile_option = click.option(
    "--profile",
    "profiles",
    multiple=True,
    metavar="NAME",
    help="Read with this profile; one for each hand, from the left.",
)


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, path_type=Path, readable=False))
@options.rules_option
@options.json_option
@options.common
def score(file: Path, rules: str | None, as_json: bool) -> None:
    """Score a typed game, one round a line. FILE may be - for standard input."""
    chosen = load_rules(rules or "classic")
    name = "standard input" if str(file) == "-" else str(file)
    text = read_stream(sys.stdin.buffer, name) if str(file) == "-" else read_text(file)
    typed = parse_game(text, chosen, name)
    if as_json:
        options.print_json(reports.state_json(typed.game.state))
    else:
        click.echo(reports.state_text(typed.game.state, typed.names))


@click.command()
@click.argument("images", nargs=-1, required=True, metavar="IMAGE...")
@_profile_option
@options.json_option
@options.common
def classify(images: tuple[str, ...], profiles: tuple[str, ...], as_json: bool) -> int:
    """Read one player's throw from each picture."""
    from vision.pictures import read_picture
    from vision.still import StillReader

    classifier = _setup(1, profiles).posts()[0].classifier
    status = 0
    with closing(StillReader(options.hand_weights(), classifier)) as reader:
        for image in images:
            try:
                reading = reader.read(read_picture(Path(image)))
            except VisionError as error:
                status = complain(str(error))
                continue
            throw, reason = reading.throw, reading.problem and reading.problem.reason
            if as_json:
                sign = None if reading.sign is None else reading.sign.label
                confidence = round(reading.confidence, 4)
                options.print_json(
                    {
                        "file": image,
                        "throw": throw,
                        "confidence": confidence,
                        "reason": reason,
                        "sign": sign,
                    }
                )
            else:
                said = (
                    f"{throw.spoken} ({reading.confidence:.0%})"
                    if throw
                    else f"no throw ({reason})"
                )
                click.echo(f"{image}: {said}")
    return status


@click.command()
@click.argument("clip", type=options.PATH)
@options.headless_option
@click.option(
    "--players", type=click.IntRange(1, 2), help="How many hands there are; by default 2."
)
@options.beats_option
@options.rules_option
@_profile_option
@click.option("--check", is_flag=True, help="Compare each clip in a folder with its truth file.")
@options.json_option
@options.common
def replay(
    clip: Path,
    headless: bool,
    players: int | None,
    beats: list[float] | None,
    rules: str | None,
    profiles: tuple[str, ...],
    check: bool,
    as_json: bool,
) -> int:
    """Read a recording, or any video. With no --beats, find the throws."""
    from rpsinc.cli.checking import check_clips
    from rpsinc.play import replay as replaying

    if check:
        return check_clips(clip, as_json=as_json)
    chosen = load_rules(rules) if rules else None
    setup = _setup(players or 2, profiles) if players or profiles else None
    footage = replaying.Footage.open(clip)
    has_window = not (headless or as_json)
    if has_window:
        from rpsinc.ui.window import start_display

        start_display()
    weights = options.hand_weights()
    with progress(footage.clip.duration_s, "s") as report:
        result = replaying.replay(footage, weights, report, beats=beats, setup=setup, rules=chosen)
    if footage.clip.warning:
        warn(footage.clip.warning)
    if has_window:
        from rpsinc.cli.launch import open_library, run_window
        from rpsinc.play.feed import Eyes
        from rpsinc.screens.viewer import Viewer

        run_window(
            open_library(),
            Eyes(),
            lambda app: app.push(Viewer(app, footage.clip, result)),
            with_menu=False,
        )
    else:
        print_replay(result, as_json=as_json)
    return 0


def print_replay(result: "Replay", *, as_json: bool) -> None:
    """The rounds and the board."""
    state = result.game.state if result.game else None
    if as_json:
        rounds = [_round_json(each) for each in result.rounds]
        options.print_json({"rounds": rounds, "state": state and reports.state_json(state)})
        return
    rows = [
        (f"{each.verdict.beat_s:.2f} s", reports.throws_text(each.throws), _remark(each))
        for each in result.rounds
    ]
    click.echo(reports.table([("Beat", "Throws", ""), *rows]) if rows else "No throws were found.")
    if state:
        click.echo(f"\n{reports.state_text(state, result.names)}")


def _round_json(each: "ReplayedRound") -> dict[str, Any]:
    content = {
        "beat_s": each.verdict.beat_s,
        "decided_s": round(each.verdict.decided_s, 4),
        "throws": list(each.throws),
        "void": each.void,
    }
    if each.taped:
        content |= {
            "recorded": list(each.taped.corrected or each.taped.throws),
            "differs": each.differs,
        }
    return content


def _remark(each: "ReplayedRound") -> str:
    remarks = [f"void: {each.void}"] if each.void else []
    if each.taped and each.differs:
        remarks.append(
            "differs from the record: "
            f"{reports.throws_text(each.taped.corrected or each.taped.throws)}"
        )
    elif each.taped and not (each.taped.step or each.taped.void):
        remarks.append("undone")
    return "; ".join(remarks)


def _setup(hands: int, names: tuple[str, ...]) -> "ReadingSetup":
    from rpsinc.play.setup import ReadingSetup
    from rpsinc.storage.library import Library

    if len(names) > hands:
        raise click.UsageError(f"There is room for {hands} --profile, not {len(names)}.")
    profiles = [Library(warn).profiles.require(name) for name in names]
    return ReadingSetup(profiles=(*profiles, *[None] * (hands - len(profiles))))
