"""Running a model or the whole tagger over a corpus."""
