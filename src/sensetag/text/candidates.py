"""Every lexicon entry that the words of a sentence could stand for."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from sensetag.lexicon.lexicon import Lexicon
from sensetag.lexicon.records import WORD_CLASSES
from sensetag.lexicon.spelling import spelling
from sensetag.text.words import Shape, Span, Word, split_words

PARTICLES = frozenset(
    """about across ahead along apart around aside away back by down forth forward in off on out
    over round through together up""".split()  # noqa: SIM905
)
LONGEST_GAP = 5

# An object can also stand inside a longer idiom: "take it for granted".
_IDIOM_OPENERS = PARTICLES | {"at", "for", "into", "to"}
_NEVER_PREPOSITIONS = frozenset(
    ["ahead", "apart", "aside", "away", "back", "forth", "forward", "out", "together"]
)
_DETERMINERS = frozenset(["a", "an", "the", "my", "your", "his", "her", "its", "our", "their"])
_PLACEHOLDERS = dict.fromkeys(["my", "your", "his", "her", "our", "their"], "one ' s") | {
    f"{owner}{ending}": "oneself"
    for owner in ("my", "your", "him", "her", "our", "them")
    for ending in ("self", "selves")
}


class Candidate(NamedTuple):
    """An entry, and the positions of the words that would spell it (hyphens left out)."""

    words: tuple[int, ...]
    entry: int
    inflected: bool
    separated: bool = False


class _Reading(NamedTuple):
    """A spelling read so far, and the parts of speech that its inflections allow."""

    spelling: str
    allowed: str
    inflected: bool


class _Form(NamedTuple):
    readings: tuple[_Reading, ...]
    first_parts: frozenset[str]
    entries: tuple[tuple[int, bool], ...]
    continuations: frozenset[str]
    separable: tuple[_Reading, ...]


def spans_of(candidate: Candidate, words: Sequence[Word]) -> tuple[Span, ...]:
    """Where a candidate lies in the text: one span, or two if it is separated."""
    first, last = words[candidate.words[0]], words[candidate.words[-1]]
    if candidate.separated:
        return (first.start, first.end), (words[candidate.words[1]].start, last.end)
    return ((first.start, last.end),)


class CandidateFinder:
    """Proposes single words, multiword entries and separated verbs; a model chooses."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._form = lru_cache(maxsize=1 << 15)(self._analyse)
        self._continuations = lru_cache(maxsize=1 << 15)(lexicon.continuations)

    def find(self, words: Sequence[Word], *, first: int = 0) -> list[Candidate]:
        """All candidates in one sentence, which is `words` from position `first` on."""
        forms = {p: self._form(words[p].form) for p in range(first, len(words))}
        found: list[Candidate] = []
        for position, form in forms.items():
            here = (position,)
            for entry, inflected in form.entries:
                found.append(Candidate(here, entry, inflected))
            if position + 1 == len(words):
                break
            hyphenated = words[position + 1].shape is Shape.HYPHEN
            if hyphenated or not form.continuations.isdisjoint(forms[position + 1].first_parts):
                found += self._extend(words, here, position + 1, form.readings)
            if hyphenated:
                found += self._closed_up(words, position)
            if form.separable:
                found += self._separated(words, position, form)
        return found

    def lookup(self, phrase: str) -> list[int]:
        """The entries that a whole word or phrase could stand for, uninflected ones first."""
        words = list(split_words(phrase.replace("_", " ")))
        whole = [
            c for c in self.find(words) if spans_of(c, words) == ((words[0][0], words[-1][1]),)
        ]
        entries = [*self._lexicon.entries_spelt(spelling(phrase)), *(c.entry for c in whole)]
        inflected = {candidate.entry for candidate in whole if candidate.inflected}
        return sorted(set(entries), key=lambda e: (e in inflected, self._lexicon.entry_pos[e], e))

    def _analyse(self, form: str) -> _Form:
        spelt = spelling(form)
        readings = [_Reading(spelt, WORD_CLASSES, False)] if spelt else []
        for pos in WORD_CLASSES:
            readings += [_Reading(base, pos, True) for base in self._lexicon.base_forms(spelt, pos)]
        entries = self._distinct([pair for reading in readings for pair in self._entries(reading)])
        if not entries and form.endswith("in"):
            # Speech is written `lookin'`.
            entries = self._form(f"{form}g").entries
        if form in _PLACEHOLDERS:
            readings.append(_Reading(_PLACEHOLDERS[form], WORD_CLASSES, False))
        following = [self._continuations(reading.spelling) for reading in readings]
        return _Form(
            readings=tuple(readings),
            first_parts=frozenset(reading.spelling.partition(" ")[0] for reading in readings),
            entries=entries,
            continuations=frozenset().union(*following),
            separable=tuple(
                reading._replace(allowed="v")
                for reading, parts in zip(readings, following, strict=True)
                if "v" in reading.allowed and not parts.isdisjoint(_IDIOM_OPENERS)
            ),
        )

    def _entries(self, reading: _Reading) -> Iterator[tuple[int, bool]]:
        for entry in self._lexicon.entries_spelt(reading.spelling):
            if self._lexicon.pos(entry) in reading.allowed:
                yield entry, reading.inflected

    def _distinct(self, entries: list[tuple[int, bool]]) -> tuple[tuple[int, bool], ...]:
        """Without rarer spellings of the same senses (`instal`), which no model can tell apart."""
        if len({(self._lexicon.pos(entry), inflected) for entry, inflected in entries}) == len(
            entries
        ):
            return tuple(entries)
        lexicon = self._lexicon
        kept: dict[tuple[int, bool], frozenset[int]] = {}
        for entry, inflected in sorted(entries, key=self._rarity):
            synsets = frozenset(lexicon.sense_synset[lexicon.sense_range(entry)].tolist())
            if not any(synsets <= own and other[1] == inflected for other, own in kept.items()):
                kept[entry, inflected] = synsets
        return tuple(kept)

    def _rarity(self, pair: tuple[int, bool]) -> tuple[int, int]:
        senses = self._lexicon.sense_range(pair[0])
        return -len(senses), -int(self._lexicon.sense_count[senses].sum())

    def _extend(
        self, words: Sequence[Word], taken: tuple[int, ...], start: int, live: Sequence[_Reading]
    ) -> Iterator[Candidate]:
        for position in range(start, len(words)):
            if words[position].shape is Shape.HYPHEN:
                continue
            taken += (position,)
            live = [
                _Reading(
                    f"{before.spelling} {after.spelling}",
                    after.allowed if after.inflected else before.allowed,
                    before.inflected or after.inflected,
                )
                for before in live
                for after in self._form(words[position].form).readings
                if not (before.inflected and after.inflected)
                and not (after.inflected and after.allowed not in before.allowed)
                and after.spelling.partition(" ")[0] in self._continuations(before.spelling)
            ]
            if not live:
                return
            for reading in live:
                for entry, inflected in self._distinct(list(self._entries(reading))):
                    yield Candidate(taken, entry, inflected)

    def _closed_up(self, words: Sequence[Word], position: int) -> Iterator[Candidate]:
        """Entries that the lexicon writes without the text's hyphen: `to-day`, `co-operate`."""
        if position + 2 < len(words):
            joined = words[position].form + words[position + 2].form
            for entry, inflected in self._form(joined).entries:
                yield Candidate((position, position + 2), entry, inflected)

    def _separated(self, words: Sequence[Word], verb: int, form: _Form) -> Iterator[Candidate]:
        for position in range(verb + 1, min(verb + 2 + LONGEST_GAP, len(words))):
            word = words[position]
            if word.shape is Shape.MARK and word.form not in "\"'$":
                return
            if position > verb + 1 and word.form in _IDIOM_OPENERS:
                if words[position - 1].shape is Shape.HYPHEN or word.form not in form.continuations:
                    continue
                for candidate in self._extend(words, (verb,), position, form.separable):
                    after = words[position + 1].form if position + 1 < len(words) else ""
                    # In `put it in a box`, the word after the object is a preposition.
                    is_particle = word.form in PARTICLES and not (
                        after in _DETERMINERS and word.form not in _NEVER_PREPOSITIONS
                    )
                    if is_particle or len(candidate.words) > 2:
                        yield candidate._replace(separated=True)
