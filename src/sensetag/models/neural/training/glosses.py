"""Vectors for every synset's gloss, from a sentence encoder that is used in training only."""

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer

from sensetag.cache import cached
from sensetag.lexicon.records import Synset
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.neural.hardware import Hardware
from sensetag.models.neural.hub import downloading
from sensetag.progress import progress_bar

_RELATED = ("hypernym", "instance_hypernym", "hyponym", "similar_to", "derivation", "topic_domain")
_BATCH = 128


def gloss_features(wordnet: WordNet, teacher: str, hardware: Hardware) -> torch.Tensor:
    """Each synset's centred gloss vector beside the mean of its relatives': (synsets, 2 * size)."""
    texts = [_gloss(wordnet.synset(index)) for index in range(wordnet.synset_count)]
    arrays = cached("glosses", [teacher, *texts], lambda: {"own": _embed(texts, teacher, hardware)})
    own = torch.from_numpy(arrays["own"]).float()
    own -= own.mean(0)
    related = [wordnet.related(index, *_RELATED) or [index] for index in range(len(texts))]
    starts = torch.tensor([0, *map(len, related)]).cumsum(0)[:-1]
    members = torch.tensor([member for group in related for member in group])
    return torch.cat([own, torch.nn.functional.embedding_bag(members, own, starts)], dim=1)


def _gloss(synset: Synset) -> str:
    return f"{', '.join(synset.lemmas).replace('_', ' ')}: {synset.definition}"


@torch.inference_mode()
def _embed(texts: list[str], teacher: str, hardware: Hardware) -> NDArray[np.float16]:
    with downloading(teacher):
        tokenizer = AutoTokenizer.from_pretrained(teacher)
        encoder = AutoModel.from_pretrained(teacher, use_safetensors=True)
    encoder.to(hardware.device, hardware.precision).eval()
    pieces = tokenizer(texts, truncation=True, max_length=64)["input_ids"]
    order = sorted(range(len(texts)), key=lambda index: len(pieces[index]))
    vectors = np.empty((len(texts), encoder.config.hidden_size), np.float16)
    with progress_bar("embedding glosses", unit="gloss", total=len(texts)) as bar:
        for start in range(0, len(order), _BATCH):
            chosen = order[start : start + _BATCH]
            rows = {"input_ids": [pieces[index] for index in chosen]}
            batch = tokenizer.pad(rows, return_tensors="pt").to(hardware.device)
            states = encoder(**batch).last_hidden_state.float()
            total = (states * batch["attention_mask"][..., None]).sum(1)
            vectors[chosen] = torch.nn.functional.normalize(total, dim=1).cpu().numpy()
            bar.update(len(chosen))
    return vectors
