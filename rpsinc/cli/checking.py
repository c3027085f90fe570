"""The commands that check things: this machine, and clips against their truth."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rpsinc import reports
from rpsinc.cli import options
from rpsinc.cli.terminal import complain, progress, warn
from rpsinc.errors import PLAIN_ERRORS, AppError

if TYPE_CHECKING:
    from rpsinc.replay.check import ClipCheck


@click.command()
@options.json_option
@options.common
def doctor(as_json: bool) -> int:
    """Check the cameras, weights, display, sound and storage."""
    from rpsinc.doctor import examine

    findings = examine(options.named_model())
    if as_json:
        options.print_json({"checks": [asdict(finding) for finding in findings]})
    else:
        click.echo(reports.table([(each.status, each.subject, each.detail) for each in findings]))
    faults = dict.fromkeys(each.subject.lower() for each in findings if each.status == "problem")
    return complain(f"Something needs attention: {', '.join(faults)}.") if faults else 0


def check_clips(path: Path, *, as_json: bool) -> int:
    """Compare the clip at `path`, or every clip under it, with its truth file."""
    from rpsinc.storage.recordings import truth_path, videos_in

    if not path.exists():
        raise AppError(f"There is no folder or clip {path}.")
    videos = videos_in(path, deep=True) if path.is_dir() else [path]
    checkable = [video for video in videos if truth_path(video).exists()]
    if not checkable:
        raise AppError(f"{path} has no clip with a NAME.truth.json file beside it.")
    for video in sorted(set(videos) - set(checkable)):
        warn(f"{video} has no truth file, so it was not checked.")
    checks = [
        _check_clip(video, str(video.relative_to(path)) if path.is_dir() else video.name)
        for video in checkable
    ]
    if as_json:
        options.print_json({"clips": [asdict(check) for check in checks]})
    else:
        rows = [
            (c.file, c.right, c.unread, c.wrong, "MISMATCH" if c.faults else "ok") for c in checks
        ]
        click.echo(reports.table([("Clip", "Right", "Unread", "Wrong", ""), *rows]))
        click.echo("".join(f"\n{c.file}: {fault}" for c in checks for fault in c.faults))
    failed = sum(bool(check.faults) for check in checks)
    return (
        complain(f"{failed} of {len(checks)} clips do not match their truth files.")
        if failed
        else 0
    )


def _check_clip(video: Path, name: str) -> "ClipCheck":
    from rpsinc.replay.check import ClipCheck, compare_with_truth
    from rpsinc.replay.footage import Footage

    check, weights = ClipCheck(name), options.hand_weights()
    try:
        footage = Footage.open(video)
        with progress(footage.clip.duration_s, "s") as report:
            compare_with_truth(footage, check, weights, lambda _, done_s: report(name, done_s))
    except PLAIN_ERRORS as error:  # one bad file must not hide the others' results
        check.faults.append(str(error))
        return check
    if footage.clip.warning:
        warn(footage.clip.warning)
    return check
