"""A user's own labels: a table with a text, a target word and its sense in each row."""

import re
from collections import Counter
from collections.abc import Iterator

from sensetag.corpora.records import Instance, LabelledText
from sensetag.corpora.sources import Source
from sensetag.errors import SensetagError
from sensetag.lexicon.dictionary import POS_COLUMN
from sensetag.lexicon.morphology import respelt_base_forms
from sensetag.lexicon.records import OTHER, PARTS_OF_SPEECH
from sensetag.lexicon.spelling import spelling
from sensetag.lexicon.word_classes import word_class
from sensetag.lexicon.wordnet import WordNet
from sensetag.tables import Columns, Row, read_table
from sensetag.text.candidates import CandidateFinder
from sensetag.text.words import Span, split_words

SUFFIXES = (".csv", ".tsv", ".tab", ".jsonl", ".ndjson")

_COLUMNS = Columns(
    required={"text": ("sentence", "context"), "target": ("word",)},
    optional={"sense": ("label",), "id": (), "lemma": (), "pos": POS_COLUMN, "start": ()},
)

_Entry = tuple[str, str]


def read_labels(file: Source, wordnet: WordNet) -> Iterator[LabelledText]:
    """One text for each row. Without a `sense` column, it can be predicted but not learned."""
    rows = list(read_table(file.text(), file.place, _COLUMNS))
    labelled = any(row.text("sense") for row in rows)
    finder = CandidateFinder(wordnet)
    targets = {spelling(_target(row)) for row in rows}
    readings = [_readings(row, finder, wordnet, targets) for row in rows]
    # Rows that could be one word are taken to be: `banks` goes with `bank`, noun or verb.
    votes = Counter(entry for own in readings for entry in own)
    places: dict[str, str] = {}
    # `River` and `river` are one label, spelt as it first was.
    spelt: dict[str, str] = {}
    for number, (row, own) in enumerate(zip(rows, readings, strict=True), 1):
        name = "_".join(row.text("id").split()) or f"row{number}"
        if places.setdefault(name, row.place) != row.place:
            raise SensetagError(f"{row.place}: the id {name} is repeated; make each id unique")
        if labelled and not row.text("sense"):
            raise SensetagError(f"{row.place}: no `sense`; fill it in or delete the row")
        sense = " ".join(row.text("sense").split())
        sense = sense.lower() if wordnet.sense_index(sense.lower()) is not None else sense
        gold = (spelt.setdefault(sense.casefold().rstrip("."), sense),) if sense else ()
        text, (lemma, pos) = str(row.cells["text"]), max(own, key=votes.__getitem__)
        yield LabelledText(name, text, (Instance((_span(row, text),), lemma, pos, name, gold),))


def _target(row: Row) -> str:
    """Without a mark that was copied with it. The stop of `U.S.` is part of the word."""
    return re.sub(r"(?<=\w\w)[.,;:!?]$", "", row.text("target"))


def _readings(row: Row, finder: CandidateFinder, wordnet: WordNet, known: set[str]) -> list[_Entry]:
    """The lemmas and parts of speech that a row's target could have, commonest first."""
    written = row.text("lemma") or _target(row)
    parts = word_class(row.text("pos"))[0].replace(OTHER, "n") if row.text("pos") else ""
    entries = [e for e in finder.lookup(written) if wordnet.pos(e) in (parts or PARTS_OF_SPEECH)]
    sense = wordnet.sense_index(row.text("sense").lower())
    entries = [e for e in entries if sense in wordnet.sense_range(e)] or entries
    entries.sort(key=lambda entry: -wordnet.sense_count[wordnet.sense_range(entry)].sum())
    if entries:
        return [(wordnet.lemma(entry), wordnet.pos(entry)) for entry in entries]
    form = spelling(written)
    return [
        (base.replace(" ", "_"), pos)
        for pos in parts or PARTS_OF_SPEECH
        for base in (*wordnet.base_forms(form, pos), *respelt_base_forms(form, pos), form)
        if base in known or base == form
    ]


def _span(row: Row, text: str) -> Span:
    target, start = _target(row), row.text("start")
    wanted, words = [word.form for word in split_words(target)], list(split_words(text))
    forms = [word.form for word in words]
    found = [
        (words[n].start, words[n + len(wanted) - 1].end)
        for n in range(len(words) if wanted else 0)
        if forms[n : n + len(wanted)] == wanted
    ]
    if start:
        number = re.fullmatch(r"(\d{1,9})(?:[.,]0+)?", start)
        found = [span for span in found if number and span[0] == int(number[1])]
    if not found:
        where = f"at character {start} of" if start else "a word of"
        raise SensetagError(f"{row.place}: {target!r} is not {where} its text; copy it as written")
    if len(found) > 1:
        starts = " or ".join(str(span[0]) for span in found[:5])
        remedy = f"add a column `start`, with {starts} here"
        raise SensetagError(f"{row.place}: {target!r} is in its text {len(found)} times; {remedy}")
    return found[0]
