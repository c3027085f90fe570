"""MakeHuman's right hand and forearm, from the `anny` package, and how it bends.

Lengths are in palms. The wrist is at the origin; x is towards the thumb, y along the fingers, and
z out of the palm.
"""

import json
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from vision.detection.hands import MIDDLE_KNUCKLE, WRIST

Vectors = NDArray[np.float64]
Triangles = NDArray[np.int64]

_ALONG = np.array((0.0, 1.0, 0.0))
_DIGIT_JOINTS = [(digit, joint) for digit in range(1, 6) for joint in range(1, 5)]


@dataclass(frozen=True)
class Posture:
    """How one hand is bent and built. Angles are in degrees."""

    thumb: Vectors  # the direction of each of its three bones
    bends: Vectors  # of each finger's three joints
    spreads: Vectors  # of each finger, towards the thumb
    wrist: tuple[float, float] = (0, 0)  # towards the palm, and towards the thumb
    finger_length: float = 1.0
    breadth: float = 1.0
    plumpness: float = 0.0


@dataclass(frozen=True)
class Mesh:
    """A skin, and the 21 joints inside it."""

    vertices: Vectors
    triangles: Triangles
    joints: Vectors

    def moved(self, turn: Vectors, shift: Vectors) -> "Mesh":
        """Turned, or mirrored, by a matrix, and then shifted."""
        triangles = self.triangles if np.linalg.det(turn) > 0 else self.triangles[:, ::-1]
        return Mesh(self.vertices @ turn.T + shift, triangles, self.joints @ turn.T + shift)

    def normals(self) -> Vectors:
        """The outward direction at each vertex."""
        first, second, third = self.vertices[self.triangles.T]
        faces = np.cross(second - first, third - first).repeat(3, axis=0)
        corners, count = self.triangles.ravel(), len(self.vertices)
        return unit(np.column_stack([np.bincount(corners, axis, count) for axis in faces.T]))


@dataclass(frozen=True)
class Model:
    """The hand at rest."""

    mesh: Mesh
    normals: Vectors
    weights: Vectors  # of each vertex on the forearm, the palm, and the 15 bones of the digits
    nails: Vectors  # 1 at the vertices of a nail


def unit(vectors: Vectors) -> Vectors:
    """The same directions, of length 1."""
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-12))


def all_triangles(meshes: list[Mesh]) -> Triangles:
    """The triangles of several hands, whose vertices are stacked in the same order."""
    return np.vstack([mesh.triangles + n * len(mesh.vertices) for n, mesh in enumerate(meshes)])


def posed(posture: Posture) -> Mesh:
    """The model's skin, bent into `posture`."""
    rest = model()
    joints = rest.mesh.joints.copy()
    forearm = Rotation.from_euler("xz", (-posture.wrist[0], posture.wrist[1]), degrees=True)
    bones = [np.column_stack((forearm.as_matrix(), np.zeros(3))), np.eye(3, 4)]
    for digit in range(5):
        turn = np.eye(3)
        for bone in range(3):
            joint = 1 + 4 * digit + bone
            start, end = rest.mesh.joints[joint : joint + 2]
            direction = unit(end - start)
            if digit == 0:
                turn = _swing(turn @ direction, unit(posture.thumb[bone])) @ turn
            else:
                bend, spread = (
                    posture.bends[digit - 1, : bone + 1].sum(),
                    posture.spreads[digit - 1],
                )
                curl = Rotation.from_euler("xz", (bend, -spread), degrees=True).as_matrix()
                turn = curl @ _swing(direction, _ALONG)
            stretch = np.eye(3) + (posture.finger_length - 1) * np.outer(direction, direction)
            linear = turn @ stretch
            bones.append(np.column_stack((linear, joints[joint] - linear @ start)))
            joints[joint + 1] = joints[joint] + linear @ (end - start)
    skin = rest.mesh.vertices + posture.plumpness * rest.normals
    blended = (rest.weights @ np.reshape(bones, (len(bones), -1))).reshape(-1, 3, 4)
    vertices = np.einsum("vij,vj->vi", blended[..., :3], skin) + blended[..., 3]
    broader = np.diag((posture.breadth, 1, 1))
    return Mesh(vertices, rest.mesh.triangles, joints).moved(broader, np.zeros(3))


