"""Averaging a trained model with the one that it started from (Wortsman et al. 2022)."""

from pathlib import Path

import torch

from sensetag.models.neural.training.network import Network
from sensetag.models.neural.training.restore import restore_network


@torch.no_grad()
def blend(network: Network, start: Path, share: float) -> None:
    """Move `share` of the way back to `start`, but for the parts that the early exit reads."""
    shared = range(network.early.shared if network.early else 0)
    kept = ("early.", "encoder.embeddings.", *(f"encoder.encoder.layer.{n}." for n in shared))
    first = restore_network(start).state_dict()
    for name, weights in network.named_parameters():
        if not name.startswith(kept):
            weights.lerp_(first[name].to(weights.device), share)
