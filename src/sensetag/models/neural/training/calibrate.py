"""Fitting a `Calibration` to the mentions that a model finds in held-out text."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from sensetag.corpora.records import SENSELESS, Corpus
from sensetag.models.neural.calibration import Calibration, evidence
from sensetag.models.neural.model import NeuralModel
from sensetag.text.candidates import spans_of

# The share of uses that no listed sense fits. They are simulated by hiding the right senses.
_UNLISTED = 0.02


class _Outcome(NamedTuple):
    evidence: list[float]
    log_chances: list[float]
    right: bool
    weight: float


def calibrate(model: NeuralModel, corpora: Sequence[Corpus]) -> Calibration:
    """The temperature and weights under which the best senses' outcomes are likeliest."""
    start, outcomes = model.calibration, _outcomes(model, corpora)
    if not outcomes:
        return start
    features, rows, right, counts = zip(*outcomes, strict=True)
    scores = torch.nn.utils.rnn.pad_sequence(list(map(torch.tensor, rows)), True, -1e4).double()
    inputs, targets, shares = (torch.tensor(own).double() for own in (features, right, counts))
    first = torch.tensor([0.0, *start.weights], dtype=torch.float64)
    settings = first.clone().requires_grad_()
    optimiser = torch.optim.LBFGS([settings], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        chances = (inputs @ settings[1:]).sigmoid() * (scores / settings[0].exp()).softmax(1)[:, 0]
        total = torch.nn.functional.binary_cross_entropy(chances, targets, shares, reduction="sum")
        total = total + (settings - first).square().sum()
        torch.autograd.backward(total)
        return total

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    warming, *weights = settings.tolist()
    temperature = round(start.temperature * float(np.exp(warming)), 3)
    return start._replace(temperature=temperature, weights=tuple(round(w, 4) for w in weights))


def _outcomes(model: NeuralModel, corpora: Sequence[Corpus]) -> list[_Outcome]:
    """One for each mention on a labelled or senseless word. Of other words, nothing is known."""
    outcomes = []
    for text in (text for corpus in corpora for text in corpus.texts):
        gold = {p: () for span, kind in text.hints if kind == SENSELESS for p in range(*span)} | {
            p: one.gold for one in text.instances for span in one.spans for p in range(*span)
        }
        for _, window, choices, kept in model.choose([text.text]):
            if not window or not choices:
                continue
            features = evidence(choices).tolist()
            for number in kept:
                spans = spans_of(choices.candidates[number], window.words)
                known = [gold[p] for span in spans for p in range(*span) if p in gold]
                if not known:
                    continue
                senses, chances = zip(*choices.senses.ranked(number), strict=True)
                is_gold = np.array([model.lexicon.key(s) in max(known, key=len) for s in senses])
                logs = np.log(np.array(chances) + 1e-30)
                outcomes.append(_Outcome(features[number], logs.tolist(), bool(is_gold[0]), 1))
                if is_gold.any() and not is_gold.all():
                    scores = logs * model.calibration.temperature
                    lost = np.logaddexp.reduce(scores) - np.logaddexp.reduce(scores[~is_gold])
                    odds, fit, *rest = features[number]
                    hidden = [odds, fit - lost, *rest]
                    outcomes.append(_Outcome(hidden, logs[~is_gold].tolist(), False, _UNLISTED))
    return outcomes
