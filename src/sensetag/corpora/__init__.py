"""Labelled data: SemCor, Raganato XML, STREUSLE, the gloss corpus and WordNet's examples."""
