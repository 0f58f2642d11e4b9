import pytest

from model_export.conventions import conventions
from model_export.corpus import folds, hold_out
from model_export.mapping import map_matches
from model_export.memo import Memo
from tests.model_export.archive import SharedWords, match, small_match

LINES = [
    ("9", "Attempt missed. Teo Varga (Harbour Town) header from the centre of the box is too high."),
    ("20", "Foul by Teo Varga (Harbour Town)."),
    ("21", "Goal! Harbour Town 1, Millbrook United 0. Teo Varga (Harbour Town) header to the top left corner."),
    ("50", "Attempt missed. Teo Varga (Harbour Town) left footed shot from outside the box misses to the right."),
    ("70", "Goal! Harbour Town 2, Millbrook United 0. Teo Varga (Harbour Town) header to the top left corner."),
    ("90+2", "Sam Okoro (Millbrook United) is shown the red card."),
]


def told(report, lines=LINES, **fields):
    return [pair.line_id for pair in map_matches([small_match(lines, report, **fields)], SharedWords())[0].pairs]


@pytest.mark.parametrize(
    ("sentence", "lines"),
    [
        ("Varga opened the scoring in the 20th minute.", ["2"]),
        ("The hosts threatened in the ninth minute.", ["0"]),
        ("The visitors lost a man in the 92nd minute.", ["5"]),
        ("Varga rose again to make it 2-0.", ["4"]),
        ("Okoro was sent off late on.", ["5"]),
        ("Varga sent a left footed shot wide.", ["3"]),
        ("Varga sent a header wide, and too high", ["0"]),
        ("The floodlights failed in the 35th minute.", []),
        ("Varga joined the club in June.", []),
        ('"I should have scored," Varga said.', []),
    ],
)
def test_a_sentence_maps_by_minute_players_topic_score_and_likeness(sentence, lines):
    assert told(sentence) == lines


def test_names_are_found_without_squads():
    lines = [(None, "A corner, and Nando Pike heads wide."), (None, "Now it is Ilya Roe who shoots wide.")]
    assert told("Roe dragged a chance wide.", lines, home={"name": "Ash"}, away={"name": "Elm"}) == ["1"]


def test_chinese_background_and_html_are_cleaned_away():
    report = "<p>两队此前交手五次。</p><p>第12分钟，<b>林远</b>射门偏出。随后双方僵持。</p>"
    lines = [("11", "后场倒脚。"), ("13", "林远射门，偏了。")]
    assert small_match(lines, report, language="zh").sentences == ("第12分钟，林远射门偏出。", "随后双方僵持。")
    assert told(report, lines, language="zh") == ["1"]


@pytest.mark.parametrize(("sentence", "minute"), [("He struck after 12 minutes.", 12), ("Ten minutes later.", None)])
def test_minutes(sentence, minute):
    assert conventions("en").minute(sentence) == minute


def test_splits_are_by_match_and_ignore_the_archives_order():
    matches = [match(seed) for seed in range(12)]
    train, valid = hold_out(matches, seed=0)
    assert (len(train), len(valid)) == (10, 2)
    assert {*train, *valid} == set(matches)
    assert folds(matches[::-1], 3, seed=0) == folds(matches, 3, seed=0) != folds(matches, 3, seed=1)


def test_a_remembered_result_is_not_computed_again(tmp_path):
    asked = []

    def lengths(keys):
        asked.append(keys)
        return [len(key) for key in keys]

    assert Memo(tmp_path).many("length", ["ab", "c", "ab"], lengths) == [2, 1, 2]
    assert Memo(tmp_path).many("length", ["c", "def"], lengths) == [1, 3]
    assert Memo(tmp_path).one("another topic", "c", lambda: 9) == 9
    assert asked == [["ab", "c"], ["def"]]
