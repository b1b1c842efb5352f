"""Answers against gold: scores, intervals and significance."""
