"""A sense table for a lexicon that the model was not trained on, from its definitions."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path

import numpy as np

from sensetag import __version__
from sensetag.cache import Arrays, cached
from sensetag.lexicon.lexicon import Lexicon
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.folders import Manifest, reading_model
from sensetag.models.neural.encoder import Encoder
from sensetag.models.neural.pieces import WINDOW
from sensetag.models.neural.table import Floats, SenseTable, quantise
from sensetag.progress import progress_bar
from sensetag.text.candidates import CandidateFinder
from sensetag.text.windows import Window, pack_windows
from sensetag.text.words import split_words, words_in

REFINER_FILE = "refiner.npz"

# Shares in a vector's direction, beside the definition head's 1. Chosen on held-out data.
_HEADWORD = 0.6
_EXAMPLE = 0.5
_LENGTH = 3.0
_MOST_EXAMPLES = 5
_LONGEST_TEXT = 2000
_SENSES_AT_ONCE = 512


def embed_definitions(
    lexicon: Lexicon, trained: SenseTable, manifest: Manifest, encoder: Callable[[], Encoder]
) -> SenseTable:
    """The table for `lexicon`, from the cache if this model made it before.

    A sense that is alone in its entry needs no vector. Another wordnet's synset that has one of
    WordNet 3.0's keys takes the `trained` vector.
    """

    def embedded() -> Arrays:
        synsets, sizes = lexicon.sense_synset, np.diff(lexicon.entry_senses)
        vectors = np.zeros((synsets.max() + 1, trained.vectors.shape[1]), np.int8)
        scales = np.zeros(len(vectors), np.float32)
        for new, old in _shared_synsets(lexicon, trained.lexicon):
            vectors[new], scales[new] = trained.vectors[old], trained.scales[old]
        competing = np.flatnonzero((sizes > 1).repeat(sizes)).tolist()
        wanted = {int(synsets[s]): s for s in competing if not scales[synsets[s]]}
        refiner, rows = _read_refiner(manifest.folder), iter(wanted)
        senses = list(wanted.values())
        readings = read_definitions(lexicon, senses, encoder(), _MOST_EXAMPLES)
        readings = _centred(readings, lexicon.sense_entry[senses].tolist())
        while block := list(islice(readings, _SENSES_AT_ONCE)):
            features, examples = map(np.array, zip(*block, strict=True))
            own = list(islice(rows, len(block)))
            vectors[own], scales[own] = quantise(_vectors(features, examples, refiner), 127)
        return {"vectors": vectors, "scales": scales}

    arrays = cached("definitions", [__version__, manifest.fingerprint, lexicon.content], embedded)
    if isinstance(lexicon, WordNet):
        return trained._replace(lexicon=lexicon, vectors=arrays["vectors"], scales=arrays["scales"])
    return SenseTable(lexicon, arrays["vectors"], arrays["scales"], trained.temperature)


def _shared_synsets(new: Lexicon, old: Lexicon) -> Iterator[tuple[int, int]]:
    if isinstance(new, WordNet) and isinstance(old, WordNet):
        known = {old.key(sense): own for sense, own in enumerate(old.sense_synset.tolist())}
        for sense, synset in enumerate(new.sense_synset.tolist()):
            if (key := new.key(sense)) in known:
                yield synset, known[key]


def read_definitions(
    lexicon: Lexicon, senses: Sequence[int], encoder: Encoder, most_examples: int
) -> Iterator[tuple[Floats, Floats]]:
    """For each sense, its features and the sum of its headword's contexts in its examples.

    The features are three unit vectors from `headword: definition`: the definition head's, the
    headword's context, and the mean context.
    """
    finder = CandidateFinder(lexicon)

    def window_of(text: str) -> Window:
        words = list(split_words(text[:_LONGEST_TEXT])) or list(split_words("."))
        return next(pack_windows([words], encoder.vocabulary.cut, WINDOW - 2))

    def jobs() -> Iterator[tuple[tuple[list[int], bool], Window]]:
        for sense in senses:
            lemma, definition, examples = lexicon.gloss(sense)
            for window in map(window_of, examples[:most_examples]):
                found = finder.find(window.words)
                uses = [c.words for c in found if c.entry == lexicon.sense_entry[sense]]
                yield from (((list(words), True), window) for words in uses[:1])
            window = window_of(f"{lemma}: {definition}")
            yield (words_in(window.words, [(0, len(lemma))]) or [0], False), window

    uses: list[Floats] = []
    with progress_bar("embedding definitions", unit=" senses", total=len(senses)) as bar:
        for (words, is_example), encoded in encoder.encode_all(jobs()):
            assert encoded
            headword = _unit(encoded.contexts[words].mean(0))
            if is_example:
                uses.append(headword)
                continue
            parts = [_unit(encoded.definition[0]), headword, _unit(encoded.contexts.mean(0))]
            yield np.concatenate(parts), sum(uses, np.zeros_like(headword))
            uses = []
            bar.update()


def _centred(
    readings: Iterator[tuple[Floats, Floats]], entries: list[int]
) -> Iterator[tuple[Floats, Floats]]:
    """Without what all of a word's contexts share, which would favour any sense with an example."""
    for _, group in groupby(zip(entries, readings, strict=True), key=lambda pair: pair[0]):
        own = [reading for _, reading in group]
        shared = np.split(np.mean([features for features, _ in own], axis=0), 3)[1]
        yield from ((features, (_unit(uses) - shared) * uses.any()) for features, uses in own)


def plain_vectors(features: Floats) -> Floats:
    """Sense vectors before a refiner has added to them."""
    definition, headword, _ = np.split(features, 3, axis=1)
    return _LENGTH * _unit(definition + _HEADWORD * headword)


def _vectors(features: Floats, examples: Floats, refiner: Arrays | None) -> Floats:
    vectors = plain_vectors(features)
    if refiner:
        hidden = np.maximum(features @ refiner["first"] + refiner["bias"], 0)
        vectors += hidden @ refiner["second"] + features @ refiner["direct"]
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(lengths * _unit(_unit(vectors) + _EXAMPLE * examples), np.float32)


def _read_refiner(folder: Path) -> Arrays | None:
    if not (folder / REFINER_FILE).exists():
        return None
    with reading_model(folder / REFINER_FILE), np.load(folder / REFINER_FILE) as saved:
        return {name: saved[name].astype(np.float32) for name in saved}


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9))
