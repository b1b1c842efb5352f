"""The encoder and its heads, in PyTorch."""

from itertools import combinations

import torch
from torch import nn
from transformers import AutoConfig, AutoTokenizer, BertModel

from sensetag.errors import SensetagError
from sensetag.models.neural.pieces import Vocabulary
from sensetag.models.neural.roles import ROLES
from sensetag.models.neural.training.options import NeuralOptions
from sensetag.text.words import Shape


class _SharedDropout(nn.Dropout):
    """One mask for all of a batch's windows: drawing one each takes a tenth of a CPU step."""

    def forward(self, input: torch.Tensor) -> torch.Tensor:
        return input * super().forward(torch.ones_like(input[:1]))


class Network(nn.Module):
    """Gives each word a state; the heads turn states into contexts, roles and definitions."""

    role_parts: torch.Tensor

    def __init__(self, encoder: BertModel, dimensions: int) -> None:
        super().__init__()
        self.encoder = encoder
        encoder.embeddings.word_embeddings.weight.requires_grad_(False)
        # On a CPU, the fused kernel's backward pass takes four times as long.
        encoder.set_attn_implementation("eager")
        for name, module in list(encoder.named_modules()):
            if isinstance(module, nn.Dropout) and module.p:
                encoder.set_submodule(name, _SharedDropout(module.p))
        width = encoder.config.hidden_size
        self.context = nn.Linear(width, dimensions)
        self.definition = nn.Linear(width, dimensions)
        self.register_buffer("role_parts", _role_parts(), persistent=False)
        self.role = nn.Linear(width, self.role_parts.shape[1])
        for weights in (*self.role.parameters(), *self.definition.parameters()):
            nn.init.zeros_(weights)

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        """Word states, (words, width), from a batch's `tokens`: the mean of each word's pieces."""
        ids, shapes, positions, segments, words = tokens
        apart = (segments[:, :, None] != segments[:, None, :])[:, None]
        states = self.encoder(
            input_ids=ids,
            token_type_ids=shapes,
            position_ids=positions,
            attention_mask=apart.bfloat16() * -1e4,
        ).last_hidden_state
        return group_means(states[words >= 0].float(), words[words >= 0])

    def roles(self, states: torch.Tensor) -> torch.Tensor:
        """A logit for every role, with no mention last."""
        logits: torch.Tensor = self.role(states) @ self.role_parts.T
        return logits


def group_means(rows: torch.Tensor, groups: torch.Tensor) -> torch.Tensor:
    """The mean of the rows in each group. Groups are numbered from 0, and none is empty."""
    sizes = torch.bincount(groups)
    return rows.new_zeros(len(sizes), rows.shape[1]).index_add(0, groups, rows) / sizes[:, None]


def _role_parts() -> torch.Tensor:
    """Each role as itself plus its traits and their pairs, so that rare roles share weights."""
    parts = [[role, *combinations(role, 1), *combinations(role, 2)] for role in ROLES] + [[()]]
    columns = list(dict.fromkeys([*(own[0] for own in parts), *(p for own in parts for p in own)]))
    return torch.tensor([[0.3 * (column in own) for column in columns] for own in parts])


def pretrained_network(options: NeuralOptions) -> tuple[Network, Vocabulary]:
    """The first layers of a published encoder, with word shapes in place of its token types."""
    config = AutoConfig.from_pretrained(options.encoder)
    if config.model_type != "bert" or config.num_hidden_layers < options.layers:
        need = f"a BERT encoder with at least {options.layers} layers"
        raise SensetagError(f"{options.encoder}: cannot be used; give {need}")
    encoder = BertModel.from_pretrained(
        options.encoder,
        use_safetensors=True,
        add_pooling_layer=False,
        num_hidden_layers=options.layers,
        attention_probs_dropout_prob=0.0,
    )
    types = encoder.embeddings.token_type_embeddings.weight.detach()
    shapes = nn.Embedding(len(Shape), types.shape[1], _weight=types[:1].repeat(len(Shape), 1))
    encoder.embeddings.token_type_embeddings = shapes
    tokenizer = AutoTokenizer.from_pretrained(options.encoder).backend_tokenizer
    return Network(encoder, options.dimensions), Vocabulary(tokenizer)
