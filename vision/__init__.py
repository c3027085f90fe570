"""From frames to hands, to readings, to throws on a beat. No window and no scoring."""

import os

# OpenCV reads this once, on import. Without it Windows takes up to 20 s to open a camera.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
