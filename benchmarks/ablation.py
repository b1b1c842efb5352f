"""What each part of a sense vector, and each remedy for rare senses, is worth.

The encoder is frozen and reads the text once, so that a variant trains in seconds. The arguments
are maps from `sensetag classes semcor:train -o FILE`.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from sensetag.classes.saved import read_classes
from sensetag.corpora.catalogue import read_corpus
from sensetag.corpora.wordnet_texts import definition_text
from sensetag.lexicon.wordnet import default_wordnet
from sensetag.models.neural.exits import Exit, Tokens
from sensetag.models.neural.hardware import best_hardware
from sensetag.models.neural.hub import downloading
from sensetag.models.neural.training.batches import collate, pack_rows, segments
from sensetag.models.neural.training.curriculum import in_batches
from sensetag.models.neural.training.glosses import gloss_features
from sensetag.models.neural.training.network import pretrained_network
from sensetag.models.neural.training.objective import run_batch
from sensetag.models.neural.training.options import COMPONENTS, NeuralOptions
from sensetag.models.neural.training.passages import PassageMaker
from sensetag.models.neural.training.senses import SenseVectors
from sensetag.output.columns import aligned

OPTIONS = NeuralOptions(dimensions=128)
EPOCHS = 2
WORDNET = default_wordnet()
HARDWARE = best_hardware()._replace(device=torch.device("cpu"))
SIZES = np.diff(WORDNET.entry_senses)


def mixed_precision():
    return torch.autocast("cpu", HARDWARE.precision, HARDWARE.precision != torch.float32)


@torch.no_grad()
def encoded(texts, network, vocabulary):
    """Batches, each with the states of its words."""
    maker, random = PassageMaker(WORDNET, vocabulary, roles=False), np.random.default_rng(0)
    rows = pack_rows(s for text in texts for s in segments(list(maker.passages(text)), None))
    found = []
    for own in in_batches([rows[n] for n in random.permutation(len(rows))], OPTIONS):
        batch = collate(own, vocabulary, None)
        with mixed_precision():
            [last] = network(Tokens(*torch.as_tensor(batch.tokens)))
        found.append((batch, last.contexts.float()))
    return found


def gold_senses(batch):
    """The sense number of each row of `batch.gold`."""
    ranges = (WORDNET.sense_range(batch.entries[mention]) for mention in batch.gold[:, 0])
    pairs = zip(ranges, batch.gold[:, 1], strict=True)
    return np.array([next(s for s in own if WORDNET.sense_synset[s] == g) for own, g in pairs])


def balanced(batch):
    """Loss weighting, by dropping labels of common senses."""
    chances = (1.0 + WORDNET.sense_count[gold_senses(batch)]) ** -0.3
    return batch._replace(gold=batch.gold[np.random.default_rng(0).random(len(chances)) < chances])


def borrowing(batch):
    """Each use of a monosemous word stands for its most ambiguous synonym."""
    entries = batch.entries.copy()
    for mention, synset in batch.gold:
        if SIZES[entries[mention]] == 1:
            own = WORDNET.synset(synset)
            synonyms = (WORDNET.entry(lemma, own.pos) for lemma in own.lemmas)
            entries[mention] = max(synonyms, key=SIZES.__getitem__)
    return batch._replace(entries=entries)


def trial(data, tests, features, components=COMPONENTS, classes=None):
    """The accuracy on each test."""
    torch.manual_seed(0)
    senses = SenseVectors(WORDNET, features, replace(OPTIONS, components=components), classes)
    head = torch.nn.Linear(data[0][1].shape[1], OPTIONS.dimensions)
    optimiser = torch.optim.AdamW([*head.parameters(), *senses.parameters()], fused=True)

    def run(batch, states):
        with mixed_precision():
            return run_batch([Exit(head(states))], senses, WORDNET, batch)

    order = torch.cat([torch.randperm(len(data)) for _ in range(EPOCHS)]).tolist()
    for step, number in enumerate(order):
        pace = 1 - step / len(order)
        optimiser.param_groups[0]["lr"] = 3e-3 * pace
        run(*data[number]).loss.backward()
        optimiser.step()
        optimiser.zero_grad()
        senses.step(OPTIONS.component_rate * pace)
    senses.eval()
    with torch.no_grad():
        return [
            sum(run(*one).right[0] for one in test)
            / sum(len(np.unique(batch.gold[:, 0])) for batch, _ in test)
            for test in tests
        ]


def main():
    with downloading(OPTIONS.encoder):
        network, vocabulary = pretrained_network(OPTIONS)
    network.context = torch.nn.Identity()
    network.eval()

    def read(name, every=1):
        return encoded(read_corpus(name, WORDNET).texts[::every], network, vocabulary)

    names = ["semcor:held-out", "semeval2007", "semcor:held-out:rare"]
    names.append("wordnet-examples:held-out:rare")
    tests = [read(name) for name in names]
    dense = [text for text in read_corpus("semcor:train", WORDNET).texts if text.hints][:180:2]
    semcor, examples = encoded(dense, network, vocabulary), read("wordnet-examples:train", 3)
    competing = np.flatnonzero(np.repeat(SIZES > 1, SIZES))[::16].tolist()
    definitions = encoded([definition_text(WORDNET, s) for s in competing], network, vocabulary)
    features = gloss_features(WORDNET, OPTIONS.teacher, HARDWARE)
    whole = semcor + examples + definitions
    variants = {
        "all parts": (whole, features),
        **{f"no {part}": (whole, features, tuple(set(COMPONENTS) - {part})) for part in COMPONENTS},
        "with learned classes": (
            *(whole, features, COMPONENTS),
            read_classes(map(Path, sys.argv[1:]), WORDNET),
        ),
        "no related glosses": (whole, features[:, : features.shape[1] // 2]),
        "no WordNet examples": (semcor + definitions, features),
        "no definitions as text": (semcor + examples, features),
        "with loss weighting": ([(balanced(b), states) for b, states in whole], features),
        "with borrowed examples": ([(borrowing(b), states) for b, states in whole], features),
    }
    rows = [["", *names]]
    for name, (data, *settings) in variants.items():
        rows.append([name, *(f"{100 * share:.1f}" for share in trial(data, tests, *settings))])
        print(*rows[-1], file=sys.stderr)
    sys.stdout.writelines(aligned(rows, right=range(1, 5)))


if __name__ == "__main__":
    main()
