"""Dilated convolutional networks over a masked line, with a head for its topic and one for who acted."""

import warnings
from pathlib import Path

import torch
from torch import Tensor, nn

from processors.reading.prose.classifier import PADDING, START, Topic

_MEMBERS = 3
_WIDTH = 48
_DILATIONS = (1, 2, 4, 8, 16)
_DROPOUT = 0.15
_NEVER = -1e4


class _Member(nn.Module):
    def __init__(self, vocabulary_size: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary_size, _WIDTH, padding_idx=PADDING)
        nn.init.normal_(self.embedding.weight, std=0.3)
        self.layers = nn.ModuleList(nn.Conv1d(_WIDTH, _WIDTH, 3, padding=step, dilation=step) for step in _DILATIONS)
        self.dropout = nn.Dropout(_DROPOUT)
        self.topic = nn.Sequential(nn.Linear(_WIDTH, _WIDTH), nn.ReLU(), nn.Linear(_WIDTH, len(Topic)))
        self.context = nn.Linear(_WIDTH, _WIDTH)
        self.actor = nn.Linear(_WIDTH, 1)

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """Logits of each topic, and of each token being the actor. Padding changes neither."""
        present = (tokens != PADDING).unsqueeze(1)
        hidden = self.dropout(self.embedding(tokens)).transpose(1, 2) * present
        for layer in self.layers:
            hidden = (hidden + torch.relu(layer(hidden))) * present
        line = self.dropout(hidden.masked_fill(~present, _NEVER).amax(dim=2))
        actors = self.actor(torch.relu(hidden.transpose(1, 2) + self.context(line).unsqueeze(1)))
        return self.topic(line), actors.squeeze(2)


class LineNetwork(nn.Module):
    """The mean of a few small networks. With so few real goals to learn from, one alone is often sure and wrong."""

    def __init__(self, vocabulary_size: int) -> None:
        super().__init__()
        self.members = nn.ModuleList(_Member(vocabulary_size) for _ in range(_MEMBERS))

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        topics, actors = zip(*(member(tokens) for member in self.members), strict=True)
        return torch.stack(topics).mean(0), torch.stack(actors).mean(0)


def export(network: LineNetwork, file: Path) -> None:
    shapes = {"tokens": {0: "lines", 1: "length"}, "topics": {0: "lines"}, "actors": {0: "lines", 1: "length"}}
    sample = torch.full((2, 8), START)
    with warnings.catch_warnings():
        # The newer exporter records source paths in the file.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            network.eval(),
            (sample,),
            file,
            input_names=["tokens"],
            output_names=["topics", "actors"],
            dynamic_axes=shapes,
            dynamo=False,
        )
