"""Fetching published encoders."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import transformers
from safetensors import SafetensorError

from sensetag.errors import SensetagError


@contextmanager
def downloading(name: str) -> Iterator[None]:
    """Around `from_pretrained`: no chatter, and one line if the model cannot be had."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        yield
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        remedy = f"connect once to download it, or run `hf download {name}` and copy the cache"
        raise SensetagError(f"{name}: cannot get this encoder ({cause}); {remedy}") from error
