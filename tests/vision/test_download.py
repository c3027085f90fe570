"""The real pip, against an index on this machine that fails in each of the usual ways."""

import os
import shutil
import socket
import ssl
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
import trustme

from models import hand_weights
from models.errors import DownloadError
from models.hand_weights import load_weights

WHEEL = "mediapipe-0.10.21-cp311-cp311-manylinux_2_28_x86_64.whl"


class Index(BaseHTTPRequestHandler):
    def do_GET(self):
        listing = f'<a href="/{WHEEL}#sha256={"0" * 64}">{WHEEL}</a>'
        page = "<p>Sign in to the hotel's network" if "hotel" in self.path else listing
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(page.encode())

    def do_CONNECT(self):
        self.send_error(407)

    def log_message(self, *_):
        pass


@pytest.fixture
def index(tmp_path, monkeypatch):
    """Gives a server that is not yet serving. pip knows of no index but what a test names."""
    monkeypatch.setattr(hand_weights, "cache_path", lambda: tmp_path / "cache" / "weights.task")
    for name in list(os.environ):
        if name.upper().startswith("PIP_") or name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    with HTTPServer(("127.0.0.1", 0), Index) as server:
        yield server


def reason(server, monkeypatch, url, proxy=None):
    here = f"127.0.0.1:{server.server_port}"
    monkeypatch.setenv("PIP_INDEX_URL", url.format(here=here))
    if proxy:
        monkeypatch.setenv("HTTPS_PROXY", proxy.format(here=here))
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    try:
        with pytest.raises(DownloadError, match="--model") as raised:
            load_weights()
    finally:
        server.shutdown()
    assert list(hand_weights.cache_path().parent.iterdir()) == []
    return raised.value.reason


def test_no_network(index, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        assert "no network" in reason(index, monkeypatch, url)


def test_a_proxy_that_refuses(index, monkeypatch):
    assert "proxy" in reason(index, monkeypatch, "https://{here}", proxy="http://{here}")


def test_a_certificate_that_is_not_trusted(index, monkeypatch):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    index.socket = context.wrap_socket(index.socket, server_side=True)
    assert "certificate" in reason(index, monkeypatch, "https://{here}")


def test_a_damaged_file(index, monkeypatch):
    assert "damaged" in reason(index, monkeypatch, "http://{here}")


def test_a_sign_in_page(index, monkeypatch):
    assert "sign-in page" in reason(index, monkeypatch, "http://{here}/hotel")


def test_a_full_disk(index, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=30_000_000))
    assert "disk is full" in reason(index, monkeypatch, "http://{here}")
