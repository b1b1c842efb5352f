"""Fitting the small network that turns what the encoder makes of a definition into a vector.

It learns to rank a word's senses as the model's own table does, from their definitions alone.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from sensetag.cache import Arrays
from sensetag.corpora.records import Corpus
from sensetag.models.interface import Question
from sensetag.models.neural.definitions import plain_vectors, read_definitions
from sensetag.models.neural.encoder import Encoded
from sensetag.models.neural.model import NeuralModel
from sensetag.models.neural.ragged import Indices, expand
from sensetag.models.neural.table import Floats
from sensetag.models.neural.targets import Placed, answer_targets
from sensetag.models.neural.training.objective import log_softmax
from sensetag.text.windows import Window

_CHARACTERS = 2_000_000
_HIDDEN = 1024
_EPOCHS = 16
_ENTRIES_AT_ONCE = 96
_USES_AN_ENTRY = 12
_DROPOUT = 0.25
_RATE = 3e-3
# The weight of staying near the table's own vector, which carries over to words unseen here.
_IMITATION = 0.02


class Material(NamedTuple):
    """Uses of words in order of entry, and the features of those entries' senses."""

    entries: Indices
    contexts: Floats
    senses: Indices
    features: Floats


def gather(model: NeuralModel, corpora: Sequence[Corpus]) -> Material:
    """The model's reading of the most densely labelled texts, and of their words' definitions."""
    lexicon, sizes = model.lexicon, np.diff(model.lexicon.entry_senses)
    texts = [text for corpus in corpora for text in corpus.texts if text.instances]
    texts.sort(key=lambda text: len(text.text) / len({one.lemma for one in text.instances}))
    texts.sort(key=lambda text: not text.hints)
    ends = np.cumsum([len(text.text) for text in texts])
    questions = [Question(t.text, t.instances) for t in texts[: 1 + ends.searchsorted(_CHARACTERS)]]

    def uses(
        _: Window, encoded: Encoded, placed: list[Placed]
    ) -> Iterator[tuple[int, tuple[int, Floats]]]:
        for number, target, words in placed:
            entry = lexicon.entry(target.lemma, target.pos)
            if entry is not None and sizes[entry] > 1:
                yield number, (entry, encoded.contexts[words].mean(0))

    found = [use for own in answer_targets(model.encoder, questions, uses) for use in own if use]
    found.sort(key=lambda use: use[0])
    entries = np.array([entry for entry, _ in found], np.int64)
    senses = expand(lexicon.entry_senses, np.unique(entries))[0]
    read = read_definitions(lexicon, senses.tolist(), model.encoder, 0)
    features = np.array([own for own, _ in read])
    return Material(entries, np.array([context for _, context in found]), senses, features)


def fit_refiner(model: NeuralModel, material: Material) -> Arrays:
    """The arrays of `definitions.REFINER_FILE`."""
    torch.manual_seed(0)
    random, lexicon = np.random.default_rng(0), model.lexicon
    features, contexts = torch.tensor(material.features), torch.tensor(material.contexts)
    plain = torch.tensor(plain_vectors(material.features))
    table = torch.tensor(model.chooser.table.dense(lexicon.sense_synset[material.senses]))
    first = nn.Linear(features.shape[1], _HIDDEN)
    second = nn.Linear(_HIDDEN, table.shape[1], bias=False)
    direct = nn.Linear(features.shape[1], table.shape[1], bias=False)
    nn.init.normal_(first.weight, std=0.3)
    for layer in (second, direct):
        nn.init.zeros_(layer.weight)
    weights = [*first.parameters(), second.weight, direct.weight]
    optimiser = torch.optim.AdamW(weights, _RATE, fused=True)

    entries, starts = np.unique(material.entries, return_index=True)
    uses = [range(*pair) for pair in pairwise([*starts.tolist(), len(contexts)])]
    order = np.concatenate([random.permutation(len(entries)) for _ in range(_EPOCHS)])
    for start in range(0, len(order), _ENTRIES_AT_ONCE):
        optimiser.param_groups[0]["lr"] = _RATE * (1 - start / len(order))
        chosen = order[start : start + _ENTRIES_AT_ONCE].tolist()
        rows = np.concatenate([random.permutation(uses[n])[:_USES_AN_ENTRY] for n in chosen])
        senses, owners, _ = expand(lexicon.entry_senses, material.entries[rows])
        used, local = map(
            torch.tensor, np.unique(material.senses.searchsorted(senses), False, True)
        )
        inputs = nn.functional.dropout(features[used], _DROPOUT)
        vectors = plain[used] + second(first(inputs).relu()) + direct(inputs)
        paired, groups = contexts[rows[owners]], torch.tensor(owners)
        wanted, found = (
            log_softmax((paired * own.index_select(0, local)).sum(1), groups)
            for own in (table[used], vectors)
        )
        imitation = (vectors - table[used]).square().sum(1).mean()
        torch.autograd.backward(-(wanted.exp() * found).sum() / len(rows) + _IMITATION * imitation)
        optimiser.step()
        optimiser.zero_grad()
    named = zip(("first", "bias", "second", "direct"), weights, strict=True)
    return {name: own.detach().half().numpy().T for name, own in named}
