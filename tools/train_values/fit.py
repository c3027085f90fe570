"""Fitted value iteration: play games, back values up along them, fit, and repeat."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import trange

from game.opponents.arena import MOST_ROUNDS
from game.opponents.boards import Boards, Floats, draw_throws, normalised
from game.opponents.matrix import solve
from game.opponents.outlook import PER_COMPANY, Outlook, outlook
from game.opponents.strategies import Strategy
from game.opponents.values import LEAD_WEIGHT, Values
from models.network import Array, Layer, Network

Starts = Callable[[np.random.Generator], list[Boards]]
"""Gives the games of one pass."""

_HIDDEN = (96, 64)
_TRACE = 0.92
_BATCH = 512
_LONGEST_GAME = MOST_ROUNDS // 3


@dataclass(frozen=True)
class LopsidedValues(Values):
    """Values against one fixed opponent, which are not the same from both sides."""

    edge: Network

    def of(self, boards: Boards) -> Floats:
        """Each board's value to me."""
        seen = outlook(boards)
        correction = self.network(seen.mine) - self.network(seen.theirs) + self.edge(seen.mine)
        estimate = np.tanh((LEAD_WEIGHT * seen.lead + correction[:, 0]).astype(np.float64))
        return np.where(boards.finished, np.sign(boards.margins), estimate)


@dataclass(frozen=True)
class BestResponse(Strategy):
    """Knows the opponent's exact mix in every state, and makes the throw that does best."""

    values: Values
    opponent: Strategy

    def mixes(self, boards: Boards) -> Floats:
        """All on one throw."""
        return _respond(self.values.payoffs(boards), boards, self.opponent)[1]


def train_equilibrium(
    starts: Starts, passes: int, seed: int, rate: float, begin: Values | None = None
) -> Values:
    """Values for best play by both sides."""
    torch.manual_seed(seed)
    model = _model(begin.network if begin else None)
    return _train([model], starts, passes, seed, rate, None)


def train_response(opponent: Strategy, starts: Starts, passes: int, begin: Values) -> BestResponse:
    """The best answer to `opponent` that can be found, starting from the equilibrium's values."""
    torch.manual_seed(0)
    models = [_model(begin.network), _model(None)]
    return BestResponse(_train(models, starts, passes, 0, 1e-3, opponent), opponent)


def _model(begin: Network | None) -> nn.Sequential:
    layers: list[nn.Module] = []
    inputs = 3 * PER_COMPANY + 9
    for number, (before, after) in enumerate(pairwise((inputs, *_HIDDEN, 1))):
        layer = nn.Linear(before, after)
        if begin:
            layer.weight.data = torch.tensor(begin.layers[number].weights.T.copy())
            layer.bias.data = torch.tensor(begin.layers[number].bias)
        elif after == 1:
            layer.weight.data *= 0.01
            layer.bias.data *= 0
        layers += [layer, nn.Tanh()]
    return nn.Sequential(*layers[:-1])


def _values(models: list[nn.Sequential]) -> Values:
    def plain(tensor: Tensor) -> Array:
        return np.array(tensor.detach().numpy(), np.float32, order="C")

    networks = [
        Network([Layer(plain(layer.weight.T), plain(layer.bias)) for layer in model[::2]], True)
        for model in models
    ]
    return LopsidedValues(*networks) if len(networks) > 1 else Values(networks[0])


def _train(
    models: list[nn.Sequential],
    starts: Starts,
    passes: int,
    seed: int,
    rate: float,
    opponent: Strategy | None,
) -> Values:
    rng = np.random.default_rng(seed)
    optimiser = torch.optim.Adam([p for model in models for p in model.parameters()])
    progress = trange(passes, desc="Training", mininterval=5)
    for number in progress:
        optimiser.param_groups[0]["lr"] = rate * (0.005 + (1 - number / passes) ** 2)
        values = _values(models)
        steps = [step for boards in starts(rng) for step in _played(boards, values, opponent, rng)]
        columns = zip(*((s.mine, s.theirs, s.lead, target) for s, target in steps), strict=True)
        mine, theirs, lead, target = (torch.tensor(np.concatenate(c)).float() for c in columns)
        errors = []
        for turn in range(3):
            order = _turned(mine.shape[1], turn)
            for rows in torch.randperm(len(lead)).split(_BATCH):
                own, other = mine[rows][:, order], theirs[rows][:, order]
                correction = sum(model(own) for model in models) - models[0](other)
                error = torch.tanh(LEAD_WEIGHT * lead[rows] + correction[:, 0]) - target[rows]
                optimiser.zero_grad()
                nn.functional.huber_loss(error, torch.zeros_like(error), delta=0.02).backward()
                optimiser.step()
                errors.append(error.abs().mean().item())
        progress.set_postfix(error=np.mean(errors), refresh=False)
    return _values(models)


def _turned(width: int, turn: int) -> Tensor:
    """The game is the same with rock, paper and scissors each moved round one place."""
    order = torch.arange(width)
    order[: 3 * PER_COMPANY] = order[: 3 * PER_COMPANY].view(-1, 3).roll(turn, 1).flatten()
    return order


def _respond(payoffs: Floats, boards: Boards, opponent: Strategy) -> tuple[Floats, Floats, Floats]:
    theirs = opponent.mixes(boards.seen_by(1))
    worth = np.where(boards.legal(0), (payoffs @ theirs[..., None])[..., 0], -np.inf)
    return worth.max(axis=1), np.eye(4)[worth.argmax(axis=1)], theirs


def _played(
    boards: Boards, values: Values, opponent: Strategy | None, rng: np.random.Generator
) -> Iterator[tuple[Outlook, Floats]]:
    """Each round's boards with their targets, from the last round back to the first."""
    # Some players stray often, so that the values also hold after poor play.
    straying = rng.choice((0.03, 0.1, 0.3, 1.0), (len(boards), 2), p=(0.4, 0.3, 0.2, 0.1))
    straying[:, 1] *= opponent is None
    trail = []
    while len(boards) and boards.rounds < _LONGEST_GAME:
        payoffs = values.payoffs(boards)
        if opponent:
            backed_up, *mixes = _respond(payoffs, boards, opponent)
        else:
            solution = solve(payoffs, boards.legal(0), boards.legal(1))
            backed_up, mixes = solution.value, [solution.mine, solution.theirs]
        strays = rng.random(straying.shape) < straying
        mine, theirs = (
            draw_throws(np.where(strays[:, [side]], normalised(boards.legal(side)), mix), rng)
            for side, mix in enumerate(mixes)
        )
        following = boards.step(mine, theirs)
        expected = payoffs[np.arange(len(boards)), mine, theirs]
        goes_on = ~following.finished
        trail.append((outlook(boards), backed_up, expected, goes_on, ~strays.any(axis=1)))
        boards, straying = following.take(goes_on), straying[goes_on]
    later = values.of(boards) if len(boards) else np.zeros(0)
    for seen, backed_up, expected, goes_on, kept_to_plan in reversed(trail):
        # Only the errors of later estimates are carried back, not the luck of the throws.
        surprise = np.zeros(len(backed_up))
        surprise[goes_on] = later - expected[goes_on]
        later = (backed_up + _TRACE * kept_to_plan * surprise).clip(-1, 1)
        yield seen, later
