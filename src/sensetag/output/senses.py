"""A word's senses, listed."""

from collections.abc import Iterator

from sensetag.errors import SensetagError
from sensetag.lexicon.lexicon import Lexicon
from sensetag.lexicon.records import POS_NAMES
from sensetag.output.columns import printable
from sensetag.text.candidates import CandidateFinder


def sense_lines(word: str, lexicon: Lexicon, *, pos: str | None = None) -> Iterator[str]:
    """The senses of every entry that `word` could stand for, with ids and examples."""
    entries = [e for e in CandidateFinder(lexicon).lookup(word) if pos in (None, lexicon.pos(e))]
    if not entries:
        kind = POS_NAMES[pos] if pos else "entry"
        raise SensetagError(f"{word!r}: no such {kind} in {lexicon.name}; check the spelling")
    for entry in entries:
        yield "" if entry == entries[0] else "\n"
        for number, sense in enumerate(lexicon.sense_range(entry), 1):
            own = lexicon.meaning(sense)
            if number == 1:
                yield printable(f"{own.lemma} ({POS_NAMES.get(own.pos, own.pos)})") + "\n"
            ids = (own.sense, own.synset, own.offset, own.ili, own.supersense)
            yield f"{number:>3}. {printable(own.definition)}\n"
            yield f"     {'  '.join(printable(name) for name in ids if name)}\n"
            yield from (f'     "{printable(example)}"\n' for example in lexicon.gloss(sense)[2])
