import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from sensetag import SensetagError
from sensetag.classes.saved import read_classes
from sensetag.corpora.catalogue import read_corpus
from sensetag.corpora.records import Instance, LabelledText
from sensetag.evaluation.given import predict
from sensetag.models.folders import model_folder
from sensetag.models.loading import load_model
from sensetag.models.neural.encoder import Encoder
from sensetag.models.neural.exits import Tokens
from sensetag.models.neural.training.batches import collate
from sensetag.models.neural.training.options import NeuralOptions
from sensetag.models.neural.training.particles import with_particles_moved
from sensetag.models.neural.training.passages import PassageMaker
from sensetag.models.neural.training.restore import restore_network
from sensetag.models.neural.training.run import train_neural
from sensetag.models.neural.training.senses import SenseVectors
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
    shape = {"layers": 2, "early_layers": 1, "dimensions": 16}
    return NeuralOptions(encoder=folder, teacher=folder, epochs=6, **shape, **rates)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_training_learns_its_corpus_and_records_how(cranes, miniature, options, tmp_path):
    corpus = read_corpus(str(cranes), miniature)
    train_neural([corpus], tmp_path / "model", miniature, replace(options, epochs=150))
    for name in ("model", "model:fast"):
        model = load_model(str(tmp_path / name), miniature)
        assert predict(model, corpus, miniature) == corpus.gold()
    manifest = json.loads((tmp_path / "model/manifest.json").read_text())
    assert (manifest["format_version"], manifest["inventory"]["name"]) == (2, "miniature")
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


@pytest.mark.parametrize("early", [False, True])
def test_the_onnx_graph_agrees_with_pytorch(wordnet, early):
    folder, text = model_folder("small"), "Mrs Lee's unflappable crane waded off. It ate."
    encoder = Encoder(folder, early=early)
    ours = encoder.encode(next(encoder.vocabulary.windows(text)))
    maker = PassageMaker(wordnet, encoder.vocabulary)
    passages = list(maker.passages(LabelledText("own", text, ())))
    # A second segment in the row must change nothing.
    batch = collate([[passages, passages[:1]]], encoder.vocabulary, None)
    with torch.no_grad():
        exits = restore_network(folder).eval()(Tokens(*torch.as_tensor(batch.tokens)))
    for found, expected in zip(ours[:2], exits[early][:2], strict=True):
        assert np.linalg.norm(found - expected[: len(found)].numpy()) < 0.1 * np.linalg.norm(found)


def test_an_adapter_learns_teaches_and_refuses_other_weights(cranes, miniature, options, tmp_path):
    corpus = read_corpus(str(cranes), miniature)
    encoder = shutil.copytree(options.encoder, tmp_path / "encoder")
    adapter = replace(options, encoder=str(encoder), adapter_rank=4, label_density=99, epochs=150)
    train_neural([corpus], tmp_path / "adapter", miniature, adapter)
    assert predict(load_model(tmp_path / "adapter", miniature), corpus, miniature) == corpus.gold()

    # The pupil sees one label, so the other answers must come from its teacher.
    texts = [corpus.texts[0], *[replace(corpus.texts[0], instances=())] * 3]
    texts[0] = replace(texts[0], instances=texts[0].instances[:1])
    pupil = replace(options, distil=str(tmp_path / "adapter"), epochs=60)
    train_neural([replace(corpus, texts=tuple(texts))], tmp_path / "pupil", miniature, pupil)
    assert predict(load_model(tmp_path / "pupil", miniature), corpus, miniature) == corpus.gold()

    again = replace(pupil, start_from=str(tmp_path / "pupil"), epochs=3, blend=1.0)
    train_neural([corpus], tmp_path / "blended", miniature, again)
    tables = [np.load(tmp_path / name / "senses.npy") for name in ("pupil", "blended")]
    assert np.array_equal(*tables)

    BertModel(BertConfig.from_pretrained(encoder)).save_pretrained(encoder)
    with pytest.raises(SensetagError, match="not the weights that the adapter was made for"):
        load_model(tmp_path / "adapter", miniature)


def test_calibration_lowers_the_confidence_of_a_model_that_is_often_wrong(
    cranes, miniature, options, tmp_path
):
    corpus = read_corpus(str(cranes), miniature)
    [text] = corpus.texts
    same = tuple(replace(one, gold=text.instances[0].gold) for one in text.instances)
    other = replace(corpus, texts=(replace(text, instances=same),) * 20)
    train_neural(
        [corpus], tmp_path / "m", miniature, replace(options, epochs=80), validation=[other]
    )
    model = load_model(tmp_path / "m", miniature)
    found = [one for part in model.find([text.text]) for one in part.found]
    assert np.mean([one.chance * one.senses[0][1] for one in found]) == pytest.approx(0.5, abs=0.1)


def test_a_learned_class_is_shared_by_its_synsets(miniature, options, tmp_path):
    (tmp_path / "map.tsv").write_text("sense\tclass\ncrane%1:05:00::\t0\ntall%3:08:00::\t0\n")
    classes = read_classes([tmp_path / "map.tsv"], miniature)
    own_only = replace(options, components=("own",))
    senses = SenseVectors(miniature, torch.zeros(8, 1), own_only, classes)
    senses(np.array(list(classes)[:1]))[1].sum().backward()
    senses.step(0.1)
    assert set(np.flatnonzero(senses.eval()(np.arange(8))[1].detach().any(1))) == set(classes)


def test_a_particle_moves_past_its_object():
    instance = Instance(((12, 22),), "call_off", "v", "1", ("call_off%2:41:00::",))
    [moved] = with_particles_moved(
        LabelledText("1", "Rain! So we called off the big game.", (instance,))
    )
    assert moved.text == "So we called the big game off."
    assert [moved.text[slice(*span)] for span in moved.instances[0].spans] == ["called", "off"]
