"""`python -m tools.train_values` writes the shipped value networks."""

import click
import numpy as np
import torch

from game.opponents.boards import Boards
from game.rules import CLASSIC, QUICK, Rules
from models.network import WEIGHTS_FOLDER
from tools.train_values.fit import train_equilibrium


def random_rules(rng: np.random.Generator) -> Rules:
    """Rules that somebody might write: mostly rising tracks, some flat, steep or uneven."""
    spaces = int(rng.choice((2, 3, 4, 5, 6, 7, 8, 10, 12, 16)))
    rises = rng.poisson(rng.choice((0.3, 0.7, 1.5)), spaces) * np.linspace(
        1, rng.uniform(1, 3), spaces
    )
    values = np.cumsum(rises) if rng.random() < 0.8 else rng.permutation(np.cumsum(rises))
    values = (values + rng.integers(2)).astype(int).tolist()
    return Rules(
        values=(*values[:-1], max(values[-1], 1)),
        chips_won=int(rng.choice((1, 2, 2, 3, 4))),
        chips_lost=int(rng.choice((0, 1, 1, 1, 2, 3))),
    )


def any_rules(rng: np.random.Generator) -> list[Boards]:
    """Games under several rule sets, about as many rounds of each."""
    rule_sets = [QUICK, *(random_rules(rng) for _ in range(5))]
    return [Boards.start(rules, 500 // rules.last_space) for rules in rule_sets]


@click.command()
@click.option("--seed", default=0)
def main(seed: int) -> None:
    """Train a network for any rules, then from it a specialist for classic."""
    torch.set_num_threads(1)
    general = train_equilibrium(any_rules, 60, seed, 2e-3)
    general.network.save(WEIGHTS_FOLDER / "values_any.npz", np.float32)
    classic = train_equilibrium(lambda _: [Boards.start(CLASSIC, 300)], 130, seed, 2e-3, general)
    classic.network.save(WEIGHTS_FOLDER / "values_classic.npz", np.float32)


if __name__ == "__main__":
    main()
