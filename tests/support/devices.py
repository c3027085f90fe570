"""Capture devices that follow a script."""

import threading
import time

import cv2
import numpy as np

from vision.capture.camera import Hardware, Timeouts
from vision.capture.devices import CameraInfo

TIMEOUTS = Timeouts(opening_s=5, first_frame_s=1, stale_s=0.4, dead_s=1, retry_s=0.05, rate_s=0.7)


class ScriptedDevice:
    """`state` is "live", "busy", "blank", "frozen" or "hung"."""

    def __init__(self, state="live", frame_s=None):
        self.state, self.frame_s = state, frame_s or {}
        self.asked, self.opened_on, self.reads, self.releases = {}, [], 0, 0

    def open(self):
        self.opened_on.append(threading.current_thread())
        return self

    def isOpened(self):  # noqa: N802
        return self.state != "busy"

    def set(self, key, value):
        self.asked[key] = value

    def read(self):
        width = self.asked[cv2.CAP_PROP_FRAME_WIDTH]
        time.sleep(self.frame_s.get(width, 0.01))
        while self.state == "hung":
            time.sleep(0.01)
        self.reads += self.state == "live"
        picture = np.full((48, width // 10, 3), 120, np.uint8)
        picture[0, 0] = (self.reads % 256, self.reads // 256, 255)
        return (False, None) if self.state == "blank" else (True, picture)

    def release(self):
        self.releases += 1


def hardware(*devices, **options):
    listed = [CameraInfo(index, f"Camera {index}") for index in range(len(devices))]
    return Hardware(
        lambda: listed, lambda info: devices[info.index].open(), timeouts=TIMEOUTS, **options
    )
