"""Class maps that `sensetag classes` wrote, read back for the neural model."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from sensetag.errors import SensetagError
from sensetag.lexicon.wordnet import WordNet
from sensetag.reading import read_text
from sensetag.tables import Columns, read_table

_COLUMNS = Columns(required={"sense": (), "class": ()}, optional={})


def read_classes(paths: Iterable[Path], wordnet: WordNet) -> dict[int, list[str]]:
    """Each synset's classes: those of its senses, kept apart by file."""
    classes = defaultdict(set)
    for number, path in enumerate(paths):
        for row in read_table(read_text(path), str(path), _COLUMNS):
            if (sense := wordnet.sense_index(row.text("sense"))) is None:
                raise SensetagError(f"{row.place}: no such sense; export the map again")
            classes[int(wordnet.sense_synset[sense])].add(f"{number}.{row.text('class')}")
    return {synset: sorted(own) for synset, own in classes.items()}
