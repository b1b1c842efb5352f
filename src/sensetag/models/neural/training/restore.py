"""Turning an exported model back into float weights, to train it further."""

import json
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from transformers import BertConfig, BertModel

from sensetag.lexicon.wordnet import WordNet
from sensetag.models.folders import reading_model
from sensetag.models.neural.encoder import GRAPH_FILE
from sensetag.models.neural.table import SenseTable
from sensetag.models.neural.training.graph import PROJECTIONS
from sensetag.models.neural.training.network import Network
from sensetag.text.words import Shape


def restore_network(folder: Path) -> Network:
    """The network with its weights dequantised."""
    with reading_model(folder / GRAPH_FILE):
        model = onnx.load(folder / GRAPH_FILE, load_external_data=False)
        sizes = json.loads(model.metadata_props[0].value)
    saved = {c.name: torch.tensor(numpy_helper.to_array(c)) for c in model.graph.initializer}
    for name in [name for name in saved if f"{name}.scale" in saved]:
        values = saved[name] * saved[f"{name}.scale"]
        saved[name] = (
            values if "embeddings" in name else values.T * saved.get(f"{name}.shrinking", 1)
        )
    for name in [name for name in saved if name.endswith(("self.weight", "self.bias"))]:
        layer, _, part = name.rpartition(".")
        for projection, values in zip(PROJECTIONS, saved[name].chunk(3), strict=True):
            saved[f"{layer}.{projection}.{part}"] = values
    config = BertConfig(**sizes, type_vocab_size=len(Shape), attention_probs_dropout_prob=0.0)
    network = Network(BertModel(config, add_pooling_layer=False), len(saved["context.bias"]))
    for name in ("role.weight", "role.bias"):
        saved[name] = torch.linalg.pinv(network.role_parts) @ saved[name]
    network.load_state_dict({name: saved[name] for name in network.state_dict()})
    return network


def restore_table(folder: Path, wordnet: WordNet) -> torch.Tensor:
    """The sense vectors, (synsets, dimensions)."""
    table = SenseTable(folder, wordnet)
    return torch.from_numpy(table.vectors * table.scales[:, None])
