"""The commands that back up and restore the stored data."""

from pathlib import Path

import click

from rpsinc.cli import options
from rpsinc.cli.terminal import complain, say, warn


@click.group()
def data() -> None:
    """Back up the stored data, or move it to another computer."""


@data.command("export")
@click.argument("folder", type=options.PATH)
@options.common
def export_to(folder: Path) -> None:
    """Write everything into a new or empty FOLDER, as JSON and plain files."""
    from rpsinc.data.exporting import export_data
    from rpsinc.data.opening import open_stores

    say(f"Wrote {export_data(open_stores(warn), folder)} files in {folder}.")


@data.command("import")
@click.argument("folder", type=options.PATH)
@options.common
def import_from(folder: Path) -> int:
    """Add what is in FOLDER to what is here. The folder is left as it is."""
    from rpsinc.data.importing import import_data
    from rpsinc.data.opening import open_stores

    imported = import_data(open_stores(warn), folder)
    say(f"Added {imported.added} item{'s' * (imported.added != 1)} from {folder}.")
    return max(map(complain, imported.troubles), default=0)
