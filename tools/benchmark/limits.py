"""The memory that the largest and the most hostile inputs take."""

import os
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import av
import cv2
import numpy as np
from PIL import Image

from game.throws import Throw
from rpsinc.play.demo import DrawnClip
from tools.benchmark.memory import cost_of
from tools.benchmark.sheet import show

_TYPED_BYTES = 1_990_000
_CLIP = DrawnClip([(Throw.ROCK, Throw.PAPER)], 5)
_REPLAY = ("replay", "--json")  # with no beats given, which takes the more

Case = tuple[str, tuple[str, ...], Callable[[Path], object]]
"""A file's name, the command that reads it, and what writes it."""


def _picture(megapixels: int, path: Path, mode: str = "RGB", **options: Any) -> None:
    height = int((megapixels * 1e6 * 3 / 4) ** 0.5)
    picture = Image.fromarray(list(_CLIP.frames())[-1].picture).convert(mode)
    picture.resize((height * 4 // 3, height)).save(path, **options)


def _video(size: tuple[int, int], codec: str, pixels: str, path: Path) -> None:
    options = {"preset": "veryfast", "x265-params": "log-level=none"}
    with av.open(str(path), "w") as file:
        stream: Any = file.add_stream(codec, int(_CLIP.fps), options=options)
        stream.width, stream.height, stream.pix_fmt = *size, pixels
        for frame in _CLIP.frames():
            picture = np.asarray(cv2.resize(frame.picture, size), np.uint8)
            file.mux(stream.encode(av.VideoFrame.from_ndarray(picture, "rgb24")))
        file.mux(stream.encode())


def _filled(start: str, piece: str, end: str, path: Path) -> None:
    """`piece` over and over, with its number in place of any `#`, up to the size limit."""
    count = _TYPED_BYTES // len(piece.replace("#", "123456"))
    path.write_text(start + "".join(piece.replace("#", str(n)) for n in range(count)) + end)


def _cases() -> Iterator[Case]:
    pictures: dict[str, Callable[[Path], None]] = {
        "108mp.jpg": partial(_picture, 108),
        "120mp-progressive.jpg": partial(_picture, 120, progressive=True),
        "74mp-progressive-444.jpg": partial(_picture, 74, progressive=True, subsampling=0),
        "120mp-transparent.png": partial(_picture, 120, mode="RGBA", compress_level=1),
        "120mp.bmp": partial(_picture, 120),
        "120mp.tif": partial(_picture, 120),
        "120mp-compressed.tif": partial(_picture, 120, compression="tiff_lzw"),
        "50mp-one-strip.tif": partial(_picture, 50, compression="tiff_lzw", strip_size=2**31),
        "120mp.webp": partial(_picture, 120, method=0),
        "120mp-lossless.webp": partial(_picture, 120, mode="RGBA", lossless=True, method=0),
        "130mp.jpg": partial(_picture, 130),
    }
    yield from ((name, ("classify",), write) for name, write in pictures.items())
    videos = {
        "4k.mp4": ((3840, 2160), "libx264", "yuv420p"),
        "4k-ten-bit.mov": ((3840, 2160), "libx265", "yuv420p10le"),
        "8k.mp4": ((7680, 4320), "libx265", "yuv420p"),
    }
    yield from ((name, _REPLAY, partial(_video, *how)) for name, how in videos.items())
    rules, party = ("score", os.devnull, "--rules"), ("showdown", "--check", "--party")
    typed = {
        "dotted-rules.toml": (rules, "a", ".a", " = 1"),
        "long-rules.toml": (rules, "values = [", '"",', "]"),
        "tables-party.toml": (party, "", "[a#.b.c.d]\n", ""),
        "many-rounds.txt": (("score",), "", "r p\n", ""),
        "one-row.csv": (("score",), "", "a,", ""),
    }
    for name, (command, start, piece, end) in typed.items():
        yield name, command, partial(_filled, start, piece, end)


def run() -> None:
    """Print what each input takes, and whether it was read or refused."""
    rows = []
    for name, command, write in _cases():
        with tempfile.TemporaryDirectory() as folder:
            write(path := Path(folder, name))
            cost = cost_of(*command, path)
        outcome = cost.complaint.split(name)[-1].strip(" :,")[:70] if cost.complaint else "read"
        rows.append([name, f"{cost.megabytes:.0f} MB", f"{cost.seconds:.1f} s", outcome])
    show("Limits (target: under 700 MB)", [["Input", "Most memory", "Time", ""], *rows])
