"""The one shape that every labelled corpus is read into: running text with marked spans."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sensetag.lexicon.wordnet import WordNet
from sensetag.text.words import Span

SENSELESS = "senseless"
NAME = "name"


@dataclass(frozen=True, slots=True)
class Target:
    """A word to disambiguate: where it is, and which entry it stands for."""

    spans: tuple[Span, ...]
    lemma: str
    pos: str


@dataclass(frozen=True, slots=True)
class Instance(Target):
    """A corpus's target. Any of `gold` is right; it is empty if the corpus has no key."""

    id: str
    gold: tuple[str, ...]


class Hint(NamedTuple):
    """What is known of a span without a sense: its part of speech, `SENSELESS` or `NAME`."""

    span: Span
    kind: str


@dataclass(frozen=True, slots=True)
class LabelledText:
    """One document. Of a word in neither an instance nor a hint, nothing is known.

    Without `marks_mentions`, an instance may be an auxiliary or part of a longer entry.
    """

    id: str
    text: str
    instances: tuple[Instance, ...]
    hints: tuple[Hint, ...] = ()
    marks_mentions: bool = True


@dataclass(frozen=True)
class Corpus:
    """Labelled texts, a fingerprint of their files, and the tags left out, counted by cause.

    `old_keys` is the WordNet version of Senseval's own files, whose labels are taken as given.
    """

    name: str
    texts: tuple[LabelledText, ...]
    digest: str
    skipped: Counter[str] = field(default_factory=Counter)
    old_keys: str | None = None
    is_table: bool = False

    def instances(self) -> Iterator[Instance]:
        """Every instance, in order."""
        for text in self.texts:
            yield from text.instances

    def gold(self) -> dict[str, tuple[str, ...]]:
        """The right senses, by instance id."""
        return {instance.id: instance.gold for instance in self.instances() if instance.gold}


def has_own_labels(corpora: Sequence[Corpus], wordnet: WordNet) -> bool:
    """Whether the labels are the corpora's own, in place of the wordnet's senses."""
    labels = {label for corpus in corpora for gold in corpus.gold().values() for label in gold}
    known = sum(wordnet.sense_index(label) is not None for label in labels)
    return any(corpus.old_keys for corpus in corpora) or known < 0.9 * len(labels)
