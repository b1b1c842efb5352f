"""A frozen encoder with a low-rank adapter (Hu et al. 2022) and a context head."""

from collections.abc import Iterator

import torch
import transformers
from torch import nn

from sensetag.errors import SensetagError
from sensetag.files import digest
from sensetag.models.neural.encoder import read_vocabulary
from sensetag.models.neural.exits import Exit, Tokens, share_dropout
from sensetag.models.neural.hub import downloading, encoder_folder
from sensetag.models.neural.pieces import Vocabulary

_FAMILIES = ("bert", "roberta", "mpnet")


class _LowRank(nn.Module):
    """`frozen(x) + up(down(x))`"""

    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(rank, frozen.in_features) / frozen.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, rank))

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        rows = states.flatten(0, -2)
        changed = torch.addmm(self.frozen(rows), rows @ self.down.T, self.up.T)
        return changed.view(*states.shape[:-1], -1)


class AdaptedNetwork(nn.Module):
    """Gives each word a context vector. `encoder_digest` identifies the frozen weights."""

    centre: torch.Tensor
    spread: torch.Tensor

    def __init__(self, name: str, layers: int, plain_layers: int, rank: int, size: int) -> None:
        super().__init__()
        with downloading(name):
            self.encoder, self.vocabulary = _published(name, layers)
        weights = sorted(self.encoder.state_dict().items())
        self.encoder_digest = digest(values.contiguous().numpy().data for _, values in weights)
        self.encoder.requires_grad_(False)
        for layer in list(self.encoder.get_submodule("encoder.layer").children())[plain_layers:]:
            for place, module in list(layer.named_modules()):
                if isinstance(module, nn.Linear):
                    layer.set_submodule(place, _LowRank(module, rank))
        share_dropout(self.encoder)
        width = self.encoder.config.hidden_size
        self.context = nn.Linear(width, size)
        self.register_buffer("centre", torch.zeros(width))
        self.register_buffer("spread", torch.zeros(width))

    def forward(self, tokens: Tokens) -> list[Exit]:
        """The one exit."""
        first_position = getattr(self.encoder.embeddings, "padding_idx", -1) + 1
        states = self.encoder(
            input_ids=tokens.ids,
            position_ids=tokens.positions + first_position,
            attention_mask=tokens.attention_mask().to(self.encoder.dtype),
        ).last_hidden_state
        words = tokens.word_states(states)
        if not self.spread.any():
            # A few channels are far larger than the rest; the first batch evens them out.
            self.centre[:], self.spread[:] = words.detach().mean(0), words.detach().std(0) + 0.01
        return [Exit(self.context((words - self.centre) / self.spread))]

    def set_precision(self, precision: torch.dtype) -> None:
        """Keep the frozen weights in this type."""
        for weights in self.encoder.parameters():
            if not weights.requires_grad:
                weights.data = weights.data.to(precision)

    def own_weights(self) -> Iterator[tuple[str, torch.Tensor]]:
        """What training changes."""
        yield from ((n, weights) for n, weights in self.named_parameters() if weights.requires_grad)
        yield from self.named_buffers(recurse=False)

    @torch.no_grad()
    def merge(self) -> None:
        """Fold the adapter into the encoder, for tagging."""
        for place, module in list(self.encoder.named_modules()):
            if isinstance(module, _LowRank):
                module.frozen.weight += module.up @ module.down
                self.encoder.set_submodule(place, module.frozen)


def _published(name: str, layers: int) -> tuple[transformers.PreTrainedModel, Vocabulary]:
    folder = encoder_folder(name)
    config = transformers.AutoConfig.from_pretrained(folder)
    if config.model_type not in _FAMILIES or config.num_hidden_layers < layers:
        need = f"a BERT, RoBERTa or MPNet encoder with at least {layers} layers"
        raise SensetagError(f"{name}: cannot be used; give {need}")
    encoder = transformers.AutoModel.from_pretrained(
        folder,
        use_safetensors=True,
        dtype=torch.float32,
        add_pooling_layer=False,
        num_hidden_layers=layers,
        attention_probs_dropout_prob=0.0,
        attn_implementation="eager",
    )
    return encoder, read_vocabulary(folder)
