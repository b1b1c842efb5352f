"""The `sensetag` command: argument parsing only."""
