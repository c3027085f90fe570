"""`python -m tools.puzzles` writes the shipped book."""

import click

from game.puzzles.book import BOOK_PATH
from tools.puzzles.compose import book


@click.command()
@click.option("--seed", default=0)
def main(seed: int) -> None:
    """Compose the puzzles. Another seed puts other boards under ids that players have solved."""
    lines = [puzzle.model_dump_json() for puzzle in book(seed)]
    BOOK_PATH.write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")
    print(f"{len(lines)} puzzles are in {BOOK_PATH}")


if __name__ == "__main__":
    main()
