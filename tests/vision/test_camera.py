"""The camera code, against scripted capture devices."""

import os
import threading
import time
from contextlib import ExitStack, closing

import cv2
import numpy as np
import pytest

from rpsinc.doctor import examine_cameras
from vision import camera as cameras
from vision.camera import Camera, Hardware, Patience
from vision.devices import CameraInfo
from vision.readings import Problem
from vision.recogniser import Post
from vision.watcher import Watcher
from vision.zones import Zone

PATIENCE = Patience(opening_s=5, first_frame_s=1, stale_s=0.4, dead_s=1, retry_s=0.05, rate_s=0.7)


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
        lambda: listed, lambda info: devices[info.index].open(), patience=PATIENCE, **options
    )


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield lambda hardware, wanted=None, **options: stack.enter_context(
            closing(Camera(hardware, wanted, **options))
        )


def until(tended, condition):
    for _ in range(3000):
        tended.tend()
        if result := condition():
            return result
        time.sleep(0.01)
    raise AssertionError("it never happened")


def test_windows_is_told_to_open_cameras_quickly():
    assert os.environ["OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS"] == "0"


@pytest.mark.parametrize("mirrored", [True, False])
def test_it_asks_for_mjpg_and_gives_rgb(opened, mirrored):
    camera = opened(hardware(device := ScriptedDevice()), mirrored=mirrored)
    assert camera.trouble == cameras.STARTING
    picture = until(camera, camera.next_frame).picture
    assert picture[0, -1 if mirrored else 0, 0] == 255
    assert picture[0, -1 if mirrored else 0, 2] > 3  # the first frames were thrown away
    assert device.asked[cv2.CAP_PROP_FOURCC] == cv2.VideoWriter.fourcc(*"MJPG")
    camera.close()
    assert device.releases == 1


def test_only_the_newest_frame_is_kept(opened):
    camera = opened(hardware(device := ScriptedDevice()), mirrored=False)
    until(camera, lambda: device.reads > 20)
    assert camera.next_frame().picture[0, 0, 2] >= 20


@pytest.mark.parametrize("on_main", [True, False])
def test_macos_opens_on_the_main_thread_and_retries_after_asking_permission(opened, on_main):
    camera = opened(hardware(device := ScriptedDevice("busy"), opens_on_main_thread=on_main))
    until(camera, lambda: "busy or blocked" in camera.trouble)
    device.state = "live"
    until(camera, lambda: camera.trouble is None)
    assert {thread is threading.current_thread() for thread in device.opened_on} == {on_main}


def test_a_device_that_gives_no_video_is_passed_over(opened):
    camera = opened(hardware(ScriptedDevice("blank"), ScriptedDevice()))
    until(camera, camera.next_frame)
    assert camera.name == "Camera 1"


def test_a_camera_is_picked_by_name(opened):
    camera = opened(hardware(ScriptedDevice(), ScriptedDevice()), "camera 1")
    until(camera, camera.next_frame)
    assert camera.name == "Camera 1"


@pytest.mark.parametrize(("small_frame_s", "width"), [(0.01, 640), (0.1, 1280)])
def test_a_slow_720p_falls_back_only_if_that_helps(opened, small_frame_s, width):
    camera = opened(hardware(device := ScriptedDevice(frame_s={1280: 0.1, 640: small_frame_s})))
    until(camera, lambda: device.asked.get(cv2.CAP_PROP_FRAME_WIDTH) == 640)
    reads = device.reads + 1.5 / small_frame_s
    until(camera, lambda: device.reads > reads)
    assert device.asked[cv2.CAP_PROP_FRAME_WIDTH] == width


def test_a_very_slow_camera_says_so(opened):
    camera = opened(hardware(ScriptedDevice(frame_s={1280: 0.2, 640: 0.2})))
    assert until(camera, lambda: camera.trouble == cameras.TOO_SLOW)


@pytest.mark.parametrize(
    ("state", "trouble"),
    [("blank", cameras.UNPLUGGED), ("hung", cameras.UNPLUGGED), ("frozen", cameras.FROZEN)],
)
def test_a_failure_is_named_and_the_camera_reconnects(opened, state, trouble):
    camera = opened(hardware(device := ScriptedDevice()))
    until(camera, camera.next_frame)
    device.state = state
    until(camera, lambda: camera.trouble == trouble)
    camera.next_frame()
    assert camera.next_frame() is None
    until(camera, lambda: len(device.opened_on) > 1)
    device.state = "live"
    until(camera, camera.next_frame)
    assert camera.trouble is None


def test_a_frozen_camera_voids_the_round(opened, weights):
    camera = opened(hardware(device := ScriptedDevice()))
    with closing(Watcher(camera, weights)) as watcher:
        watcher.watch([Post(Zone())])
        until(watcher, lambda: watcher.latest and watcher.latest.readings)
        device.state = "frozen"
        watcher.expect(camera.now() + 0.2)
        assert until(watcher, watcher.next_ruling).verdict.calls[0].problem is Problem.NO_PICTURE


def test_doctor_reports_each_camera():
    good, busy = examine_cameras(hardware(ScriptedDevice(), ScriptedDevice("busy")))
    assert good.status != "problem"
    assert "pictures a second" in good.detail
    assert busy.status == "problem"
    assert "Close other programs" in busy.detail
