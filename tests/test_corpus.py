"""The facts of real matches, judged by the corpus's own scorer."""

import json
import subprocess
import sys

import pytest

FAULTS = ("wrong_published_n", "blemished_n", "scorer_unnamed_n", "score_unsaid_n")


@pytest.mark.parametrize(
    ("name", "flags", "published_right"),
    [
        ("opta.valid", [], 98),
        ("flashscore.train", ["--with-result"], 85),
        ("goalcom.train", ["--with-result"], 80),
    ],
)
def test_nothing_wrong_is_published(shared, name, flags, published_right):
    command = f"{sys.executable} -m stream.cli write --format json"
    scorer = [sys.executable, shared / "tools/score.py", shared / f"corpus/{name}.jsonl.gz", "--command", command]
    figures = json.loads(subprocess.run([*scorer, *flags], capture_output=True, text=True, check=True).stdout)
    assert {fault: figures[fault] for fault in FAULTS} == dict.fromkeys(FAULTS, 0)
    assert figures["published_right"] >= published_right
