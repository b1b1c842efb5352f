"""The settings of a training run. The defaults are those of the shipped `small`."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class NeuralOptions:
    """Everything that decides what a run learns; the manifest records it."""

    encoder: str = "sentence-transformers/all-MiniLM-L12-v2"
    teacher: str = "sentence-transformers/all-mpnet-base-v2"
    start_from: str | None = None
    layers: int = 8
    dimensions: int = 256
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
    # WordNet's own texts are drawn afresh each epoch, this many for each labelled instance.
    examples_per_instance: float = 0.2
    definitions_per_instance: float = 0.08
