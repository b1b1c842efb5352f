"""`python -m sensetag`."""

from sensetag.cli.main import main

main()
