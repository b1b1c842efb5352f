"""A sparse model's reasons, listed."""

from collections.abc import Iterable, Iterator

from sensetag.lexicon.wordnet import WordNet
from sensetag.models.interface import Ranking, Reason
from sensetag.output.columns import aligned, printable
from sensetag.results import Mention


def reason_lines(
    explained: Iterable[tuple[Mention, Ranking, list[Reason]]], wordnet: WordNet
) -> Iterator[str]:
    """For each mention, the sense chosen, the runner-up, and a table of reasons."""
    for number, (mention, ranking, reasons) in enumerate(explained):
        yield ("\n" if number else "") + printable(mention.text) + "\n"
        for role, (label, chance) in zip(("chose", "over "), ranking, strict=False):
            sense = wordnet.sense_index(label)
            definition = "" if sense is None else f"  {wordnet.sense(sense).synset.definition}"
            yield f"  {role} {printable(label)} ({chance:.2f}){definition}\n"
        rows = [(f"{r.weight:+.2f}", printable(r.source), printable(r.evidence)) for r in reasons]
        yield from (f"    {line}" for line in aligned(rows, right=[0]))
