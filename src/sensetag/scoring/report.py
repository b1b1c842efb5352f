"""Several systems' scores, by set and part of speech, and their pairwise tests."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from sensetag import __version__
from sensetag.files import digest
from sensetag.lexicon.records import POS_NAMES, POS_OF_KEY_DIGIT
from sensetag.scoring.scores import RESAMPLES, Labels, Score, score
from sensetag.scoring.significance import McNemar, mcnemar

_SET = re.compile(r"(.+?)\.d\d+\.s\d+\.")


class System(NamedTuple):
    """Answers, and what produced them, as part of a signature."""

    name: str
    origin: str
    answers: Labels


@dataclass(frozen=True)
class Result:
    """One system's scores: `all`, then each set and part of speech."""

    name: str
    signature: str
    scores: dict[str, Score]


@dataclass(frozen=True)
class Comparison:
    """The test between two systems."""

    first: str
    second: str
    mcnemar: McNemar


@dataclass(frozen=True)
class Report:
    """All that `score` and `evaluate` print."""

    results: list[Result]
    comparisons: list[Comparison]


def report(gold: Labels, systems: Sequence[System]) -> Report:
    """Score each system, and test each pair."""
    fingerprint = digest(f"{i} {sorted(gold[i])}".encode() for i in sorted(gold))
    common = f"gold:{fingerprint}|bootstrap:{RESAMPLES}|sensetag:{__version__}"
    results = [
        Result(
            name,
            f"{origin}|{common}",
            {group: score(gold, answers, ids) for group, ids in _groups(gold, answers).items()},
        )
        for name, origin, answers in systems
    ]
    comparisons = [
        Comparison(one.name, other.name, mcnemar(gold, one.answers, other.answers))
        for one, other in combinations(systems, 2)
    ]
    return Report(results, comparisons)


def _groups(gold: Labels, answers: Labels) -> dict[str, list[str]]:
    labels = {**answers, **gold}
    sets, parts = defaultdict(list), defaultdict(list)
    for identifier, senses in labels.items():
        if match := _SET.match(identifier):
            sets[match[1]].append(identifier)
        parts[_part_of_speech(next(iter(senses), ""))].append(identifier)
    by_part = {f"{name}s": parts[name] for name in POS_NAMES.values() if name in parts}
    return {"all": list(labels), **(sets if len(sets) > 1 else {}), **by_part}


def _part_of_speech(label: str) -> str:
    """Of a sense key or a supersense."""
    pos = POS_OF_KEY_DIGIT.get(label.partition("%")[2][:1])
    return POS_NAMES[pos] if pos else label.partition(".")[0]
