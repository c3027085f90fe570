"""The command that reads a video again."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from game.stock.rules import load_rules
from rpsinc import reports
from rpsinc.cli import options
from rpsinc.cli.terminal import complain, progress, warn
from rpsinc.errors import PLAIN_ERRORS

if TYPE_CHECKING:
    from rpsinc.replay.footage import Footage, Progress
    from rpsinc.replay.rounds import ReadFootage, Replay, ReplayedRound


@click.command()
@click.argument("clip", type=options.PATH)
@options.headless_option
@click.option(
    "--players", type=click.IntRange(1, 2), help="How many hands there are; by default 2."
)
@options.beats_option
@options.rules_option
@options.profile_option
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
    """Read a recording, any video, or a folder of them. With no --beats, find the throws."""
    from rpsinc.cli.checking import check_clips
    from rpsinc.replay import rounds
    from rpsinc.replay.footage import Footage, videos_at

    if check:
        return check_clips(clip, as_json=as_json)
    chosen = load_rules(rules) if rules else None
    named, videos = options.named_profiles(profiles, players or 2), videos_at(clip)
    only = Footage.open(videos[0]) if len(videos) == 1 else None
    if has_window := not (headless or as_json):
        from rpsinc.ui.kit.window import start_display

        start_display()
    weights = options.hand_weights()

    def read(footage: Footage, report: "Progress") -> "Replay":
        return rounds.replay(
            footage, weights, report, beats=beats, hands=players, profiles=named, rules=chosen
        )

    if has_window:
        _show(only, videos, read)
        return 0
    status = 0
    for video in videos:
        try:
            result = _read_here(only or Footage.open(video), read)
        except PLAIN_ERRORS as error:  # one bad file must not hide the others
            status = complain(str(error))
            continue
        print_replay(result, None if only else video.name, as_json=as_json)
    return status


def print_replay(result: "Replay", file: str | None = None, *, as_json: bool) -> None:
    """The rounds and the board, under the name of the `file` if it is one of several."""
    state = result.game.state if result.game else None
    if as_json:
        rounds = [_round_json(each) for each in result.rounds]
        content = {"rounds": rounds, "state": state and reports.state_json(state)}
        options.print_json({"file": file, **content} if file else content)
        return
    rows = [
        (f"{each.verdict.beat_s:.2f} s", reports.throws_text(each.throws), _remark(each))
        for each in result.rounds
    ]
    parts = (
        file,
        reports.table([("Beat", "Throws", ""), *rows]) if rows else "No throws were found.",
        reports.state_text(state, result.names) if state else None,
    )
    click.echo("\n\n".join(filter(None, parts)) + "\n" * bool(file))


def _read_here(footage: "Footage", read: "ReadFootage") -> "Replay":
    with progress(footage.clip.duration_s, "s") as report:
        result = read(footage, report)
    if footage.clip.warning:
        warn(footage.clip.warning)
    return result


def _show(only: "Footage | None", videos: Sequence[Path], read: "ReadFootage") -> None:
    from rpsinc.cli.launch import open_lobby, run_window
    from rpsinc.ui.screens.replay.videos import VideoList
    from rpsinc.ui.screens.replay.viewer import Viewer

    if only:
        first = partial(Viewer, clip=only.clip, replay=_read_here(only, read))
        run_window(open_lobby(), lambda app: app.push(first(app)), with_menu=False)
    else:
        run_window(
            open_lobby(), lambda app: app.push(VideoList(app, videos, read)), with_menu=False
        )


def _round_json(each: "ReplayedRound") -> dict[str, Any]:
    content = {
        "beat_s": each.verdict.beat_s,
        "decided_s": round(each.verdict.decided_s, 4),
        "throws": list(each.throws),
        "void": each.void,
    }
    if each.recorded:
        content |= {
            "recorded": list(each.recorded.true_throws),
            "differs": each.differs,
        }
    return content


def _remark(each: "ReplayedRound") -> str:
    remarks = [f"void: {each.void}"] if each.void else []
    if each.recorded and each.differs:
        remarks.append(f"differs from the record: {reports.throws_text(each.recorded.true_throws)}")
    elif each.recorded and not (each.recorded.step or each.recorded.void):
        remarks.append("undone")
    return "; ".join(remarks)
