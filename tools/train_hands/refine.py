"""Teaches a trained network a new kind of sample, while it keeps its answers on the old kinds."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from tqdm import trange

from models.network import Layer, Network
from tools.train_hands.fit import Rows, joints_of, maps_of, misnaming, misplacing
from tools.train_hands.samples import Samples

_NEW_IN_A_STEP, _OLD_IN_A_STEP = 48, 144
_LOYALTY = 3.0  # how much more an old answer counts than a new label
_RATE = 2e-4


def refine_joints(network: Network, new: Samples, old: Samples, seed: int) -> Network:
    """The network that reads landmarks."""
    rng = np.random.default_rng(seed)

    def inputs(samples: Samples, rows: Rows) -> Tensor:
        return joints_of(samples, rows, rng)

    return _refined(network, inputs, misnaming, _renaming, (new, old), rng)


def refine_maps(network: Network, new: Samples, old: Samples, seed: int) -> Network:
    """The network that names a shape from the trunk's feature maps."""
    return _refined(network, maps_of, misnaming, _renaming, (new, old), np.random.default_rng(seed))


def refine_locator(network: Network, new: Samples, old: Samples, seed: int) -> Network:
    """The network that finds a hand's square."""
    rng = np.random.default_rng(seed)
    return _refined(network, maps_of, misplacing, _replacing, (new, old), rng)


def _refined(
    network: Network,
    inputs: Callable[[Samples, Rows], Tensor],
    mistakes: Callable[[Tensor, Samples, Rows], Tensor],
    changes: Callable[[Tensor, Tensor], Tensor],
    samples: tuple[Samples, Samples],
    rng: np.random.Generator,
    steps: int = 1200,
) -> Network:
    torch.set_flush_denormal(True)
    new, old = samples
    new_plan, old_plan = (
        rng.choice(np.flatnonzero(~each["held_out"].astype(bool)), (steps, count))
        for each, count in ((new, _NEW_IN_A_STEP), (old, _OLD_IN_A_STEP))
    )
    before, after = (_Trainable(network) for _ in range(2))
    optimiser = torch.optim.Adam(after.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=steps)
    for step in trange(steps, desc="Refining", mininterval=5):
        reminders = inputs(old, old_plan[step])
        with torch.no_grad():
            answers = before(reminders)
        loss = mistakes(after(inputs(new, new_plan[step])), new, new_plan[step])
        optimiser.zero_grad()
        torch.autograd.backward(loss + _LOYALTY * changes(after(reminders), answers))
        optimiser.step()
        schedule.step()
    return after.exported()


def _renaming(scores: Tensor, before: Tensor) -> Tensor:
    return functional.cross_entropy(scores, before.softmax(1))


def _replacing(maps: Tensor, before: Tensor) -> Tensor:
    cells, cells_before = maps.flatten(2), before.flatten(2)
    scores, scores_before = (functional.pad(each[:, 0], (0, 1)) for each in (cells, cells_before))
    errors = functional.smooth_l1_loss(
        cells[:, 1:], cells_before[:, 1:], reduction="none", beta=0.2
    )
    describing = (errors.sum(1) * scores_before.softmax(1)[:, :-1]).sum(1).mean()
    return _renaming(scores, scores_before) + describing


class _Trainable(torch.nn.Module):
    """A `Network` in PyTorch."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self._layers = network.layers
        self._weights = torch.nn.ParameterList(torch.tensor(e.weights) for e in network.layers)
        self._biases = torch.nn.ParameterList(torch.tensor(e.bias) for e in network.layers)

    def forward(self, batch: Tensor) -> Tensor:
        for layer, weights, bias in zip(self._layers, self._weights, self._biases, strict=True):
            batch = batch if layer is self._layers[0] else batch.relu()
            if weights.ndim == 4:
                kernel = weights.permute(3, 2, 0, 1)
                batch = functional.conv2d(batch, kernel, bias, layer.stride, len(weights) // 2)
            else:
                batch = batch.movedim(1, -1).flatten(1) @ weights + bias
        return batch

    def exported(self) -> Network:
        layers: list[Layer] = [
            replace(layer, weights=weights.detach().numpy(), bias=bias.detach().numpy())
            for layer, weights, bias in zip(self._layers, self._weights, self._biases, strict=True)
        ]
        return Network(layers)
