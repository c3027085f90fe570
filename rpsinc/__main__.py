"""`python -m rpsinc` is the same as `rpsinc`."""

from rpsinc.cli import main

main()
