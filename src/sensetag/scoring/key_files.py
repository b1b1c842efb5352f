"""Scoring key files."""

import logging
from collections.abc import Sequence
from pathlib import Path

from sensetag.corpora.keys import read_key
from sensetag.corpora.sources import Source
from sensetag.errors import SensetagError
from sensetag.files import digest
from sensetag.reading import read_bytes
from sensetag.scoring.report import Report, System, report

_log = logging.getLogger(__name__)


def score_key_files(
    gold_path: Path, answer_paths: Sequence[Path], sense_map: Path | None = None
) -> Report:
    """The report for each file of answers against a gold key."""
    gold = read_key(Source(str(gold_path), read_bytes(gold_path)))
    if not gold:
        raise SensetagError(f"{gold_path}: no instances; give the gold key first")
    systems = []
    for path in answer_paths:
        source = Source(str(path), read_bytes(path))
        answers = read_key(source, known=gold)
        if not answers:
            raise SensetagError(f"{path}: no answers; write them again with `sensetag predict`")
        if len(answers) < len(gold):
            _log.warning("%s: no answer for %d of %d", path, len(gold) - len(answers), len(gold))
        systems.append(System(str(path), f"answers:{digest([source.content])}", answers))
    return report(gold, systems, sense_map)
