from itertools import combinations, pairwise

from model_export.systems import extracts
from tests.model_export.archive import small_match

TEXTS = [
    "welcome along everyone",
    "corner swung deep again",
    "corner swung deep again quickly",
    "header saved near post",
    "corner swung short",
    "goodbye now",
]
MATCH = small_match(list(zip(["1", "2", "2", "40", "60", "90"], TEXTS, strict=True)), "A header saved near post.")


def written(system):
    return [TEXTS.index(text) for text in system(MATCH).body.split("\n")]


def test_each_scorer_prefers_its_own_lines():
    assert written(extracts.best_lines(extracts.head_tail, 5)) == [0, 5]
    assert written(extracts.best_lines(extracts.highlight, 4)) == [3]
    assert written(extracts.best_lines(extracts.target, 4)) == [3]
    assert extracts.ranking(extracts.centroid(MATCH))[:2] == [0, 1]


def test_lexrank_prefers_the_line_that_links_the_others():
    hub = small_match([(None, text) for text in ("corner", "corner header volley", "header", "volley", "rain")])
    assert extracts.ranking(extracts.lexrank(hub))[0] == 1


def test_the_dpp_drops_a_line_told_again():
    def scores(_):
        return [0.1, 0.9, 0.8, 0.7, 0.1, 0.1]

    assert written(extracts.best_lines(scores, 9)) == [1, 2]
    assert written(extracts.best_lines(scores, 9, dpp=True)) == [1, 3]


def test_ilp_finds_the_best_cover():
    bigrams = [set(pairwise(text.split())) for text in TEXTS]

    def weight(chosen):
        return sum(pair in line for pair in set().union(*(bigrams[n] for n in chosen)) for line in bigrams)

    fitting = [c for k in range(5) for c in combinations(range(6), k) if sum(len(TEXTS[n].split()) for n in c) <= 9]
    assert tuple(written(extracts.ilp(9))) == max(fitting, key=weight)


def test_the_oracle_stops_when_nothing_helps():
    assert written(extracts.oracle(100)) == [3]
