import gzip
import json

import pytest

from model_export.archives import read_archive
from model_export.errors import TrainingError
from model_export.vectors import read_vectors
from tests.model_export.archive import document, write_archive


def lines_of(match):
    return [(line.clock, line.period and line.period.value, line.score, line.text) for line in match.lines.values()]


def save(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False), "utf-8")
    return path


def test_documents_read_alike_in_each_saved_form(tmp_path):
    plain = write_archive(tmp_path / "a.jsonl", [1, 2])
    text = plain.read_text("utf-8")
    (tmp_path / "b.jsonl.gz").write_bytes(gzip.compress(text.encode()))
    (tmp_path / "c.jsonl").write_bytes(("\ufeff" + text.replace("\n", "\r\n\r\n")).encode())
    save(tmp_path / "d.json", json.dumps([document(1), document(2)], indent=2))
    read = [[(m.document, m.report) for m in read_archive([path]).matches] for path in sorted(tmp_path.iterdir())]
    assert len(read[0]) == 2
    assert read == [read[0]] * 4


def test_sportssum(tmp_path):
    data = [
        {"m": "比赛结束", "s": {"s1": "1", "s2": "0"}, "q": 5},
        {"m": "林远破门", "s": {"s1": "1", "s2": "0"}, "q": "2", "st": 130},
        {"m": "补时阶段", "s": {"s1": "0", "s2": "0"}, "q": 1, "st": 2770},
        {"q": 1},
    ]
    for name in ("7", "8"):
        save(tmp_path / name / "live.json", {"result": {"data": data}})
        save(tmp_path / name / "linesup.json", {"anything": 1})
        save(tmp_path / name / "news.txt", "<p>原文。</p>")
    save(tmp_path / "8" / "8.txt", "清理后的战报。")
    archive = read_archive([tmp_path])
    assert [(match.id, match.report) for match in archive.matches] == [("7", "原文。"), ("8", "清理后的战报。")]
    assert archive.faults == []
    assert lines_of(archive.matches[0]) == [
        ("45+2", "first_half", (0, 0), "补时阶段"),
        ("48", "second_half", (1, 0), "林远破门"),
        (None, "post_match", (1, 0), "比赛结束"),
    ]


def test_k_sportssum_keeps_its_splits(tmp_path):
    for name in ("train", "val", "test"):
        save(tmp_path / f"{name}.json", [{"commentary": [["5'", "林远射门", "0-1"]], "news": name}])
    archive = read_archive([tmp_path])
    assert [[m.report for m in archive.within(s)] for s in ("train", "valid", "test")] == [["train"], ["val"], ["test"]]
    assert lines_of(archive.matches[0]) == [("5", None, (0, 1), "林远射门")]


def test_nlpcc_in_a_named_encoding(tmp_path):
    rows = "内容,时间,比分\n欢迎收看,未赛,0-0\n\"传中,解围\",上半场 19',0-0\n林远破门,下半场 9',1-0\n结束,完赛,1-0\n"
    (tmp_path / "1.live.csv").write_text(rows, "gb18030")
    (tmp_path / "1.sina.txt").write_text("战报。", "gb18030")
    (tmp_path / "11.sina.txt").write_text("另一场。", "gb18030")
    (match,) = read_archive([tmp_path], "gb18030").matches
    assert match.report == "战报。"
    assert lines_of(match) == [
        (None, "pre_match", (0, 0), "欢迎收看"),
        ("19", "first_half", (0, 0), "传中,解围"),
        ("54", "second_half", (1, 0), "林远破门"),
        (None, "post_match", (1, 0), "结束"),
    ]
    with pytest.raises(TrainingError, match="--encoding"):
        read_archive([tmp_path])


def test_goal_is_newest_first(tmp_path):
    data = {"commentary": [["90'+2'", "Over."], [[], "Welcome."]], "news": ["One.", "Two."]}
    (match,) = read_archive([save(tmp_path / "g.json", [{"home": "Ash", "guest": "Elm", "data": data}])]).matches
    assert (match.document.away.name, match.language, match.report) == ("Elm", "en", "One.\nTwo.")
    assert lines_of(match) == [(None, None, None, "Welcome."), ("90+2", None, None, "Over.")]


def test_bad_matches_are_named_and_the_rest_kept(tmp_path):
    rows = [document(1), document(2) | {"home": None}, document(3) | {"report": "text"}, document(1), 7]
    archive = read_archive([save(tmp_path / "a.jsonl", "\n".join([*map(json.dumps, rows), "{cut"]))])
    assert [match.id for match in archive.matches] == ["tiny-1"]
    causes = ["line 2: home", "line 3: report", "line 4: match tiny-1", "line 5: not in a known", "line 6: Expecting"]
    assert [cause in fault for cause, fault in zip(causes, archive.faults, strict=True)] == [True] * 5


def test_an_archive_with_no_match_is_refused(tmp_path):
    with pytest.raises(TrainingError, match="no known layout"):
        read_archive([tmp_path])
    with pytest.raises(TrainingError, match="cannot read"):
        read_archive([save(tmp_path / "a.jsonl.gz", "not gzip")])


@pytest.mark.parametrize("header", ["", "3 2\n", "\ufeff3 2\r\n"])
def test_word_vectors(tmp_path, header):
    path = save(tmp_path / "v.txt", f"{header}Shot 9 9\nshot 0.5 -1 \nSaved 1 2\nother 3 4\n\n")
    assert read_vectors(path, {"shot", "saved", "3"}) == {"shot": [0.5, -1], "saved": [1, 2]}


@pytest.mark.parametrize(("text", "cause"), [("shot 1 2\nsaved 1\n", "line 2"), ("shot nan\n", "line 1"), ("", "none")])
def test_bad_word_vectors(tmp_path, text, cause):
    with pytest.raises(TrainingError, match=cause):
        read_vectors(save(tmp_path / "v.txt", text), {"shot", "saved"})
