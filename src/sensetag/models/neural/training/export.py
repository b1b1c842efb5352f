"""Writing a trained network's files."""

from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save

from sensetag.models.adapter.model import ADAPTER_FILE
from sensetag.models.adapter.network import AdaptedNetwork
from sensetag.models.neural.encoder import VOCABULARY_FILE
from sensetag.models.neural.pieces import Vocabulary
from sensetag.models.neural.table import SCALES_FILE, VECTORS_FILE, quantise
from sensetag.models.neural.training.graph import write_graphs
from sensetag.models.neural.training.network import Network

# Six bits a value: the wheel's compression then takes a third off the table.
_TABLE_LEVELS = 31


@torch.no_grad()
def export(
    network: Network | AdaptedNetwork, table: torch.Tensor, vocabulary: Vocabulary, folder: Path
) -> None:
    """Write the encoder or the adapter, and the sense table."""
    if isinstance(network, AdaptedNetwork):
        halved = {name: weights.half().cpu() for name, weights in network.own_weights()}
        (folder / ADAPTER_FILE).write_bytes(save(halved))
    else:
        write_graphs(network, folder)
        (folder / VOCABULARY_FILE).write_text(vocabulary.tokenizer.to_str(), encoding="utf-8")
    vectors, scales = quantise(table.numpy(), _TABLE_LEVELS)
    np.save(folder / VECTORS_FILE, vectors)
    np.save(folder / SCALES_FILE, scales)
