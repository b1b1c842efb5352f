"""What the reproductions share: a results folder, Markdown tables and cached predictions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sensetag.corpora.keys import Key
from sensetag.corpora.records import Corpus
from sensetag.evaluation.given import best_answers
from sensetag.features.parser import parse_corpus
from sensetag.files import staged
from sensetag.models.folders import check_destination
from sensetag.models.sparse import SparseModel

PAGE = "results.md"


@contextmanager
def results_folder(folder: Path, *, overwrite: bool) -> Iterator[Path]:
    """Yield a folder to fill, which becomes `folder` once it is whole."""
    check_destination(folder, overwrite=overwrite, marker=PAGE)
    with staged(folder) as draft:
        draft.mkdir()
        yield draft


def table(title: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """A heading and a Markdown table."""
    lines = [header, ["---"] * len(header), *rows]
    return f"## {title}\n\n" + "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def beside(ours: float, theirs: float | None, digits: int = 1) -> str:
    """Our figure, with the paper's in brackets."""
    return f"{ours:.{digits}f}" + ("" if theirs is None else f" ({theirs:.{digits}f})")


def answers_of(model: SparseModel, corpus: Corpus) -> Key:
    """A model's answers, from the corpus's cached parse."""
    parses = parse_corpus([text.text for text in corpus.texts])
    return best_answers(corpus, model.rank_with(parses, (text.instances for text in corpus.texts)))
