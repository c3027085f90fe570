"""`python -m tools.train_hands PHOTOS` writes the shipped hand networks."""

from dataclasses import replace
from pathlib import Path

import click
import numpy as np
from scipy.optimize import minimize

from models.network import WEIGHTS_FOLDER, Array, Network, softmax
from tools.train_hands.fit import fit_joints, fit_pixels
from tools.train_hands.samples import Samples, collect
from tools.weights import save
from vision.detection.features import joint_features, patch_features
from vision.detection.patch import PATCH_SIZE
from vision.detection.signs import Shape


@click.command()
@click.argument("photos", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--seed", default=0)
@click.option("--cache", type=click.Path(path_type=Path), help="An .npz to keep the samples in.")
def main(photos: Path, seed: int, cache: Path | None) -> None:
    """Train on PHOTOS/SET/LABEL/*.jpg and on drawn hands."""
    samples = dict(np.load(cache)) if cache and cache.exists() else collect(photos, seed)
    if cache and not cache.exists():
        np.savez(cache, allow_pickle=False, **samples)
    networks = fit_joints(samples, seed), fit_pixels(samples, seed)
    calibrate_and_save(samples, *networks)


def calibrate_and_save(samples: Samples, joints: Network, pixels: Network) -> None:
    """Weigh the two networks on the held-out samples, so that their chances can be believed."""
    held = {key: values[samples["held_out"].astype(bool)] for key, values in samples.items()}
    edge = (held["patch"].shape[1] - PATCH_SIZE) // 2
    patches = held["patch"][:, edge:-edge, edge:-edge].astype(np.uint8)
    features = joint_features(held["points"].astype(np.float32), held["world"].astype(np.float32))
    by_pixels = [pixels(patch_features(part)) for part in np.array_split(patches, 50)]
    scores = np.array([joints(features), np.concatenate(by_pixels)])
    shapes = held["shape"].astype(int)

    def chances(weights: Array) -> Array:
        return softmax(np.tensordot(weights, scores, 1))

    def surprise(weights: Array) -> float:
        return float(-np.log(chances(weights)[np.arange(len(shapes)), shapes]).mean())

    weights = minimize(surprise, (0.5, 0.5), method="Nelder-Mead").x
    for name, network, weight, own in zip(
        ("hand_joints", "hand_pixels"), (joints, pixels), weights.tolist(), scores, strict=True
    ):
        last = network.layers[-1]
        weighed = replace(last, weights=last.weights * weight, bias=last.bias * weight)
        save(Network([*network.layers[:-1], weighed]), WEIGHTS_FOLDER / f"{name}.npz")
        click.echo(f"{name}: weight {weight:.2f}, alone {(own.argmax(1) == shapes).mean():.1%}")
    # In use, looks are pooled. Each held-out photo has several takes, so pool those alike.
    logs = np.log(chances(weights).clip(0.002))
    photos = [held["subject"] == n for n in np.unique(held["subject"][held["source"] != "drawn"])]
    pooled = softmax(np.array([logs[takes].mean(axis=0) for takes in photos]))
    _report_thresholds(pooled, np.array([shapes[takes][0] for takes in photos]))


def _report_thresholds(chances: Array, shapes: np.typing.NDArray[np.int64]) -> None:
    is_sign = shapes != Shape.OTHER
    click.echo(f"{len(shapes)} held-out photos\nthreshold  right  wrong  false")
    for threshold in (0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.9):
        said = np.where(chances.max(1) >= threshold, chances.argmax(1), Shape.OTHER)
        is_named = said != Shape.OTHER
        right, wrong = (said == shapes)[is_sign], (is_named & (said != shapes))[is_sign]
        false = is_named[~is_sign]
        click.echo(f"{threshold:9} {right.mean():6.1%} {wrong.mean():6.2%} {false.mean():6.1%}")


if __name__ == "__main__":
    main()
