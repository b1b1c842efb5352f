"""Whether a compound round a lexical sample's target, such as `easy chair`, is its real word."""

from collections import Counter
from collections.abc import Iterable


def compound_lemma(label: str) -> str | None:
    """The compound that a sense key belongs to, if it is one, with underscores for hyphens."""
    lemma = label.rpartition("%")[0].replace("-", "_")
    return lemma if "_" in lemma else None


def judge(sightings: Iterable[tuple[list[str], tuple[str, ...]]]) -> dict[str, bool]:
    """From training instances' compounds and labels: whether each is mostly tagged as one."""
    balance: Counter[str] = Counter()
    for found, gold in sightings:
        tagged = set(map(compound_lemma, gold))
        for lemma in found:
            balance[lemma] += 1 if lemma in tagged else -1
    return {lemma: count >= 0 for lemma, count in balance.items()}


def word_of(lemma: str, found: Iterable[str], verdicts: dict[str, bool]) -> str:
    """The lemma whose classifier a target goes to. A compound unseen in training is trusted."""
    return next((compound for compound in found if verdicts.get(compound, True)), lemma)