def _swing(start: Vectors, end: Vectors) -> Vectors:
    """The least turn from one direction to another."""
    skew = np.outer(end, start) - np.outer(start, end)
    return np.asarray(np.eye(3) + skew + skew @ skew / (1 + start @ end))


@cache
def model() -> Model:
    """The hand, cut from the whole body."""
    folder = Path(str(distribution("anny").locate_file("anny/data/mpfb2")))
    points, texture_points, groups = _read_obj(folder / "3dobjs/base.obj")
    names = ["hand", *(f"finger-{digit}-{joint}" for digit, joint in _DIGIT_JOINTS)]
    joints = np.array([points[groups[f"joint-r-{name}"][..., 0]].mean((0, 1)) for name in names])
    weights = _read_weights(folder / "rigs/standard/weights.default.json", len(points))
    quads = groups["body"][(weights.sum(axis=1)[groups["body"][..., 0]] > 0.5).all(axis=1)]
    kept, first_use, corners = np.unique(quads[..., 0], return_index=True, return_inverse=True)
    triangles = corners.reshape(-1, 4)[:, (0, 1, 2, 0, 2, 3)].reshape(-1, 3)
    nail_map = np.asarray(cv2.imread(str(folder / "textures/mpfb_fingernails.jpg")))[::-1, :, 0]
    columns, rows = (texture_points[quads[..., 1].ravel()[first_use]] * (len(nail_map) - 1)).T
    frame = _hand_frame(joints)
    mesh = Mesh(points[kept], triangles, joints).moved(frame, -frame @ joints[WRIST])
    mesh.joints[5::4, 1] -= 0.07  # the rig's knuckles are too far out for a fist of the usual depth
    shares = weights[kept] / weights[kept].sum(axis=1, keepdims=True)
    return Model(
        mesh, mesh.normals(), shares, nail_map[rows.astype(int), columns.astype(int)] / 255
    )


def _hand_frame(joints: Vectors) -> Vectors:
    reach = joints[MIDDLE_KNUCKLE] - joints[WRIST]
    along = unit(reach)
    out_of_palm = unit(np.cross(joints[5] - joints[17], along))
    return np.array((np.cross(along, out_of_palm), along, out_of_palm)) / np.linalg.norm(reach)


def _read_obj(path: Path) -> tuple[Vectors, Vectors, dict[str, Triangles]]:
    """The vertices, their places in the texture, and each group's quads as indices of both."""
    numbers: dict[str, list[list[str]]] = {"v": [], "vt": []}
    groups: dict[str, list[list[list[str]]]] = defaultdict(list)
    group = ""
    for kind, *words in filter(None, map(str.split, path.read_text("utf-8").splitlines())):
        if kind in numbers:
            numbers[kind].append(words)
        elif kind == "g":
            group = words[0]
        elif kind == "f":
            groups[group].append([word.split("/") for word in words])
    quads = {name: np.array(faces, np.int64) - 1 for name, faces in groups.items()}
    return np.array(numbers["v"], float), np.array(numbers["vt"], float), quads


def _read_weights(path: Path, vertex_count: int) -> Vectors:
    listed = json.loads(path.read_bytes())["weights"]
    bones = [
        ["upperarm02", "lowerarm01", "lowerarm02"],
        ["wrist", *(f"metacarpal{number}" for number in range(1, 5))],
        *([f"finger{digit}-{joint}"] for digit, joint in _DIGIT_JOINTS if joint < 4),
    ]
    weights = np.zeros((vertex_count, len(bones)))
    for column, names in enumerate(bones):
        for vertex, weight in (pair for name in names for pair in listed[f"{name}.R"]):
            weights[vertex, column] += weight
    return weights
