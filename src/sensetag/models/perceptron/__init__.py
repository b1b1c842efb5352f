"""Ciaramita, Hofmann and Johnson's (2003) perceptrons, and naive Bayes on the same features."""
