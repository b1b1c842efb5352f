"""A whole training run: from an encoder or a model to a model folder."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch

from sensetag.corpora.records import Corpus
from sensetag.errors import SensetagError
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.adapter.network import AdaptedNetwork
from sensetag.models.folders import (
    Manifest,
    check_destination,
    model_folder,
    read_manifest,
    saving_model,
)
from sensetag.models.neural.definitions import REFINER_FILE
from sensetag.models.neural.encoder import read_vocabulary
from sensetag.models.neural.hardware import Hardware, best_hardware
from sensetag.models.neural.hub import downloading
from sensetag.models.neural.model import NeuralModel
from sensetag.models.neural.pieces import Vocabulary
from sensetag.models.neural.table import SenseTable
from sensetag.models.neural.training.blend import blend
from sensetag.models.neural.training.calibrate import calibrate
from sensetag.models.neural.training.export import export
from sensetag.models.neural.training.glosses import gloss_features
from sensetag.models.neural.training.network import Network, pretrained_network
from sensetag.models.neural.training.options import NeuralOptions
from sensetag.models.neural.training.refiner import fit_refiner, gather
from sensetag.models.neural.training.restore import restore_network
from sensetag.models.neural.training.senses import SenseVectors
from sensetag.models.neural.training.teacher import Teacher
from sensetag.models.neural.training.trainer import Trainer


def train_neural(
    corpora: Sequence[Corpus],
    folder: Path,
    wordnet: WordNet,
    options: NeuralOptions,
    *,
    validation: Sequence[Corpus] = (),
    classes: Mapping[int, Iterable[str]] | None = None,
    overwrite: bool = False,
) -> None:
    """Train and export. Until that is done, `FOLDER.checkpoint` lets the same call resume.

    Confidence is calibrated on `validation`. `classes` has the learned classes of some synsets.
    """
    check_destination(folder, overwrite=overwrite)
    for corpus in corpora:
        if not any("%" in gold[0] for gold in corpus.gold().values()):
            remedy = "put its gold key beside it, or for labels of your own, add --from small"
            raise SensetagError(f"{corpus.name}: no WordNet senses to learn; {remedy}")
    torch.manual_seed(options.seed)
    hardware = best_hardware()
    start = None
    if options.start_from:
        start = read_manifest(model_folder(options.start_from), wordnet)
        if start.kind != "neural":
            raise SensetagError(f"{options.start_from}: cannot be trained further; give small")
        inherited = ["teacher", "dimensions", *["encoder", "layers"] * (not options.adapter_rank)]
        options = replace(options, **{name: start.options[name] for name in inherited})
    options = replace(options, plain_layers=min(options.plain_layers, options.layers // 2))
    teacher = Teacher(options.distil, wordnet, hardware.device) if options.distil else None
    network, vocabulary = _network(options, start, hardware)
    features = gloss_features(wordnet, options.teacher, hardware)
    senses = SenseVectors(wordnet, features, options, classes)
    if start:
        first_table = torch.from_numpy(SenseTable.read(start.folder, wordnet).dense())
        senses.start_from(first_table)
    checkpoint = Path(f"{folder.resolve()}.checkpoint")
    trainer = Trainer(network, senses, vocabulary, wordnet, options, hardware, teacher)
    trainer.fit(corpora, validation, checkpoint)
    table = senses.table()
    if start and options.blend and isinstance(network, Network):
        blend(network, start.folder, options.blend)
        table = table.lerp(first_table, options.blend)
    check_destination(folder, overwrite=overwrite)
    save_network(network, table, vocabulary, folder, wordnet, options, corpora, validation)
    checkpoint.unlink(missing_ok=True)


def _network(
    options: NeuralOptions, start: Manifest | None, hardware: Hardware
) -> tuple[Network | AdaptedNetwork, Vocabulary]:
    if options.adapter_rank:
        sizes = (options.layers, options.plain_layers, options.adapter_rank, options.dimensions)
        adapted = AdaptedNetwork(options.encoder, *sizes)
        adapted.set_precision(hardware.precision)
        return adapted, adapted.vocabulary
    if start:
        network, vocabulary = restore_network(start.folder), read_vocabulary(start.folder)
    else:
        with downloading(options.encoder):
            network, vocabulary = pretrained_network(options)
    network.add_early_exit(options.early_layers)
    return network, vocabulary


def save_network(
    network: Network | AdaptedNetwork,
    table: torch.Tensor,
    vocabulary: Vocabulary,
    folder: Path,
    wordnet: WordNet,
    options: NeuralOptions,
    corpora: Sequence[Corpus],
    validation: Sequence[Corpus],
) -> None:
    """Write the model folder, in place of any model there."""
    settings: dict[str, Any] = asdict(options)
    kind = "adapter" if isinstance(network, AdaptedNetwork) else "neural"
    with saving_model(
        folder, kind=kind, wordnet=wordnet, corpora=corpora, options=settings, overwrite=True
    ) as draft:
        export(network, table, vocabulary, draft)
        if isinstance(network, AdaptedNetwork):
            settings["encoder_digest"] = network.encoder_digest
            return
        manifest = Manifest(draft, kind, settings, "")
        model = NeuralModel(manifest, wordnet)
        if len((material := gather(model, corpora)).entries):
            np.savez(draft / REFINER_FILE, allow_pickle=False, **fit_refiner(model, material))
        exits = {"last": options.rarity, "early": options.early_rarity}
        settings["calibration"] = {name: {"rarity": rarity} for name, rarity in exits.items()}
        for name in ["last", *["early"] * bool(network.early)]:
            model = NeuralModel(manifest, wordnet, early=name == "early")
            settings["calibration"][name] = calibrate(model, validation)._asdict()
