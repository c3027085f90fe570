"""Fits the two shape networks with PyTorch, and turns them into plain arrays."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional
from tqdm import trange

from models.network import Layer, Network
from tools.train_hands.samples import PATCH_MARGIN, Samples
from vision.detection.features import joint_features
from vision.detection.hands import Points
from vision.detection.patch import PATCH_SIZE
from vision.detection.signs import Shape

Rows = NDArray[np.int64]

_CONVOLUTIONS = ((16, 2), (32, 2), (32, 1), (64, 2), (64, 1), (96, 2), (96, 1), (96, 2))


def fit_joints(samples: Samples, seed: int, steps: int = 5000) -> Network:
    """The network that reads landmarks."""
    rng = np.random.default_rng(seed)
    torch.manual_seed(seed)

    def batch(rows: Rows) -> Tensor:
        points, world = (_shaken(samples[key][rows], rng) for key in ("points", "world"))
        return torch.from_numpy(joint_features(points, world))

    layers: list[nn.Module] = []
    for inputs, outputs in pairwise((batch(np.arange(1)).shape[1], 160, 96)):
        layers += [nn.Linear(inputs, outputs), nn.BatchNorm1d(outputs), nn.ReLU(), nn.Dropout(0.15)]
    model = nn.Sequential(*layers, nn.Linear(96, len(Shape)))
    return _fit(model, batch, samples, rng, steps)


def fit_pixels(samples: Samples, seed: int, steps: int = 7500) -> Network:
    """The network that reads a patch of the picture."""
    rng = np.random.default_rng(seed)
    torch.manual_seed(seed)
    patches = torch.from_numpy(samples["patch"])
    layers: list[nn.Module] = []
    inputs = 3
    for outputs, stride in _CONVOLUTIONS:
        layers += [nn.Conv2d(inputs, outputs, 3, stride, 1), nn.BatchNorm2d(outputs), nn.ReLU()]
        inputs = outputs
    model = nn.Sequential(
        *layers, _FlattenRows(), nn.Dropout(0.25), nn.Linear(4 * inputs, len(Shape))
    )
    model.to(memory_format=torch.channels_last)
    return _fit(model, lambda rows: _jostled(patches[rows]), samples, rng, steps)


class _FlattenRows(nn.Module):
    """Flattens with the channels last, as `Network` does."""

    def forward(self, batch: Tensor) -> Tensor:
        return batch.permute(0, 2, 3, 1).flatten(1)


def _fit(
    model: nn.Sequential,
    batch: Callable[[Rows], Tensor],
    samples: Samples,
    rng: np.random.Generator,
    steps: int,
) -> Network:
    torch.set_flush_denormal(True)
    shapes = samples["shape"].astype(np.int64)
    # The green-screen photos are many takes of few hands.
    weights = ~samples["held_out"].astype(bool) * np.where(samples["source"] == "rps-cv", 0.7, 1.0)
    plan = rng.choice(len(shapes), (steps, 128), p=weights / weights.sum())
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps)
    for step in trange(steps, desc="Training", mininterval=5):
        scores = model(batch(plan[step]))
        labels = torch.from_numpy(shapes[plan[step]])
        optimiser.zero_grad()
        torch.autograd.backward(functional.cross_entropy(scores, labels, label_smoothing=0.02))
        optimiser.step()
        schedule.step()
    network: Network = _exported(model.eval())
    return network


def _shaken(joints: NDArray[np.generic], rng: np.random.Generator) -> Points:
    """The joints seen from a little to one side, in other proportions, and less precisely."""
    joints = np.asarray(joints, np.float32)
    centred = joints - joints.mean(axis=1, keepdims=True)
    warp = np.eye(3) + rng.normal(0, 0.14, (len(joints), 3, 3))
    unsteadiness = centred.std(axis=(1, 2), keepdims=True) * rng.uniform(
        0, 0.1, (len(joints), 1, 1)
    )
    return np.asarray(centred @ warp + unsteadiness * rng.normal(size=joints.shape), np.float32)


def _jostled(patches: Tensor) -> Tensor:
    """Patches turned, mirrored, stretched and recoloured, scaled as `patch_features` does."""
    count = len(patches)
    angle = 0.3 * torch.randn(count)
    turn = torch.stack((angle.cos(), -angle.sin(), angle.sin(), angle.cos()), 1).view(count, 2, 2)
    stretch = (0.1 * torch.randn(count, 1, 2)).exp() / PATCH_MARGIN
    stretch[:, 0, 0] *= torch.randn(count).sign()
    warp = torch.cat((turn * stretch, 0.05 * torch.randn(count, 2, 1)), 2)
    grid = functional.affine_grid(warp, [count, 3, PATCH_SIZE, PATCH_SIZE], align_corners=False)
    pixels = patches.permute(0, 3, 1, 2).float()
    pixels = functional.grid_sample(pixels, grid, padding_mode="border", align_corners=False)
    grey = pixels.mean(1, keepdim=True)
    pixels = grey + (pixels - grey) * (1.8 * torch.rand(count, 1, 1, 1) - 0.2).clamp(min=0)
    # The padded photos have bare surroundings, so lay other patches faintly over them.
    pixels = pixels + pixels.roll(1, 0).transpose(2, 3) * 0.35 * torch.rand(count, 1, 1, 1) ** 2
    pixels = pixels - pixels.mean((2, 3), keepdim=True)
    pixels = pixels / (pixels.std((1, 2, 3), keepdim=True) + 4)
    return pixels.contiguous(memory_format=torch.channels_last)


@torch.no_grad()
def _exported(model: nn.Sequential) -> Network:
    layers = []
    for module, following in pairwise([*model, nn.Identity()]):
        if not isinstance(module, nn.Linear | nn.Conv2d):
            continue
        assert module.bias is not None
        is_dense = isinstance(module, nn.Linear)
        weights = module.weight.T if is_dense else module.weight.permute(2, 3, 1, 0)
        bias: Tensor = module.bias
        if isinstance(following, nn.BatchNorm1d | nn.BatchNorm2d):
            assert following.running_var is not None
            assert following.running_mean is not None
            gain = following.weight / (following.running_var + following.eps).sqrt()
            weights, bias = weights * gain, (bias - following.running_mean) * gain + following.bias
        stride = module.stride[0] if isinstance(module, nn.Conv2d) else 1
        layers.append(Layer(weights.detach().numpy().copy(), bias.detach().numpy().copy(), stride))
    return Network(layers)
