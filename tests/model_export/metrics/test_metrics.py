"""Each expected value is worked out in the comment beside it."""

import pytest

from model_export.evaluation.statistics import estimate
from model_export.memo import Memo
from model_export.metrics.content import Content
from model_export.metrics.facts import fact_figures, scorers_named
from model_export.metrics.rouge import rouge_for
from model_export.similarity import BertSimilarity
from processors.article import Article, Goal
from tests.model_export.archive import small_match, write_tiny_bert


def test_rouge_on_stemmed_words():
    scores = rouge_for("en").scores("the keeper saved the shot", "the shot keeper saves")
    assert scores == pytest.approx(
        {
            "rouge1": 8 / 9,  # 4 shared of 5 and 4
            "rouge2": 4 / 7,  # "keeper save" and "the shot", of 4 and 3
            "rougeLsum": 6 / 9,  # "the keeper save"
            "rougeSU4": 16 / 25,  # 4 words; the-keeper, the-save, the-shot, keeper-save; of 5 + 10 and 4 + 6
        }
    )


def test_skip_grams_have_at_most_four_words_between():
    su4 = [rouge_for("en").scores(report, "a z")["rougeSU4"] for report in ("a b c d e z", "a b c d e f z")]
    assert su4 == pytest.approx([2 * 3 / (21 + 3), 2 * 2 / (27 + 3)])


def test_rouge_on_chinese_characters():
    scores = rouge_for("zh").scores("第12分钟破门。", "12分钟射门")
    assert (scores["rouge1"], scores["rouge2"]) == pytest.approx((8 / 11, 4 / 9))  # 12 分 钟 门; 12分 分钟


def test_the_rankers_target_is_the_best_sentence():
    targets = rouge_for("en").best_bigram_f(["a b c", "x y", ""], ["a b x", "b c", "q"])
    assert targets == pytest.approx([2 / 3, 0, 0])


def test_names_match_across_accents_and_short_forms():
    scores = Content(small_match([])).scores("Luís Peixão fed Varga and Okoro.", "Peixao and Hatch met.")
    assert scores["nms"] == pytest.approx(2 / 5)  # Peixão, of 3 and 2


def test_a_shared_surname_names_nobody():
    squad = {"name": "Ash", "players": [{"name": "Al Roe"}, {"name": "Bo Roe"}]}
    assert Content(small_match([], home=squad)).names("Roe passed to Bo Roe.") == {"Bo Roe"}


def test_events_are_equal_within_a_verb_group():
    content = Content(small_match([]))
    report = "Varga fired and was denied by Orlik. Quill crossed. The shot flew wide."
    assert content.events(report) == {
        ("Teo Varga", "shooting"),
        ("Pavel Orlik", "blocking"),
        ("Dario Quill", "passing"),
    }
    assert content.scores(report, "Varga volleyed. Quill cleared.")["ems"] == pytest.approx(2 / 5)  # 1, of 3 and 2


def test_chinese_events_take_the_longest_verb():
    content = Content(small_match([], language="zh", home={"name": "青山", "players": [{"name": "林远"}]}))
    assert content.events("林远头球摆渡。") == {("林远", "passing")}


def test_bertscore_is_one_for_the_same_text_and_zero_for_none(tmp_path):
    similarity = BertSimilarity(str(write_tiny_bert(tmp_path / "bert")), 1, Memo(tmp_path))
    same, near, far, empty = similarity([(text, "the goal") for text in ("the goal", "the box", "foul by", " ")])
    assert (same, empty) == (pytest.approx(1, abs=1e-4), 0)
    assert same > near > far


TRUTH = {"status": "finished", "score": [1, 0], "goals": [{"player": "T. Varga", "side": "home"}], "red_cards": []}


def figures(truth=TRUTH, player="Teo Varga", kind="goal", **changes):
    goals = [Goal(player=player, side="home", clock="9", kind=kind)]
    fields = {"status": "final", "body": "Varga won it 1-0.", "score": (1, 0), "goals": goals} | changes
    article = Article(match_id="m", home="A", away="B", language="en", headline="", sentences=(), **fields)
    return {name for name, value in fact_figures(small_match([], truth=truth), article).items() if value}


def test_fact_figures():
    right = {"result_right", "goals_right", "red_cards_right", "published_right"}
    wrong_goal = {"result_right", "red_cards_right", "wrong_published_n"}
    assert figures() == right
    assert figures(status="held") == right - {"published_right"}
    assert figures(kind="own_goal") == figures(player="Ivo Varga") == wrong_goal
    assert figures(shootout=(4, 2)) == {"goals_right", "red_cards_right", "wrong_published_n"}
    assert figures(body="It ended 11-0.") == right | {"scorer_unnamed_n", "score_unsaid_n"}
    assert figures({"status": "abandoned"}) == {"wrong_published_n"}


def test_scorers_named():
    truth = TRUTH | {
        "goals": [{"player": "Teo Varga"}, {"player": "Dario Quill", "also": "Dari"}, {"player": "Al Roe"}]
    }
    assert scorers_named(small_match([], truth=truth), "Varga and Dari scored.") == {"scorers_named": 2 / 3}


def test_the_bootstrap_interval_is_near_the_normal_one():
    found = estimate([0, 1] * 50, scale=100)  # 50 ± 1.96 × 5
    assert (found.value, found.low, found.high) == pytest.approx((50, 40.2, 59.8), abs=1.3)
