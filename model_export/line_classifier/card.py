"""The line classifier's model card."""

from collections.abc import Mapping, Sequence

_COLUMNS = ("lines", "topic_allowed", "goals", "goal_recall", "goal_precision", "scorer_right")
_CREDITS = {
    "labelled-lines": "Flashscore lines from MatchTime and SoccerNet-Caption, labelled by the UniSoccer authors",
    "flashscore": "Flashscore's commentary on Euro 2024, with the provider's event classes",
    "goalcom": "goal.com's commentary on the 2021-22 Champions League, with the provider's event classes",
    "goal": "goal.com's commentary of 2016-17, from GOAL (Wang et al. 2022), labelled by the pack's cues",
    "grammar": "Lines drawn from `model_export/line_classifier/phrases.toml`, which is model-written",
}
_CARD = """\
# Line classifier, `en`

It reads a commentary line whose names and scores are masked, and says what the line is about and which player acted.
It is the mean of three small dilated convolutional networks. It is one witness beside the language pack's cues and the
scores that the feed states.

## Data

{examples:,} examples, from:

{sources}

A line without a class may have any topic that its cues allow. The text belongs to its publishers; the model keeps only
lists of single words from it.

## Figures

Percentages, on the last 12 matches (or 1,000 lines) of each source, which were not trained on. `topic_allowed` is the
share of lines whose best topic agrees with the labels. Where the cues made the labels, this measures agreement with
them and not truth.

| Source | {columns} |
|---|{rule}
{rows}

## Limits

It has seen two sites' writing and a few hundred real goals, and can be sure and wrong on another site's.
"""


def card(without: Sequence[str], examples: int, figures: Mapping[str, Mapping[str, float]]) -> str:
    rows = ([source, *(str(row.get(column, "")) for column in _COLUMNS)] for source, row in figures.items())
    return _CARD.format(
        examples=examples,
        sources="\n".join(f"- `{source}`: {credit}." for source, credit in _CREDITS.items() if source not in without),
        columns=" | ".join(_COLUMNS),
        rule="---|" * len(_COLUMNS),
        rows="\n".join(f"| {' | '.join(row)} |" for row in rows),
    )
