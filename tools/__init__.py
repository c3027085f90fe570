"""Training, benchmarks and picture making. Not installed; run as `python -m tools.NAME`."""
