import json
from dataclasses import replace

import numpy as np
import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from sensetag import SensetagError
from sensetag.corpora.catalogue import read_corpus
from sensetag.corpora.records import Instance, LabelledText
from sensetag.evaluation.given import predict
from sensetag.models.folders import model_folder
from sensetag.models.loading import load_model
from sensetag.models.neural.encoder import Encoder, read_vocabulary
from sensetag.models.neural.training.batches import collate
from sensetag.models.neural.training.options import NeuralOptions
from sensetag.models.neural.training.particles import with_particles_moved
from sensetag.models.neural.training.passages import PassageMaker
from sensetag.models.neural.training.restore import restore_network
from sensetag.models.neural.training.run import train_neural
from sensetag.models.neural.training.trainer import Trainer

WORDS = "[PAD] [UNK] [CLS] [SEP] [MASK] the a that our crane waded lifted ate hoisted steel fish"


@pytest.fixture(scope="module")
def options(tmp_path_factory):
    """An untrained toy encoder, which is its own teacher."""
    folder = str(tmp_path_factory.mktemp("encoder"))
    BertTokenizer(vocab={word: n for n, word in enumerate(WORDS.split())}).save_pretrained(folder)
    sizes = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 32}
    torch.manual_seed(0)
    BertModel(BertConfig(vocab_size=16, num_hidden_layers=2, **sizes)).save_pretrained(folder)
    rates = {"encoder_rate": 0.005, "head_rate": 0.005}
    return NeuralOptions(encoder=folder, teacher=folder, layers=1, dimensions=16, epochs=6, **rates)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_training_learns_its_corpus_and_records_how(cranes, miniature, options, tmp_path):
    corpus = read_corpus(str(cranes), miniature)
    train_neural([corpus], tmp_path / "model", miniature, replace(options, epochs=150))
    assert predict(load_model(tmp_path / "model", miniature), corpus, miniature) == corpus.gold()
    manifest = json.loads((tmp_path / "model/manifest.json").read_text())
    assert (manifest["format_version"], manifest["inventory"]["name"]) == (1, "miniature")
    assert (manifest["training_data"][0]["instances"], manifest["options"]["epochs"]) == (4, 150)
    assert not (tmp_path / "model.checkpoint").exists()


def test_a_resumed_run_gives_the_same_files_as_a_whole_one(
    cranes, miniature, options, tmp_path, monkeypatch
):
    corpora = [read_corpus(str(cranes), miniature)]
    train_neural(corpora, tmp_path / "whole", miniature, options)
    steps, take_step = [], Trainer._step

    def stopping_once(self, rows, step, total):
        steps.append(step)
        if len(steps) == 4:
            raise KeyboardInterrupt
        return take_step(self, rows, step, total)

    monkeypatch.setattr(Trainer, "_step", stopping_once)
    with pytest.raises(KeyboardInterrupt):
        train_neural(corpora, tmp_path / "resumed", miniature, options)
    assert not (tmp_path / "resumed").exists()
    with pytest.raises(SensetagError, match="other data or options"):
        train_neural(corpora, tmp_path / "resumed", miniature, replace(options, seed=1))
    train_neural(corpora, tmp_path / "resumed", miniature, options)
    assert steps == [1, 2, 3, 4, 4, 5, 6]
    assert files(tmp_path / "resumed") == files(tmp_path / "whole")


def test_the_onnx_graph_agrees_with_pytorch(wordnet):
    folder, text = model_folder("small"), "Mrs Lee's unflappable crane waded off. It ate."
    encoder, vocabulary = Encoder(folder), read_vocabulary(folder)
    ours = encoder.encode(next(encoder.windows(text)))
    passages = list(PassageMaker(wordnet, vocabulary).passages(LabelledText("own", text, ())))
    # A second segment in the row must change nothing.
    batch = collate([[passages, passages[:1]]], vocabulary, None)
    network = restore_network(folder).eval()
    with torch.no_grad():
        states = network(torch.as_tensor(batch.tokens))[: len(ours.contexts)]
        for found, expected in zip(
            ours, (network.context(states), network.roles(states)), strict=True
        ):
            assert np.linalg.norm(found - expected.numpy()) < 0.1 * np.linalg.norm(found)


def test_the_command_trains_on_from_the_shipped_model(run, cranes):
    run("train", "neural", cranes, "--from", "small", "--epochs", "1", "-o", "mine")
    assert "bank%1:14:00::" in run("tag", "-m", "mine", "-t", "She paid the cheque into the bank.")
    assert "--overwrite" in run("train", "neural", cranes, "-o", "mine", fails=True)


def test_a_particle_moves_past_its_object():
    instance = Instance(((12, 22),), "call_off", "v", "1", ("call_off%2:41:00::",))
    [moved] = with_particles_moved(
        LabelledText("1", "Rain! So we called off the big game.", (instance,))
    )
    assert moved.text == "So we called the big game off."
    assert [moved.text[slice(*span)] for span in moved.instances[0].spans] == ["called", "off"]
