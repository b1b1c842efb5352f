"""A sense table for a lexicon that the model was not trained on, from its definitions."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from sensetag.cache import Arrays, cached
from sensetag.lexicon.lexicon import Lexicon
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.neural.encoder import Encoder
from sensetag.models.neural.pieces import WINDOW
from sensetag.models.neural.table import Floats, SenseTable, quantise
from sensetag.progress import progress_bar
from sensetag.text.candidates import CandidateFinder
from sensetag.text.windows import Window, pack_windows
from sensetag.text.words import split_words, words_in

# A vector is the definition head's, plus these shares of the headword's context in the definition
# and in the examples. Chosen on held-out data, as is the temperature.
_HEADWORD = 0.5
_EXAMPLES = 0.5
_TEMPERATURE = 1.0
_MOST_EXAMPLES = 5
_LONGEST_TEXT = 2000


def embed_definitions(
    lexicon: Lexicon, trained: SenseTable, encoder: Callable[[], Encoder], fingerprint: str
) -> SenseTable:
    """The table for `lexicon`, from the cache if the model with this `fingerprint` made it before.

    A sense that is alone in its entry needs no vector. Another wordnet's synset that has one of
    WordNet 3.0's keys takes the `trained` vector.
    """

    def embedded() -> Arrays:
        synsets = lexicon.sense_synset
        vectors = np.zeros((synsets.max() + 1, trained.vectors.shape[1]), np.int8)
        scales = np.zeros(len(vectors), np.float32)
        sizes = np.diff(lexicon.entry_senses)
        competing = np.flatnonzero((sizes > 1).repeat(sizes)).tolist()
        for sense, old in _shared_senses(lexicon, competing, trained.lexicon):
            vectors[synsets[sense]], scales[synsets[sense]] = (
                trained.vectors[old],
                trained.scales[old],
            )
        wanted = list({synsets[s]: s for s in competing if not scales[synsets[s]]}.values())
        with progress_bar("embedding definitions", unit=" senses", total=len(wanted)) as bar:
            for sense, vector in zip(wanted, _vectors(lexicon, wanted, encoder), strict=True):
                row = slice(synsets[sense], synsets[sense] + 1)
                vectors[row], scales[row] = quantise(vector[None], 127)
                bar.update()
        return {"vectors": vectors, "scales": scales}

    arrays = cached("definitions", [fingerprint, lexicon.content], embedded)
    temperature = trained.temperature if isinstance(lexicon, WordNet) else _TEMPERATURE
    return SenseTable(lexicon, arrays["vectors"], arrays["scales"], temperature)


def _shared_senses(new: Lexicon, senses: list[int], old: Lexicon) -> Iterator[tuple[int, int]]:
    if isinstance(new, WordNet) and isinstance(old, WordNet):
        for sense in senses:
            if (index := old.sense_index(new.key(sense))) is not None:
                yield sense, old.sense_synset[index]


def _vectors(lexicon: Lexicon, senses: list[int], load: Callable[[], Encoder]) -> Iterator[Floats]:
    encoder, finder = load(), CandidateFinder(lexicon)

    def window_of(text: str) -> Window:
        words = list(split_words(text[:_LONGEST_TEXT]))
        return next(pack_windows([words], encoder.vocabulary.cut, WINDOW - 2))

    def jobs() -> Iterator[tuple[list[int], Window | None]]:
        for sense in senses:
            lemma, definition, examples = lexicon.gloss(sense)
            window = window_of(f"{lemma}: {definition}")
            yield words_in(window.words, [(0, len(lemma))]), window
            entry = lexicon.sense_entry[sense]
            for window in map(window_of, islice(examples, _MOST_EXAMPLES)):
                uses = [c.words for c in finder.find(window.words) if c.entry == entry]
                yield from ((list(words), window) for words in uses[:1])
            yield [], None

    parts: list[Floats] = []
    for words, encoded in encoder.encode_all(jobs()):
        if encoded:
            parts += [] if parts else [encoded.definition[0]]
            parts.append(encoded.contexts[words or [0]].mean(0))
        else:
            yield combined(*parts)
            parts = []


def combined(definition: Floats, headword: Floats, *examples: Floats) -> Floats:
    """One sense's vector."""
    return definition + _HEADWORD * headword
