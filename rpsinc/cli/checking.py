"""The commands that check things: this machine, and clips against their truth."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

import click

from game.throws import Throw
from rpsinc import reports
from rpsinc.cli import options
from rpsinc.cli.terminal import complain, progress, warn
from rpsinc.errors import PLAIN_ERRORS, AppError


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


@dataclass
class ClipCheck:
    """How one clip's throws compare with its truth file."""

    file: str
    right: int = 0
    unread: int = 0
    wrong: int = 0
    faults: list[str] = field(default_factory=list)

    def compare(
        self, beat_s: float, true: Sequence[Throw | None], read: Sequence[Throw | None]
    ) -> None:
        """Count one round."""
        for expected, found in zip(true, read, strict=True):
            self.right += found is expected
            self.unread += found is None and expected is not None
            self.wrong += found is not None and found is not expected
        if list(true) != list(read):
            self.faults.append(
                f"at {beat_s:g} s read {reports.throws_text(read)}, not {reports.throws_text(true)}"
            )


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


def _check_clip(video: Path, name: str) -> ClipCheck:
    from rpsinc.play.replay import Footage, judge_beats, reported
    from rpsinc.play.setup import ReadingSetup
    from rpsinc.storage.recordings import read_truth

    check, weights = ClipCheck(name), options.hand_weights()
    try:
        footage, truth = Footage.open(video), read_truth(video)
        rounds = truth.rounds if truth else ()
        hands = len(rounds[0].throws) if rounds else 1
        own = (
            each
            for each in (footage.recording.setups if footage.recording else ())
            if len(each.profiles) == hands
        )
        setup = next(own, ReadingSetup(profiles=(None,) * hands))
        with progress(footage.clip.duration_s, "s") as report:
            frames = reported(footage.clip.frames(), name, report)
            verdicts = judge_beats(frames, [each.beat_s for each in rounds], weights, setup)
    except PLAIN_ERRORS as error:  # one bad file must not hide the others' results
        check.faults.append(str(error))
        return check
    for true, verdict in zip(rounds, verdicts, strict=True):
        check.compare(true.beat_s, true.throws, verdict.throws)
    if footage.clip.warning:
        warn(footage.clip.warning)
    return check
