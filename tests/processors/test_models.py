import json
import shutil

import pytest

from model_export.folder import seal, write_manifest
from processors.models import BUNDLED, ModelError, Models
from processors.press import Press
from processors.selection.selector import LIVE, PART, VERSION, WORDS
from tests.builders import generated


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(BUNDLED / "en" / PART, tmp_path / "en" / PART)
    write_manifest(tmp_path)
    return tmp_path


def change(path, **fields):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | fields))


def test_the_bundled_parts_are_whole_and_have_cards():
    parts = Models().check()
    assert BUNDLED / "en" / PART in [part.folder for part in parts]
    assert all((part.folder / "CARD.md").is_file() for part in parts)


def test_a_folders_part_comes_first_and_the_bundled_one_fills_in(folder):
    assert Models(folder).part("en", PART, VERSION).folder == folder / "en" / PART
    shutil.rmtree(folder / "en")
    write_manifest(folder)
    assert Models(folder).part("en", PART, VERSION).folder == BUNDLED / "en" / PART
    assert Models(folder).part("en", "no-such-part", 1) is None


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda root, part: (root / "manifest.json").unlink(), "not a model folder"),
        (lambda root, part: (root / "manifest.json").write_text("{"), "manifest.json is damaged"),
        (lambda root, part: change(root / "manifest.json", format=2), "has format 2"),
        (lambda root, part: shutil.rmtree(part), "cannot read .*part.json"),
        (lambda root, part: change(part / "part.json", version=99), "is version 99"),
        (lambda root, part: (part / LIVE).write_bytes((part / LIVE).read_bytes()[:-1]), "live.onnx is damaged"),
        (lambda root, part: (part / WORDS).unlink(), "cannot read .*words.json"),
    ],
)
def test_a_broken_folder_is_refused_at_once_with_the_cause(folder, damage, cause):
    damage(folder, folder / "en" / PART)
    with pytest.raises(ModelError, match=cause):
        Models(folder)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda part: change(part / WORDS, highlights=["goal"]), "trained on other features"),
        (lambda part: (part / LIVE).write_bytes(b"text"), "onnxruntime cannot load"),
    ],
)
def test_a_sealed_part_that_does_not_fit_is_refused(folder, damage, cause):
    damage(folder / "en" / PART)
    seal(folder / "en" / PART, VERSION, {}, 0, {})
    with pytest.raises(ModelError, match=cause):
        Press(Models(folder)).write(generated(1)[0][:10])


def test_a_session_is_shared_and_neither_spins_nor_takes_threads():
    part = Models().part("en", PART, VERSION)
    options = part.session(LIVE).get_session_options()
    assert part.session(LIVE) is part.session(LIVE)
    assert options.intra_op_num_threads == 1
    assert options.get_session_config_entry("session.intra_op.allow_spinning") == "0"
