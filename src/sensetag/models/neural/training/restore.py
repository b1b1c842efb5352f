"""Turning an exported model back into float weights, to train it further."""

import json
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import numpy_helper
from onnx.external_data_helper import ExternalDataInfo, uses_external_data
from transformers import BertConfig, BertModel

from sensetag.models.folders import reading_model
from sensetag.models.neural.encoder import EARLY_GRAPH_FILE, GRAPH_FILE, WEIGHTS_FILE
from sensetag.models.neural.training.graph import PROJECTIONS
from sensetag.models.neural.training.network import Network
from sensetag.text.words import Shape


def restore_network(folder: Path) -> Network:
    """The network with its weights dequantised."""
    saved, sizes = _read(folder / GRAPH_FILE)
    config = BertConfig(**sizes, type_vocab_size=len(Shape), attention_probs_dropout_prob=0.0)
    network = Network(BertModel(config, add_pooling_layer=False), len(saved["context.bias"]))
    if (folder / EARLY_GRAPH_FILE).exists():
        early = _read(folder / EARLY_GRAPH_FILE)[0]
        network.add_early_exit(sum(name.endswith("self.bias") for name in early))
        saved |= early
    for name in [name for name in saved if ".role." in f".{name}"]:
        saved[name] = torch.linalg.pinv(network.role_parts) @ saved[name]
    network.load_state_dict({name: saved[name] for name in network.state_dict()})
    return network


def _read(path: Path) -> tuple[dict[str, torch.Tensor], dict[str, Any]]:
    """A graph's weights under their PyTorch names, and the encoder's sizes."""
    with reading_model(path):
        model = onnx.load(path, load_external_data=False)
        sizes = json.loads(model.metadata_props[0].value)
        for constant in filter(uses_external_data, model.graph.initializer):
            # ONNX's own loader refuses a hard link, and some installers make them.
            place = ExternalDataInfo(constant)
            with path.with_name(WEIGHTS_FILE).open("rb") as weights:
                weights.seek(place.offset or 0)
                constant.raw_data = weights.read(place.length)
            constant.data_location = onnx.TensorProto.DEFAULT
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
    return saved, sizes
