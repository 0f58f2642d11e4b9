"""Training the line classifier, and writing it as a part of a model folder."""

import json
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from model_export.folder import seal
from model_export.line_classifier.card import card
from model_export.line_classifier.examples import (
    SOURCES,
    CorpusExamples,
    Example,
    common_words,
    grammar_examples,
    grammar_text,
    read_records,
    split,
)
from model_export.line_classifier.network import LineNetwork, export
from processors.models import CARD, open_session
from processors.reading.prose.classifier import (
    NETWORK,
    PADDING,
    PART,
    START,
    UNKNOWN,
    VERSION,
    VOCABULARY,
    Topic,
    encode,
    tokenize,
)
from processors.reading.prose.cues import PLAYER

EPOCHS = 8
_BATCH = 64
_LEARNING_RATE = 4e-3
_FEWEST_USES = 3
_WORD_DROPOUT = 0.1
_SMOOTHING = 0.02
_ACTOR_SMOOTHING = 0.05
_RARE_REPEATS = 3
_PARITY = 1e-3
_NEVER = -1e4


@dataclass(frozen=True)
class _Batch:
    tokens: Tensor
    topics: Tensor
    players: Tensor
    actors: Tensor


class Trainer:
    def __init__(self, examples: Sequence[Example], seed: int) -> None:
        torch.manual_seed(seed)
        self._random, self._examples = random.Random(seed), examples
        uses = Counter(token for example in examples for _, token in tokenize(example.text))
        self.tokens = sorted(token for token, count in uses.items() if count >= _FEWEST_USES or token == PLAYER)
        self._ids = {token: index for index, token in enumerate(self.tokens, START + 1)}
        self.network = LineNetwork(START + 1 + len(self.tokens))

    def fit(self, epochs: int) -> None:
        batches = list(self._batches(self._examples))
        optimizer = torch.optim.AdamW(self.network.parameters(), weight_decay=0.05)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _LEARNING_RATE, total_steps=epochs * len(batches))
        self.network.train()
        for _ in tqdm(range(epochs), desc="line classifier", unit="epoch", disable=None):
            for batch in self._random.sample(batches, len(batches)):
                optimizer.zero_grad()
                for member in self.network.members:
                    # Unseen sites bring unseen words.
                    lost = (torch.rand(batch.tokens.shape) < _WORD_DROPOUT) & (batch.tokens != PADDING) & ~batch.players
                    topics, actors = member(batch.tokens.masked_fill(lost, UNKNOWN))
                    torch.autograd.backward(_loss(topics, actors, batch))
                optimizer.step()
                schedule.step()
        self.network.eval()

    @torch.no_grad()
    def figures(self, examples: Sequence[Example]) -> dict[str, float]:
        """Percentages. Goals are counted on the lines that are known to be, or not to be, one."""
        counts: Counter[str] = Counter()
        for batch in self._batches(examples):
            topics, actors = self.network(batch.tokens)
            said, rows = topics.argmax(1), torch.arange(len(topics))
            goal = batch.topics[:, Topic.GOAL] & (batch.topics.sum(1) == 1)
            picked = actors.masked_fill(~batch.players, _NEVER).argmax(1)
            counts["allowed"] += int(batch.topics[rows, said].sum())
            counts["goals"] += int(goal.sum())
            counts["found"] += int((goal & (said == Topic.GOAL)).sum())
            counts["false"] += int((~batch.topics[:, Topic.GOAL] & (said == Topic.GOAL)).sum())
            counts["named"] += int((goal & batch.actors.any(1)).sum())
            counts["picked"] += int((goal & batch.actors[rows, picked]).sum())
        shares = {
            "topic_allowed": (counts["allowed"], len(examples)),
            "goal_recall": (counts["found"], counts["goals"]),
            "goal_precision": (counts["found"], counts["found"] + counts["false"]),
            "scorer_right": (counts["picked"], counts["named"]),
        }
        figures = {name: round(100 * part / whole, 1) for name, (part, whole) in shares.items() if whole}
        return figures | {"lines": len(examples), "goals": counts["goals"]}

    def write(self, part: Path, common: set[str]) -> None:
        part.mkdir(parents=True, exist_ok=True)
        export(self.network, part / NETWORK)
        tokens = next(self._batches(self._examples)).tokens
        exported = open_session(part / NETWORK).run(None, {"tokens": tokens.numpy()})
        for ours, theirs in zip(self.network(tokens), exported, strict=True):
            np.testing.assert_allclose(theirs, ours.detach().numpy(), atol=_PARITY, err_msg="ONNX and torch differ")
        vocabulary = {"tokens": self.tokens, "common_words": sorted(common)}
        (part / VOCABULARY).write_text(json.dumps(vocabulary, ensure_ascii=False, separators=(",", ":")), "utf-8")

    def _batches(self, examples: Sequence[Example]) -> Iterator[_Batch]:
        """Lines of like length go together, so that little is spent on padding."""
        ordered = sorted(examples, key=lambda example: len(example.text) * self._random.uniform(0.8, 1.2))
        for start in range(0, len(ordered), _BATCH):
            chosen = ordered[start : start + _BATCH]
            lines = [tokenize(example.text) for example in chosen]
            tokens = pad_sequence([torch.tensor(encode(line, self._ids)) for line in lines], batch_first=True)
            actors = [
                torch.tensor([False, *(place in example.actors for place, _ in line)])
                for example, line in zip(chosen, lines, strict=True)
            ]
            topics = torch.tensor([[topic in example.topics for topic in Topic] for example in chosen])
            players = (tokens == self._ids[PLAYER]) | (tokens == START)
            yield _Batch(tokens, topics, players, pad_sequence(actors, batch_first=True))


