"""The settings of a training run."""

from dataclasses import dataclass, replace

COMPONENTS = ("gloss", "own", "ancestors", "supersense")


@dataclass(frozen=True, kw_only=True)
class NeuralOptions:
    """Everything that decides what a run learns; the manifest records it."""

    encoder: str = "sentence-transformers/all-MiniLM-L12-v2"
    teacher: str = "sentence-transformers/all-mpnet-base-v2"
    start_from: str | None = None
    distil: str | None = None
    layers: int = 8
    # The early exit's depth. Its last layer is its own.
    early_layers: int = 3
    # Above 0, the encoder is frozen and a low-rank adapter is trained on all but `plain_layers`.
    adapter_rank: int = 0
    plain_layers: int = 0
    dimensions: int = 256
    components: tuple[str, ...] = COMPONENTS
    epochs: int = 6
    seed: int = 0
    windows_per_batch: int = 12
    encoder_rate: float = 1.5e-4
    head_rate: float = 1e-3
    component_rate: float = 0.04
    own_dropout: float = 0.15
    # Both undo overfitting: the components' weight once trained, and the softmax's temperature.
    component_weight: float = 0.65
    temperature: float = 2.2
    # The share of the model that it started from in the one that is saved.
    blend: float = 0.0
    # These four act at tagging time only: see `Calibration` and `AdapterModel`.
    rarity: float = 0.0
    early_rarity: float = 0.0
    fit_weight: float = 0.56
    partner_weight: float = 0.0
    # WordNet's own texts are drawn afresh each epoch, this many for each labelled instance.
    examples_per_instance: float = 0.2
    definitions_per_instance: float = 0.08
    # In a large corpus, text with fewer informative labels a piece is read in only some epochs.
    label_density: float = 0.0


ADAPTER = replace(
    NeuralOptions(),
    encoder="FacebookAI/roberta-base",
    layers=10,
    adapter_rank=32,
    plain_layers=4,
    epochs=2,
    windows_per_batch=8,
    encoder_rate=6e-4,
    head_rate=6e-4,
    component_rate=0.03,
    component_weight=0.6,
    temperature=1.5,
    rarity=0.1,
    partner_weight=0.4,
    examples_per_instance=0.065,
    definitions_per_instance=0.01,
    label_density=0.3,
)
DISTILLED = replace(
    NeuralOptions(),
    epochs=2,
    component_weight=1.0,
    temperature=1.6,
    blend=0.5,
    rarity=0.45,
    early_rarity=0.2,
    examples_per_instance=0.04,
    definitions_per_instance=0.006,
)
