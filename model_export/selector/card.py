"""The selector's model card."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jinja2 import Template

from model_export.course import Course
from processors.models import CARD

ENOUGH_MATCHES = 30

_CARD = Template(
    """\
# Selector, `{{ language }}`

It scores commentary lines from 0 to 1 by how likely a report is to tell them. It writes no text, and goals and
sendings-off are told whatever their score.

| Job | Scorer in use |
|---|---|
| Live: the line and the match before it | {{ chosen.live }} |
| Full time: the whole match | {{ chosen.full_time }} |

## Data

{{ train_matches }} matches from {{ settings.archives | join(", ") }}, with {{ train_lines }} lines. The
{{ train_positives }} positives are model-labelled: the lines that BERTScore ({{ settings.bert }}) mapped to a
report's sentences. The text belongs to its publishers; the model keeps only a list of single words from it.
Seed {{ seed }}; `part.json` has the settings.
{% if train_matches < enough %}
**The archive is too small to learn from**: it takes about {{ enough }} matches. From these the CNN can learn little
but which common words and events a report tends to tell, and the figures below rest on very few lines. The rankers
were not tried. Highlight words are used unless the CNN beats them.
{% endif %}
## Figures

Average precision against the mapped lines, as a percentage, averaged over {{ valid_matches }} held-out
{{ 'match' if valid_matches == 1 else 'matches' }}.
Optional lines are those that an article may leave out, and the best scorer of those is used. The same matches
stopped the CNN's training and chose the winner, so they flatter it a little.

| Scorer | All lines | Optional lines |
|---|---|---|
{% for name, row in average_precision.items() -%}
| {{ name }} | {{ row.all_lines or "-" }} | {{ row.optional_lines or "-" }} |
{% endfor %}
The largest gap between a score in ONNX and in the trained model is {{ "%.1g" % onnx_gap }}.

## Limits

The labels are noisy, and miss a line that a report tells without naming its players or its minute. The selector knows
nothing of fame, form or the table. Feeds worded unlike these get weaker scores.
""",
    keep_trailing_newline=True,
)


def write_card(folder: Path, course: Course, settings: Mapping[str, Any], figures: Mapping[str, Any]) -> None:
    facts = {"language": course.pack.language, "seed": course.seed, "settings": settings, "enough": ENOUGH_MATCHES}
    (folder / CARD).write_text(_CARD.render(**facts, **figures), "utf-8")