def _loss(topics: Tensor, actors: Tensor, batch: _Batch) -> Tensor:
    """The likelihood of any allowed topic, and of any mention of the actor."""
    topics = topics.log_softmax(1)
    loss = -topics.masked_fill(~batch.topics, _NEVER).logsumexp(1).mean() - _SMOOTHING * topics.mean()
    actors = actors.masked_fill(~batch.players, _NEVER).log_softmax(1)
    known = batch.actors.any(1)
    # Without smoothing the network is as sure of a provider as of a scorer, and outvotes the cues.
    spread = (actors * batch.players).sum(1) / batch.players.sum(1)
    likelihood = actors.masked_fill(~batch.actors, _NEVER).logsumexp(1) + _ACTOR_SMOOTHING * spread
    return loss - (likelihood * known).sum() / len(known)


def train(
    corpus: Path, folder: Path, without: Sequence[str] = (), epochs: int = EPOCHS, seed: int = 0
) -> Mapping[str, Mapping[str, float]]:
    """Write `<folder>/en/lines`, and return its figures on the records of each source that were set aside."""
    records = {source: split(source, read_records(corpus, source)) for source in SOURCES if source != "grammar"}
    used = [record for source, (kept, _) in records.items() if source not in without for record in kept]
    texts = [line["text"] for record in used for line in record.get("commentary", [record])]
    reports = [record.get("report") for record in (*used, *read_records(corpus, "opta"))]
    common = common_words([*texts, *(text for r in reports if r for text in r["paragraphs"]), grammar_text()])
    reader = CorpusExamples(common)
    examples = [] if "grammar" in without else grammar_examples(seed)
    for source, (kept, _) in records.items():
        for example in [] if source in without else reader.of(source, kept):
            # People's own goal lines are few beside the grammar's, and are what the network is for.
            examples += [example] * (_RARE_REPEATS if example.topics <= {Topic.GOAL, Topic.RED_CARD} else 1)
    trainer = Trainer(examples, seed)
    trainer.fit(epochs)
    figures = {source: trainer.figures(reader.of(source, aside)) for source, (_, aside) in records.items()}
    part = folder / "en" / PART
    trainer.write(part, common)
    (part / CARD).write_text(card(without, len(examples), figures), "utf-8")
    seal(part, VERSION, {"epochs": epochs, "without": list(without), "examples": len(examples)}, seed, figures)
    return figures
