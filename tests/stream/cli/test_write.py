import json
from itertools import chain

import pytest
from click.testing import CliRunner
from pydantic import SecretStr

from processors.events import validate_event
from stream.cli.write import command
from stream.signing import sign
from tests.stream.feeds.samples import document, events
from tests.stream.feeds.test_files import json_lines


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(*arguments, values=(), **options):
        return CliRunner().invoke(command, [*arguments, "-"], input=json_lines(values), **options)

    return write


def articles(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_events_may_be_interleaved_and_spread_over_files(write, tmp_path):
    mixed = list(chain(*zip(events("a"), events("b"), strict=True)))
    (tmp_path / "first.jsonl").write_text(json_lines(mixed[:7]), "utf-8")
    result = write("--format=json", "first.jsonl", values=mixed[7:])
    assert result.exit_code == 0
    assert [(a["match_id"], a["status"], a["revision"]) for a in articles(result)] == [
        ("a", "final", 0),
        ("b", "final", 0),
    ]
    assert articles(result) == articles(write("--format=json", values=events("a") + events("b")))


def test_a_match_that_lost_its_red_card_is_held_and_the_others_are_written(write):
    damaged = [event | {"text": None} if event.get("id") == "e" else event for event in events("a")]
    result = write("--format=json", "missing.json", values=damaged + events("b"))
    assert result.exit_code == 1
    assert "missing.json: No such file" in result.stderr
    assert "standard input, line 6: text:" in result.stderr
    assert [(a["status"], [h["code"] for h in a["holds"]]) for a in articles(result)] == [
        ("held", ["review"]),
        ("final", []),
    ]


def test_a_held_article_is_printed_with_its_reason(write):
    result = write(values=[document(result={"status": "finished", "score": [3, 1]})])
    assert result.exit_code == 0
    assert result.stdout.startswith("[Held, not for publication]\n[results_disagree: ")


def test_an_edit_counts_only_with_its_signature(write):
    secret = "a secret for tests alone"
    edit = validate_event({"type": "edit", "match_id": "m1", "id": "1", "editor": "Ada", "action": {"do": "withdraw"}})
    for key, status, exit_code in ((secret, "withdrawn", 0), ("another secret, forged", "final", 1)):
        values = [*events(), {"type": "settled", "match_id": "m1"}, sign(edit, SecretStr(key)).model_dump(mode="json")]
        result = write("--format=json", values=values, env={"PRESSBOX_EDIT_SECRET": secret})
        assert (articles(result)[0]["status"], result.exit_code) == (status, exit_code)


def test_several_articles_make_one_page(write):
    page = write("--format=html", values=[document("a"), document("b")]).stdout
    assert (page.count("<!doctype html>"), page.count("<article")) == (1, 2)


def test_length_and_model_options(write):
    def sentences(*flags):
        return len(articles(write("--format=json", *flags, values=[document()]))[0]["sentences"])

    assert sentences("--brief") < sentences("--words=400")
    assert write("--brief", "--words=9").exit_code == 2
    assert "not a model folder" in write("--model=nowhere", values=[document()]).stderr
