"""MASC with crowd-sourced senses from the New Oxford American Dictionary (Yuan et al. 2016).

One Oxford sense can map to several WordNet senses, and then any of them counts as right.
"""

from collections import Counter
from xml.etree.ElementTree import Element

from sensetag.corpora.records import Instance, LabelledText
from sensetag.corpora.sources import Source
from sensetag.lexicon.records import POS_OF_UNIVERSAL_TAG
from sensetag.lexicon.wordnet import WordNet

MAP_FILE = "manual_map.txt"

_BREAKS = {"NO_BREAK": "", "PARAGRAPH_BREAK": "\n\n", "LINE_BREAK": "\n"}


def read_sense_map(file: Source) -> dict[str, list[str]]:
    """The WordNet keys of each Oxford sense."""
    rows = (line.partition("\t") for line in file.text().splitlines())
    return {sense: keys.strip().split(",") for sense, _, keys in rows}


def read_masc(
    root: Element, senses: dict[str, list[str]], wordnet: WordNet, skipped: Counter[str]
) -> LabelledText:
    """One document. Tags that `senses` does not map are counted in `skipped`."""
    name = root.get("name", "text").strip("/").replace(" ", "_")
    parts, instances, end = [], [], 0
    for number, word in enumerate(root.iter("word")):
        gap, written = _BREAKS.get(word.get("break_level", ""), " "), word.get("text", "")
        parts += [gap, written]
        end += len(gap) + len(written)
        if "sense" not in word.attrib:
            continue
        lemma, pos = (
            word.get("lemma", "").lower(),
            POS_OF_UNIVERSAL_TAG.get(word.get("pos", ""), ""),
        )
        entry = wordnet.entry(lemma, pos)
        own = map(wordnet.key, () if entry is None else wordnet.sense_range(entry))
        if gold := tuple(key for key in own if key in senses.get(word.attrib["sense"], ())):
            span = (end - len(written), end)
            instances.append(Instance((span,), lemma, pos, f"{name}.{number}", gold))
        else:
            skipped["no WordNet sense in the map"] += 1
    return LabelledText(name, "".join(parts), tuple(instances), marks_mentions=False)
