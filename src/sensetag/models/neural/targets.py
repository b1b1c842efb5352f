"""Reading only the windows that hold given targets."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from sensetag.corpora.records import Target
from sensetag.models.interface import Question, Ranking
from sensetag.models.neural.encoder import Encoded, WindowEncoder
from sensetag.models.neural.table import SenseTable, mean_contexts
from sensetag.text.windows import Window
from sensetag.text.words import words_in

_Answer = TypeVar("_Answer")


class Placed(NamedTuple):
    """A question's target with this `number`, and its words in a window."""

    number: int
    target: Target
    words: list[int]


def answer_targets(
    encoder: WindowEncoder,
    questions: Iterable[Question],
    answer: Callable[[Window, Encoded, list[Placed]], Iterable[tuple[int, _Answer]]],
) -> Iterator[list[_Answer | None]]:
    """For each question, what `answer` says of each target by number, or else `None`."""

    def jobs() -> Iterator[tuple[tuple[Window, list[Placed]] | int, Window | None]]:
        for text, targets in questions:
            waiting = deque(sorted(enumerate(targets), key=lambda pair: pair[1].spans[0]))
            windows = encoder.vocabulary.windows(text)
            while waiting and (window := next(windows, None)):
                placed = []
                while waiting and waiting[0][1].spans[0][0] < window.end:
                    number, target = waiting.popleft()
                    if words := words_in(window.words, target.spans):
                        placed.append(Placed(number, target, words))
                if placed:
                    yield (window, placed), window
            yield len(targets), None

    answers: dict[int, _Answer] = {}
    for label, encoded in encoder.encode_all(jobs()):
        if isinstance(label, int):
            yield [answers.get(number) for number in range(label)]
            answers = {}
        elif encoded:
            answers.update(answer(label[0], encoded, label[1]))


def rankings_of(
    table: SenseTable, encoded: Encoded, placed: list[Placed]
) -> Iterator[tuple[int, Ranking]]:
    """The ranking of each target that is in the table's lexicon, by number."""
    lexicon = table.lexicon
    entries = ((one, lexicon.entry(one.target.lemma, one.target.pos)) for one in placed)
    if known := [(one, entry) for one, entry in entries if entry is not None]:
        contexts = mean_contexts(encoded.contexts, [one.words for one, _ in known])
        scores = table.score(contexts, [entry for _, entry in known])
        for mention, (one, _) in enumerate(known):
            yield one.number, [(lexicon.key(sense), p) for sense, p in scores.ranked(mention)]


def rank_targets(
    encoder: WindowEncoder, table: SenseTable, questions: Iterable[Question]
) -> Iterator[list[Ranking]]:
    """See `Model.rank`."""
    answered = answer_targets(
        encoder, questions, lambda _, e, placed: rankings_of(table, e, placed)
    )
    return ([ranking or [] for ranking in rankings] for rankings in answered)
