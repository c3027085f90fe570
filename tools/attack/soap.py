"""SOAP: Adam, run along the principal axes of each layer's gradients."""

import torch
from torch import Tensor, nn

_MOMENTUM, _MEMORY = 0.95, 0.99
_STEPS_A_TURN = 40


class Soap:
    """An optimiser for a stack of dense layers."""

    def __init__(self, model: nn.Sequential) -> None:
        self._model = model
        self._layers = [_LayerState(layer) for layer in model[::2]]
        self._steps = 0

    def step(self, loss: Tensor, rate: float) -> None:
        """Move the weights so as to lower `loss`."""
        self._model.zero_grad()
        torch.autograd.backward(loss)
        # The first steps are short, since the averages are still poor.
        rate *= min(1, self._steps / 200)
        with torch.no_grad():
            for layer in self._layers:
                layer.step(rate, turns=self._steps % _STEPS_A_TURN == 0)
        self._steps += 1


class _LayerState:
    """The running averages of one layer, whose bias counts as one more column of weights."""

    def __init__(self, layer: nn.Linear) -> None:
        self._layer = layer
        shape = (layer.out_features, layer.in_features + 1)
        self._mean, self._square = layer.weight.new_zeros(shape), layer.weight.new_zeros(shape)
        self._spreads = [layer.weight.new_zeros((size, size)) for size in shape]
        self._axes = [torch.eye(size) for size in shape]

    def step(self, rate: float, *, turns: bool) -> None:
        weight, bias = self._layer.weight, self._layer.bias
        gradient = torch.column_stack((weight.grad, bias.grad))
        for spread, sided in zip(self._spreads, (gradient, gradient.T), strict=True):
            spread.addmm_(sided, sided.T, beta=_MEMORY, alpha=1 - _MEMORY)
        if turns:
            self._turn()
        left, right = self._axes
        self._mean.lerp_(gradient, 1 - _MOMENTUM)
        self._square.lerp_((left.T @ gradient @ right) ** 2, 1 - _MEMORY)
        move = left @ (left.T @ self._mean @ right / (self._square.sqrt() + 1e-12)) @ right.T
        weight.sub_(move[:, :-1], alpha=rate)
        bias.sub_(move[:, -1], alpha=rate)

    def _turn(self) -> None:
        """Find the axes afresh, and carry the mean squares over to them."""
        axes = [torch.linalg.eigh(spread.double())[1].float() for spread in self._spreads]
        left, right = ((new.T @ old) ** 2 for new, old in zip(axes, self._axes, strict=True))
        self._axes, self._square = axes, left @ self._square @ right.T
