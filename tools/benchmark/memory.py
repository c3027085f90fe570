"""Measures the most memory that a run of the real command takes."""

import subprocess
import sys
import time
from dataclasses import dataclass

# A child inherits its parent's peak, so the command is started from a small process.
_GO_BETWEEN = """
import resource, subprocess, sys
status = subprocess.call([sys.executable, "-m", "rpsinc", *sys.argv[1:]], stdout=subprocess.DEVNULL)
print(status, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
_UNIT_BYTES = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Cost:
    """What a run took, and its complaint if it failed."""

    megabytes: float
    seconds: float
    complaint: str | None


def cost_of(*arguments: object) -> Cost:
    """Run `rpsinc` with these arguments."""
    started, command = time.monotonic(), [sys.executable, "-c", _GO_BETWEEN, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    status, peak = map(int, done.stdout.split())
    complaint = done.stderr.strip() if status else None
    return Cost(peak * _UNIT_BYTES / 1e6, time.monotonic() - started, complaint)
