"""Prints figures beside their targets."""

from collections.abc import Sequence

import click

from rpsinc.reports import table


def show(title: str, rows: Sequence[Sequence[object]]) -> None:
    """A titled table, whose first row heads its columns."""
    click.echo(f"\n{title}\n\n{table(rows)}")
