"""A tiny archive of invented matches. Its reporter tells the goals, and saves from close in, and nothing else."""

import json
import re
from functools import cache

from model_export.corpus import Match
from tests.builders import AWAY, HOME, generated

_SAVE = re.compile(
    r"Attempt saved\. (.+?) \(.+ from (?:very close range|the centre of the box) is saved .+ by (.+?) \("
)
_FILLER = [
    f"{HOME} met {AWAY} at Quay Road in steady rain.",
    "The crowd was the largest of the autumn.",
    "Both sides kept the shape that had served them well.",
    "The pitch cut up badly near the dugouts.",
    '"We were brave," the home coach said.',
]


def document(seed):
    (details, *lines), goals = generated(seed)
    told = [f"{player} scored in the {clock.partition('+')[0]}th minute." for player, _, clock in goals]
    saves = [(found, line.clock) for line in lines if (found := _SAVE.match(line.text)) and "+" not in line.clock]
    told += [f"{save[2]} saved from {save[1]} in the {clock}th minute." for save, clock in saves]
    own = [line.text.startswith("Own") for line in lines if "Goal" in line.text]
    truth = {
        "status": "finished",
        "score": [sum(side == wanted for _, side, _ in goals) for wanted in ("home", "away")],
        "shootout": None,
        "goals": [
            {"player": player, "side": side, "kind": "own_goal" if is_own else "goal"}
            for (player, side, _), is_own in zip(goals, own, strict=True)
        ],
        "red_cards": [],
    }
    return details.model_dump(mode="json", exclude={"type", "match_id"}) | {
        "id": f"tiny-{seed}",
        "commentary": [{"clock": line.clock, "text": line.text} for line in lines],
        "report": {"headline": None, "paragraphs": [*_FILLER, *told]},
        "truth": truth,
    }


@cache
def match(seed):
    return Match.of(document(seed))


def small_match(lines, report="", **fields):
    """From (clock, text) pairs."""
    commentary = [{"clock": clock, "text": text} for clock, text in lines]
    return Match.of(
        document(0) | {"commentary": commentary, "report": {"paragraphs": [report]}, "truth": None} | fields
    )


def write_archive(path, seeds):
    path.write_text("".join(json.dumps(document(seed)) + "\n" for seed in seeds), "utf-8")
    return path


class SharedWords:
    """Stands in for BERTScore where a test must know which line is the more alike."""

    name = "shared words"

    def __call__(self, pairs):
        return [len(set(one.lower().split()) & set(other.lower().split())) for one, other in pairs]


def write_tiny_bert(folder):
    """A real, untrained BERT, so that bert-score itself runs with no download."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    words = sorted(set(re.findall(r"\w+|\S", json.dumps(document(1), ensure_ascii=False).lower())))
    vocabulary = {word: n for n, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])}
    BertTokenizer(vocab=vocabulary, model_max_length=128).save_pretrained(folder)
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 32}
    BertModel(BertConfig(vocab_size=len(vocabulary), **shape)).save_pretrained(folder)
    return folder
