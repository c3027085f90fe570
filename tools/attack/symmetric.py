"""A network that is the same with rock, paper and scissors each moved round one place."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from game.opponents.features import PER_COMPANY
from models.network import Layer, Network
from tools.train_values.learner import plain, turned


class SymmetricLayer(nn.Linear):
    """Each unit comes in three turns that share weights, so one board teaches as much as three."""

    def __init__(self, inputs: int, turning: int, units: int, *, is_last: bool) -> None:
        super().__init__(inputs, units)
        self._is_last = is_last
        orders = torch.stack([turned(inputs, turning, turn) for turn in range(3)])
        self.orders = nn.Buffer(orders)

    def forward(self, batch: Tensor) -> Tensor:
        """The layer's output, before any activation."""
        return nn.functional.linear(batch, *self.dense())

    def dense(self) -> tuple[Tensor, Tensor]:
        """The weights and bias of the plain layer that does the same."""
        weights = self.weight.index_select(1, self.orders.flatten()).unflatten(1, (3, -1))
        if self._is_last:
            return weights.mean(1), self.bias
        return weights.flatten(0, 1), self.bias[:, None].expand(-1, 3).flatten()


class _Tanh(nn.Module):
    """By way of the sigmoid, which PyTorch works out seven times as fast on some processors."""

    def forward(self, batch: Tensor) -> Tensor:
        return (2 * batch).sigmoid_().mul(2).sub_(1)


def symmetric_model(inputs: int, units: Sequence[int]) -> nn.Sequential:
    """A network that as yet corrects next to nothing. Each layer is three times `units` wide."""
    layers, turning = [], 3 * PER_COMPANY
    for count in units:
        layers += [SymmetricLayer(inputs, turning, count, is_last=False), _Tanh()]
        inputs = turning = 3 * count
    last = SymmetricLayer(inputs, turning, 1, is_last=True)
    nn.init.zeros_(last.bias)
    last.weight.data *= 0.01
    return nn.Sequential(*layers, last)


def as_network(model: nn.Sequential) -> Network:
    """The same network in NumPy."""
    dense = [layer.dense() for layer in model[::2]]
    return Network([Layer(plain(weights.T), plain(bias)) for weights, bias in dense], True)
