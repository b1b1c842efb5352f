"""Choosing the device and number format to train with."""

from typing import NamedTuple

import torch


class Hardware(NamedTuple):
    """Where to train, and the type to multiply matrices in."""

    device: torch.device
    precision: torch.dtype


def best_hardware() -> Hardware:
    """A GPU if there is one, and bfloat16 where it is native: emulated, it loses to float32."""
    if torch.cuda.is_available():
        device, native = "cuda", torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        device, native = "cpu", torch.cpu._is_avx512_bf16_supported()
    return Hardware(torch.device(device), torch.bfloat16 if native else torch.float32)
