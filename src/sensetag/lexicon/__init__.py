"""Which senses exist: a compiled wordnet, its ids, relations and morphology."""
