"""A whole training run: from an encoder or a model to a model folder."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import torch
import transformers

from sensetag.corpora.records import Corpus
from sensetag.errors import SensetagError
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.folders import check_destination, model_folder, read_manifest, saving_model
from sensetag.models.neural.encoder import GRAPH_FILE, VOCABULARY_FILE, read_vocabulary
from sensetag.models.neural.pieces import Vocabulary
from sensetag.models.neural.table import SCALES_FILE, VECTORS_FILE
from sensetag.models.neural.training.glosses import gloss_features
from sensetag.models.neural.training.graph import build_graph, quantise
from sensetag.models.neural.training.hardware import best_hardware
from sensetag.models.neural.training.network import Network, pretrained_network
from sensetag.models.neural.training.options import NeuralOptions
from sensetag.models.neural.training.restore import restore_network, restore_table
from sensetag.models.neural.training.senses import SenseVectors
from sensetag.models.neural.training.trainer import Trainer

# Six bits a value: the wheel's compression then takes a third off the table.
_TABLE_LEVELS = 31
_SYNSETS_AT_ONCE = 8192


def train_neural(
    corpora: Sequence[Corpus],
    folder: Path,
    wordnet: WordNet,
    options: NeuralOptions,
    *,
    validation: Sequence[Corpus] = (),
    overwrite: bool = False,
) -> None:
    """Train and export. Until that is done, `FOLDER.checkpoint` lets the same call resume."""
    check_destination(folder, overwrite=overwrite)
    for corpus in corpora:
        if not any("%" in gold[0] for gold in corpus.gold().values()):
            remedy = "give a corpus with WordNet sense keys, or put its gold key beside it"
            raise SensetagError(f"{corpus.name}: no senses to learn; {remedy}")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    torch.manual_seed(options.seed)
    hardware = best_hardware()
    if options.start_from:
        manifest = read_manifest(model_folder(options.start_from), wordnet)
        network, vocabulary = restore_network(manifest.folder), read_vocabulary(manifest.folder)
        inherited = ("encoder", "teacher", "layers", "dimensions")
        options = replace(options, **{name: manifest.options[name] for name in inherited})
        senses = SenseVectors(wordnet, restore_table(manifest.folder, wordnet), options)
        torch.nn.init.eye_(senses.projection.weight)
    else:
        try:
            network, vocabulary = pretrained_network(options)
            features = gloss_features(wordnet, options.teacher, hardware)
        except OSError as error:
            cause = str(error).splitlines()[0]
            remedy = "check the name and the network, or start --from small"
            raise SensetagError(f"cannot get a pretrained encoder ({cause}); {remedy}") from error
        senses = SenseVectors(wordnet, features, options)
    checkpoint = Path(f"{folder.resolve()}.checkpoint")
    trainer = Trainer(network, senses, vocabulary, wordnet, options, hardware)
    trainer.fit(corpora, validation, checkpoint)
    with saving_model(
        folder,
        kind="neural",
        wordnet=wordnet,
        corpora=corpora,
        options=asdict(options),
        overwrite=overwrite,
    ) as draft:
        export(network, senses, vocabulary, draft)
    checkpoint.unlink()


@torch.no_grad()
def export(network: Network, senses: SenseVectors, vocabulary: Vocabulary, folder: Path) -> None:
    """Write the graph, the vocabulary, and each sense's components summed into one table."""
    (folder / GRAPH_FILE).write_bytes(build_graph(network).SerializeToString())
    (folder / VOCABULARY_FILE).write_text(vocabulary.tokenizer.to_str(), encoding="utf-8")
    count = len(senses.features)
    blocks = np.split(np.arange(count), range(_SYNSETS_AT_ONCE, count, _SYNSETS_AT_ONCE))
    vectors, scales = quantise(torch.cat([senses(b)[1].cpu() for b in blocks]), _TABLE_LEVELS)
    np.save(folder / VECTORS_FILE, vectors)
    np.save(folder / SCALES_FILE, scales)
