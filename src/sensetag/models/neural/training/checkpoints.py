"""Saving a run's state in one safetensors file, so that it can resume."""

from collections import defaultdict
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file

from sensetag.errors import SensetagError
from sensetag.files import staged


class Checkpoint:
    """The weights and optimiser state of the run with this `fingerprint`."""

    def __init__(
        self, path: Path, fingerprint: str, model: torch.nn.Module, optimiser: torch.optim.Optimizer
    ) -> None:
        self._path = path
        self._fingerprint = fingerprint
        self._model = model
        self._optimiser = optimiser

    def save(self, steps_done: int) -> None:
        """Replace the file, whole or not at all."""
        tensors = {f"model/{name}": value for name, value in self._model.state_dict().items()}
        for number, state in self._optimiser.state_dict()["state"].items():
            tensors |= {f"{number}/{name}": value for name, value in state.items()}
        with staged(self._path) as draft:
            save_file(tensors, draft, {"run": self._fingerprint, "steps": str(steps_done)})

    def restore(self) -> int:
        """Load the file if there is one, and return the number of steps done."""
        if not self._path.exists():
            return 0
        parts: defaultdict[str, dict[str, torch.Tensor]] = defaultdict(dict)
        try:
            with safe_open(self._path, "pt") as file:
                notes = file.metadata() or {}
                for key in file.keys():  # noqa: SIM118
                    owner, _, name = key.partition("/")
                    parts[owner][name] = file.get_tensor(key)
        except SafetensorError as error:
            raise SensetagError(f"{self._path}: damaged; delete it to start again") from error
        if notes.get("run") != self._fingerprint:
            remedy = "repeat that command to resume it, or delete this file"
            raise SensetagError(f"{self._path}: from a run with other data or options; {remedy}")
        self._model.load_state_dict(parts.pop("model"))
        state = {int(number): tensors for number, tensors in parts.items()}
        self._optimiser.load_state_dict(self._optimiser.state_dict() | {"state": state})
        return int(notes["steps"])
