"""A word's senses, listed."""

from collections.abc import Iterator

from sensetag.errors import SensetagError
from sensetag.lexicon.records import POS_NAMES
from sensetag.lexicon.wordnet import WordNet
from sensetag.text.candidates import CandidateFinder


def sense_lines(word: str, wordnet: WordNet, *, pos: str | None = None) -> Iterator[str]:
    """The senses of every entry that `word` could stand for, with ids and examples."""
    entries = [e for e in CandidateFinder(wordnet).lookup(word) if pos in (None, wordnet.pos(e))]
    if not entries:
        kind = POS_NAMES[pos] if pos else "entry"
        raise SensetagError(f"{word!r}: no such {kind} in {wordnet.name}; check the spelling")
    for entry in entries:
        yield "" if entry == entries[0] else "\n"
        yield f"{wordnet.lemma(entry)} ({POS_NAMES[wordnet.pos(entry)]})\n"
        for sense in map(wordnet.sense, wordnet.sense_range(entry)):
            synset = sense.synset
            ids = (sense.key, synset.name, synset.offset, synset.ili, synset.supersense)
            yield f"{sense.number:>3}. {synset.definition}\n"
            yield f"     {'  '.join(filter(None, ids))}\n"
            yield from (f'     "{example}"\n' for example in synset.examples)
