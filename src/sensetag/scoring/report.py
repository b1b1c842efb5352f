"""Several systems' scores, by set and part of speech, and their pairwise tests."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from sensetag import __version__
from sensetag.corpora.keys import read_sense_map
from sensetag.corpora.sources import Source
from sensetag.files import digest
from sensetag.lexicon.records import POS_NAMES, POS_OF_KEY_DIGIT
from sensetag.reading import read_bytes
from sensetag.scoring.confidence import Confidence, judge_confidence
from sensetag.scoring.scores import RESAMPLES, Labels, Score, macro_f1, score
from sensetag.scoring.significance import McNemar, mcnemar

_LEXICAL_SAMPLE = re.compile(r"\S+ (?!d\d+\.s\d)")
_SET = re.compile(r"(.+?)\.d\d+\.s\d+\.")


class System(NamedTuple):
    """Answers, and what produced them, as part of a signature."""

    name: str
    origin: str
    answers: Labels
    confidences: Mapping[str, float] | None = None


@dataclass(frozen=True)
class Result:
    """One system's scores: `all`, then each set and part of speech."""

    name: str
    signature: str
    scores: dict[str, Score]
    macro_f1: float
    confidence: Confidence | None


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


def report(
    gold: Labels,
    systems: Sequence[System],
    sense_map: Path | None = None,
    more_groups: Mapping[str, list[str]] | None = None,
) -> Report:
    """Score each system, and test each pair. With Senseval's `sense_map`, on coarse senses."""
    fingerprint = digest(f"{i} {sorted(gold[i])}".encode() for i in sorted(gold))
    common = f"gold:{fingerprint}|bootstrap:{RESAMPLES}|sensetag:{__version__}"
    if sense_map:
        source = Source(str(sense_map), read_bytes(sense_map))
        groups, common = read_sense_map(source), f"coarse:{digest([source.content])}|{common}"

        def coarse(labels: Labels) -> Labels:
            return {i: [groups.get(sense, sense) for sense in own] for i, own in labels.items()}

        gold, systems = coarse(gold), [s._replace(answers=coarse(s.answers)) for s in systems]
    results = [
        Result(
            name,
            f"{origin}|{common}",
            {
                group: score(gold, answers, ids)
                for group, ids in {**_groups(gold, answers), **(more_groups or {})}.items()
            },
            macro_f1(gold, answers),
            judge_confidence(gold, answers, confidences) if confidences else None,
        )
        for name, origin, answers, confidences in systems
    ]
    comparisons = [
        Comparison(one.name, other.name, mcnemar(gold, one.answers, other.answers))
        for one, other in combinations(systems, 2)
    ]
    return Report(results, comparisons)


def _groups(gold: Labels, answers: Labels) -> dict[str, list[str]]:
    labels = {**answers, **gold}
    sets, parts = defaultdict(list), defaultdict(list)
    found = {
        identifier: [part for part in map(_part_of_speech, senses) if part in POS_NAMES.values()]
        for identifier, senses in labels.items()
    }
    # In a lexical sample, `art art.40003` counts under the part of speech of its item, even if
    # it is labelled `P`, `U` or with a sense of another.
    items: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for identifier, own in found.items():
        if _LEXICAL_SAMPLE.match(identifier):
            items[identifier.partition(" ")[0]].update(own)
    for identifier, own in found.items():
        if match := _SET.match(identifier):
            sets[match[1]].append(identifier)
        item = items.get(identifier.partition(" ")[0])
        parts[item.most_common(1)[0][0] if item else "".join(own[:1])].append(identifier)
    by_part = {f"{name}s": parts[name] for name in POS_NAMES.values() if name in parts}
    return {"all": list(labels), **(sets if len(sets) > 1 else {}), **by_part}


def _part_of_speech(label: str) -> str:
    """Of a sense key or a supersense."""
    pos = POS_OF_KEY_DIGIT.get(label.partition("%")[2][:1])
    return POS_NAMES[pos] if pos else label.partition(".")[0]
