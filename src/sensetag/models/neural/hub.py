"""Fetching published encoders."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import transformers
from huggingface_hub import hf_hub_download, try_to_load_from_cache

from sensetag.errors import SensetagError

_FILES = ("config.json", "model.safetensors", "tokenizer.json")


@contextmanager
def downloading(name: str) -> Iterator[None]:
    """Around `from_pretrained`: no chatter, and one line if the model cannot be had."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        yield
    except (SensetagError, MemoryError):
        raise
    # The hub's client, transformers and safetensors share no class of error.
    except Exception as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        command = f"hf download {name} {' '.join(_FILES)}"
        remedy = f"connect once, or run `{command}` elsewhere and copy the Hugging Face cache"
        raise SensetagError(f"{name}: cannot get this encoder ({cause}); {remedy}") from error


def encoder_folder(name: str) -> Path:
    """Where an encoder's files are. Once they are cached, the hub is not asked again."""
    if Path(name).is_dir():
        return Path(name)
    known = [try_to_load_from_cache(name, file) for file in _FILES]
    paths = [path for path in known if isinstance(path, str)]
    if len(paths) < len(_FILES):
        paths = [hf_hub_download(name, file) for file in _FILES]
    return Path(paths[0]).parent
