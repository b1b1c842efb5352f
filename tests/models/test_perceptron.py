from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.naive_bayes import MultinomialNB

from sensetag.corpora.catalogue import read_corpus
from sensetag.evaluation.given import predict
from sensetag.models.loading import load_model
from sensetag.models.perceptron.knowledge import Background, classes_of
from sensetag.models.perceptron.learners import Perceptron, fit, naive_bayes
from sensetag.models.perceptron.options import FULL_HIERARCHY, PAPER
from sensetag.models.perceptron.problem import Problem, components
from sensetag.models.perceptron.training import train_linear

SUPERSENSE = [0, 0, 1]


def problem(background=20, count=50, flat=False):
    """Three senses in two supersenses. Values are halves and wholes, so sums are exact."""
    random = np.random.default_rng(1)
    labels = random.integers(3, size=count)
    rows = (random.random((count, 12)) < random.random((3, 12))[labels]).astype(np.float32)
    gold = np.eye(3, dtype=bool)[labels]
    gold[:background] = np.equal.outer(SUPERSENSE, SUPERSENSE)[labels[:background]]
    named = components(list("abc"), [[] if flat else [str(s)] for s in SUPERSENSE], 1)
    posed = Problem(csr_array(rows), gold, background, named.membership, np.zeros(3, np.float32))
    return posed, rows, labels


def by_the_listing(rows, labels, background, order, epochs, flat):
    """Algorithms 1 and 2, written out plainly. Yields the weights after each example."""
    own, shared = np.zeros((3, 12)), np.zeros((2, 12))

    def update(weights, x, right):
        scores = weights @ x
        errors = [r for r in range(len(weights)) if r != right and scores[r] >= scores[right]]
        if errors:
            weights[right] += x
            weights[errors] -= x / len(errors)

    for example in list(order) * epochs:
        x, y = rows[example], labels[example]
        scores = own @ x + shared[SUPERSENSE] @ x
        if example < background:
            update(shared, x, SUPERSENSE[y])
        elif np.count_nonzero(scores >= scores[y]) > 1:
            update(own, x, y)
            if not flat:
                update(shared, x, SUPERSENSE[y])
        yield (own if flat else np.vstack([own, shared])).T.copy()


@pytest.mark.parametrize(("background", "flat"), [(0, True), (0, False), (20, False)])
def test_weights_and_their_average_follow_the_papers_algorithms(background, flat):
    posed, rows, labels = problem(background, flat=flat)
    learner = Perceptron(posed, PAPER).run(4)
    history = list(by_the_listing(rows, labels, background, learner._order, 4, flat))
    assert learner.weights == pytest.approx(history[-1])
    averaged = fit(posed, replace(PAPER, epochs=4, averaged=True))
    assert averaged == pytest.approx(np.mean(history, axis=0), abs=1e-4)


def test_the_dual_form_with_a_linear_kernel_is_the_primal():
    posed, rows, _ = problem()
    dual = Perceptron(posed, PAPER, rows @ rows.T).run(4).weights
    assert rows.T @ dual == pytest.approx(Perceptron(posed, PAPER).run(4).weights)


def test_misleading_classes_are_weighted_down_on_held_out_examples():
    posed, rows, labels = problem(background=300, count=400)
    posed.gold[:300] ^= True
    plain = replace(PAPER, epochs=1, shuffled=True, averaged=True)

    def right(options):
        scores = rows[300:] @ fit(posed, options) @ posed.membership.T
        return np.count_nonzero(scores.argmax(1) == labels[300:])

    assert right(replace(plain, weigh_components=True, stop_on_held_out=True)) > right(plain) + 5


def test_naive_bayes_has_scikit_learns_likelihoods():
    posed, rows, labels = problem(0, flat=True)
    theirs = MultinomialNB(alpha=0.5).fit(rows, labels).feature_log_prob_.T
    assert naive_bayes(posed, 0, 0.5)[1:] == pytest.approx(theirs[1:], abs=1e-5)


def test_a_background_example_is_evidence_for_its_nearest_senses(wordnet):
    classes = classes_of("ancestors", wordnet)
    pool = Background(["heron%1:05:00::", "idea%1:09:00::", "winch%1:06:00::"], classes)
    cranes = [classes("crane%1:05:00::"), classes("crane%1:06:00::")]
    chosen, gold = pool.choose(cranes, None, np.random.default_rng(0))
    assert (chosen.tolist(), gold.tolist()) == ([0, 2], [[True, False], [False, True]])


@pytest.mark.usefixtures("parser")
@pytest.mark.parametrize(
    ("learner", "changes"),
    [("perceptron", {}), ("perceptron", FULL_HIERARCHY), ("naive-bayes", {})],
)
@pytest.mark.parametrize("paper", [True, False])
def test_a_lexical_sample_is_learned_with_its_compounds(
    lexical_sample, miniature, learner, changes, paper
):
    training, test = (
        read_corpus(str(lexical_sample / f"{n}.xml"), miniature) for n in ("train", "test")
    )
    train_linear([training], miniature, learner, paper=paper, **changes).save(
        lexical_sample / "m", miniature, []
    )
    assert predict(load_model(lexical_sample / "m", miniature), test, miniature) == test.gold()
