import zipfile
from math import log

import pytest

from sensetag.lexicon.similarity import JiangConrath, concept_counts, information_content


def test_similarity_follows_the_formula_up_to_its_cap(miniature):
    # Five nouns count one each: `animal` covers three, and `machine` two.
    bird, rodent, hoist = (
        miniature.sense(miniature.sense_index(key)).synset.index
        for key in ("crane%1:05:00::", "guinea_pig%1:05:00::", "crane%1:06:00::")
    )
    measure = JiangConrath(miniature, information_content(miniature), [bird, rodent, hoist])
    assert measure.to(bird, cap=7) == pytest.approx([7, 1 / (2 * log(3)), 1 / (2 * log(5))])


def test_noun_counts_are_pedersens_but_for_multiple_inheritance(data, wordnet):
    archive = zipfile.ZipFile(data / "nltk_data/corpora/wordnet_ic.zip")
    rows = map(str.split, archive.read("wordnet_ic/ic-semcor-add1.dat").decode().splitlines()[1:])
    theirs = {f"{int(row[0][:-1]):08d}-{row[0][-1]}": float(row[1]) for row in rows}
    counts = concept_counts(wordnet, "n")[0]
    gaps = [theirs[wordnet.synset(i).offset] - counts[i] for i in counts.nonzero()[0].tolist()]
    assert min(gaps) == 0
    assert gaps.count(0) > 0.99 * len(gaps)
