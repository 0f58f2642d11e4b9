import numpy as np
import pytest

torch = pytest.importorskip("torch")

from model_export.folder import seal, write_manifest  # noqa: E402
from model_export.line_classifier.examples import common_words, grammar_examples  # noqa: E402
from model_export.line_classifier.training import Trainer  # noqa: E402
from processors.models import Models  # noqa: E402
from processors.reading.prose.classifier import NETWORK, PADDING, PART, VERSION, LineClassifier, Topic  # noqa: E402


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    examples, folder = grammar_examples(seed=1), tmp_path_factory.mktemp("model")
    trainer = Trainer(examples[:3000], seed=0)
    trainer.fit(epochs=5)
    trainer.write(folder / "en" / PART, {"goal"})
    seal(folder / "en" / PART, VERSION, {}, 0, {})
    write_manifest(folder)
    return trainer, Models(folder), examples[3000:3300]


def test_it_learns_lines_that_it_has_not_seen(trained):
    trainer, models, unseen = trained
    assert trainer.figures(unseen)["topic_allowed"] > 70
    assert LineClassifier(models, "en").judge("goal! @ slots it into the bottom corner.").topic is Topic.GOAL


def test_onnx_agrees_with_torch_whatever_the_batch(trained):
    trainer, models, _ = trained
    session = models.part("en", PART, VERSION).session(NETWORK)
    lines = [np.random.default_rng(length).integers(1, len(trainer.tokens), length) for length in (1, 7, 40)]
    padded = np.stack([np.pad(line, (0, 40 - len(line)), constant_values=PADDING) for line in lines])
    topics, actors = session.run(None, {"tokens": padded})
    for row, line in enumerate(lines):
        alone = [output[0].detach().numpy() for output in trainer.network(torch.tensor(line[None]))]
        np.testing.assert_allclose(topics[row], alone[0], atol=1e-4)
        np.testing.assert_allclose(actors[row, : len(line)], alone[1], atol=1e-4)


def test_a_word_that_is_mostly_a_name_is_not_common():
    texts = ["It falls to Stone."] * 9 + ["Like a stone, it falls."]
    assert {"falls", "stone"} & common_words(texts) == {"falls"}
