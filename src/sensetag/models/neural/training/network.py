"""The encoder and its heads, in PyTorch."""

from copy import deepcopy
from itertools import combinations

import torch
from torch import nn
from transformers import AutoConfig, AutoTokenizer, BertModel

from sensetag.errors import SensetagError
from sensetag.models.neural.exits import Exit, Tokens, share_dropout
from sensetag.models.neural.pieces import Vocabulary
from sensetag.models.neural.roles import ROLES
from sensetag.models.neural.training.options import NeuralOptions
from sensetag.text.words import Shape


class Heads(nn.Module):
    """Turns words' states into contexts, role logits (no mention last) and definition vectors."""

    role_parts: torch.Tensor

    def __init__(self, width: int, dimensions: int) -> None:
        super().__init__()
        self.context = nn.Linear(width, dimensions)
        self.definition = nn.Linear(width, dimensions)
        self.register_buffer("role_parts", _role_parts(), persistent=False)
        self.role = nn.Linear(width, self.role_parts.shape[1])
        for weights in (*self.role.parameters(), *self.definition.parameters()):
            nn.init.zeros_(weights)

    def read(self, states: torch.Tensor) -> Exit:
        """All three heads."""
        roles = self.role(states) @ self.role_parts.T
        return Exit(self.context(states), roles, self.definition(states))


class EarlyExit(Heads):
    """A last layer and heads of its own, on top of the encoder's first `shared` layers."""

    def __init__(self, network: "Network", shared: int) -> None:
        super().__init__(*network.context.weight.shape[::-1])
        self.load_state_dict(network.state_dict(), strict=False)
        self.shared = shared
        self.layer = deepcopy(network.encoder.encoder.layer[shared])


class Network(Heads):
    """The whole encoder, and an early exit if it is deep enough for one."""

    def __init__(self, encoder: BertModel, dimensions: int) -> None:
        super().__init__(encoder.config.hidden_size, dimensions)
        self.encoder = encoder
        self.early: EarlyExit | None = None
        encoder.embeddings.word_embeddings.weight.requires_grad_(False)
        # On a CPU, the fused kernel's backward pass takes four times as long.
        encoder.set_attn_implementation("eager")
        share_dropout(encoder)

    def add_early_exit(self, layers: int) -> None:
        """Start one from copies of that layer and of the heads, unless there is one."""
        if self.early is None and 0 < layers < self.encoder.config.num_hidden_layers:
            self.early = EarlyExit(self, layers - 1)

    def forward(self, tokens: Tokens) -> list[Exit]:
        """The last exit, and then the early one."""
        mask = tokens.attention_mask()
        found = self.encoder(
            input_ids=tokens.ids,
            token_type_ids=tokens.shapes,
            position_ids=tokens.positions,
            attention_mask=mask,
            output_hidden_states=True,
        )
        exits = [self.read(tokens.word_states(found.last_hidden_state))]
        if self.early:
            states = self.early.layer(found.hidden_states[self.early.shared], mask)
            exits.append(self.early.read(tokens.word_states(states)))
        return exits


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
