"""The camera code, against scripted capture devices."""

import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing

import cv2
import pytest

from rpsinc.doctor import examine_cameras
from tests.support.devices import ScriptedDevice, hardware
from vision.capture import camera as cameras
from vision.capture.camera import Camera
from vision.detection.problems import Problem
from vision.pipeline import ZoneConfig
from vision.pipeline_thread import PipelineThread
from vision.tracking.frame_reader import FrameReader


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield lambda hardware, wanted=None, **options: stack.enter_context(
            closing(Camera(hardware, wanted, **options))
        )


def until(tended, condition):
    for _ in range(3000):
        tended.poll()
        if result := condition():
            return result
        time.sleep(0.01)
    raise AssertionError("it never happened")


NOTE_AS_OPENCV_LOADS = """
import os, sys
def note(event, given):
    if event == "import" and given[0] == "cv2":
        print(os.environ.get("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS"), flush=True)
        os._exit(0)
sys.addaudithook(note)
from rpsinc.cli import main
main()
"""


@pytest.mark.parametrize("command", ["", "play", "doctor", "calibrate", "showdown", "demo"])
def test_windows_is_told_to_open_cameras_quickly_before_opencv_loads(command, monkeypatch):
    monkeypatch.delenv("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS")
    arguments = [sys.executable, "-c", NOTE_AS_OPENCV_LOADS, *command.split()]
    assert subprocess.check_output(arguments, text=True, timeout=60).strip() == "0"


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
    with closing(PipelineThread(camera, FrameReader(weights)).start()) as thread:
        thread.watch([ZoneConfig()])
        until(thread, lambda: thread.latest and thread.latest.readings)
        device.state = "frozen"
        thread.expect(camera.now() + 0.2)
        assert until(thread, thread.next_verdict).hands[0].problem is Problem.NO_PICTURE


def test_doctor_reports_each_camera():
    good, busy = examine_cameras(hardware(ScriptedDevice(), ScriptedDevice("busy")))
    assert good.status != "problem"
    assert "pictures a second" in good.detail
    assert busy.status == "problem"
    assert "Close other programs" in busy.detail
