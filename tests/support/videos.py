"""Writes test videos with FFmpeg's own stores, in formats that OpenCV cannot write."""

from fractions import Fraction

import av

from tests.conftest import need


def write_video(path, frames, codec="mpeg4", pixels="yuv420p", rate=30, rotation=0, **settings):
    """Each frame keeps its own time, so the rate may vary. `settings` are the encoder's."""
    with av.open(str(path), "w") as file:
        options = {"libx265": {"x265-params": "log-level=none"}, "mpeg4": {"qmax": "4"}}
        stream = file.add_stream(codec, rate, options=options.get(codec, {}))
        for number, frame in enumerate(frames):
            if number == 0:
                stream.height, stream.width = frame.picture.shape[:2]
                stream.pix_fmt = pixels
                for name, value in settings.items():
                    setattr(stream.codec_context, name, value)
                if rotation:
                    need(hasattr(stream, "set_display_rotation"), "a PyAV that writes rotation")
                    stream.set_display_rotation(rotation)
            encoded = av.VideoFrame.from_ndarray(frame.picture, "rgb24")
            encoded.pts, encoded.time_base = round(frame.time_s * rate), Fraction(1, rate)
            file.mux(stream.encode(encoded))
        file.mux(stream.encode())
    return path
