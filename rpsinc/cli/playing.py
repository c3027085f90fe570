"""The commands that open a game."""

import tempfile
from pathlib import Path

import click

from game.opponents.levels import Level
from game.rules import QUICK, load_rules
from rpsinc.cli import options
from rpsinc.cli.terminal import progress
from rpsinc.errors import AppError


def open_menu() -> None:
    """The title screen."""
    from rpsinc.cli.launch import eyes_for, open_library, run_window
    from rpsinc.screens.menu import welcome

    library = open_library()
    run_window(library, eyes_for(None, library), welcome)


@click.command()
@click.option(
    "--vs",
    type=click.Choice(["human", *Level], case_sensitive=False),
    is_flag=False,
    flag_value=Level.NORMAL.value,
    default="human",
    help="Another person (the default), or the computer at a level.",
)
@options.rules_option
@options.source_option
@options.beats_option
@options.record_option
@click.option(
    "--player",
    "players",
    multiple=True,
    metavar="NAME",
    help="A name, and its profile if it has one. Give two for both sides.",
)
@options.common
def play(
    vs: str,
    rules: str | None,
    source: str | None,
    beats: list[float] | None,
    record: Path | None,
    players: tuple[str, ...],
) -> None:
    """Play a game."""
    from rpsinc.cli.launch import eyes_for, open_library, run_window
    from rpsinc.play.seats import Control, Seat
    from rpsinc.screens.board import start_game
    from rpsinc.storage.profiles import clean_name
    from rpsinc.storage.saved_game import SavedGame
    from rpsinc.ui.window import start_display

    chosen_rules, library = load_rules(rules or "classic"), open_library()
    people = 2 if vs == "human" else 1
    if len(players) > people:
        raise click.UsageError(f"This game has room for {people} --player, not {len(players)}.")
    _check_recordable(record, source)
    eyes = eyes_for(source, library, beats, people)
    start_display()
    control = Control.KEYS if source == "keyboard" else Control.HAND
    if control is Control.HAND:
        if not eyes.can_see(library.settings.current):
            raise AppError(
                "No camera was found. Try: rpsinc play --source keyboard, or: rpsinc demo"
            )
        eyes.weights = options.hand_weights()
    seats = [seat.using(control) for seat in library.settings.current.seats]
    for side, name in enumerate(map(clean_name, players)):
        seats[side] = Seat(name=name, control=control, profile=name)
    second = seats[1] if vs == "human" else Seat.computer(Level(vs))
    saved = SavedGame(rules=chosen_rules, seats=(seats[0], second))
    run_window(library, eyes, lambda app: start_game(app, saved), record)


@click.command()
@options.headless_option
@options.json_option
@options.common
def demo(headless: bool, as_json: bool) -> None:
    """Watch two drawn hands play a whole quick game."""
    from rpsinc.cli.reading import print_replay
    from rpsinc.play.demo import DEMO_NAMES, demo_clip
    from rpsinc.play.replay import judge_beats, reported, score_verdicts
    from rpsinc.play.setup import ReadingSetup

    if headless or as_json:
        clip, weights = demo_clip(), options.hand_weights()
        with progress(clip.duration_s, "s") as report:
            frames = reported(clip.frames(), "Playing", report)
            verdicts = judge_beats(frames, clip.beats, weights, ReadingSetup())
        print_replay(score_verdicts(verdicts, QUICK, 2, DEMO_NAMES), as_json=as_json)
        return
    from rpsinc.cli.launch import open_library, run_window
    from rpsinc.play.feed import Eyes
    from rpsinc.screens.menu import start_demo
    from rpsinc.ui.window import start_display

    start_display()
    run_window(open_library(), Eyes(weights=options.hand_weights()), start_demo)


@click.command()
@click.option(
    "--party", type=options.PATH, metavar="FILE", help="A TOML party file to use and edit."
)
@options.source_option
@options.beats_option
@options.record_option
@click.option("--export", is_flag=True, help="Print the saved sitting's log as Markdown, and stop.")
@click.option("--check", is_flag=True, help="Print the party as it is understood, and stop.")
@options.common
def showdown(
    party: Path | None,
    source: str | None,
    beats: list[float] | None,
    record: Path | None,
    export: bool,
    check: bool,
) -> None:
    """Settle a role-playing game's conflicts by throwing hands."""
    from game.showdown.log import markdown_log
    from game.showdown.party import STARTER_PARTY, load_party, party_toml
    from rpsinc.cli.launch import eyes_for, open_library, run_window
    from rpsinc.screens.party import PartyScreen

    library = open_library()
    if export:
        if not (saved := library.sittings.resumable()):
            raise AppError("There is no saved sitting, or it is open in a window.")
        click.echo(markdown_log(saved[0].document.sitting), nl=False)
        return
    library.party_path = party or library.party_path
    members = (
        load_party(library.party_path) if party or library.party_path.exists() else STARTER_PARTY
    )
    if check:
        click.echo(party_toml(members), nl=False)
        return
    _check_recordable(record, source)
    eyes = eyes_for(source, library, beats)
    run_window(library, eyes, lambda app: app.push(PartyScreen(app, members)), record)


def _check_recordable(folder: Path | None, source: str | None) -> None:
    if folder is None:
        return
    if source == "keyboard":
        raise click.UsageError("--record stores video, so it needs a camera or a clip.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise AppError(f"Cannot record in {folder}: {error.strerror}.") from error
