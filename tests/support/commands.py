"""Checks on a finished run of the real command."""

import json


def output(done):
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def complaint(done):
    assert done.returncode != 0
    assert len(done.stderr.splitlines()) == 1, done.stderr
    assert "Unexpected" not in done.stderr
    return done.stderr
