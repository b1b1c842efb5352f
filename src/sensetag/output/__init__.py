"""Writing results for people and for programs."""
