"""Extra training sentences with separated verbs, which the corpora seldom mark."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sensetag.corpora.records import LabelledText
from sensetag.text.words import Span

# The other particles are too often prepositions, which cannot move.
_VERB_AND_OBJECT = re.compile(
    r"(?P<verb>\w+) (?P<particle>apart|aside|away|back|down|off|out|up) "
    r"(?P<object>(?:an?|the|this|these|those|my|your|his|her|its|our|their) (?:\w+ ){0,2}?\w+)"
    r"(?=[.,;!?]|$| (?:and|but|to|in|on|at|for|with|by|as|from|when)\b)"
)
_SENTENCE_END = re.compile(r"[.!?]\"?(?: |$)|\n\n")
_REACH = 300


def with_particles_moved(text: LabelledText) -> Iterator[LabelledText]:
    """For each `called off the match` in `text`, its sentence with `called the match off`."""
    for instance in text.instances if text.marks_mentions else ():
        start, end = instance.spans[0]
        match = _VERB_AND_OBJECT.match(text.text, start) if instance.pos == "v" else None
        if not match or match.end("particle") != end or match["particle"] not in instance.lemma:
            continue
        reach = max(0, start - _REACH)
        ends = [m.end() for m in _SENTENCE_END.finditer(text.text, reach, start)]
        before = text.text[max(ends, default=reach) : start]
        after = _SENTENCE_END.split(text.text[match.end() : match.end() + _REACH], maxsplit=1)[0]
        head = f"{before}{match['verb']} {match['object']} "
        verb: Span = (len(before), len(before) + len(match["verb"]))
        moved = replace(instance, spans=(verb, (len(head), len(head) + len(match["particle"]))))
        yield LabelledText(instance.id, f"{head}{match['particle']}{after}.", (moved,))
