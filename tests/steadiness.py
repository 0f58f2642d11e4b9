"""How many sentences already shown change for each incoming line: `python -m tests.steadiness CORPUS.jsonl.gz`."""

import gzip
import json
import sys

from processors.events import validate_document
from processors.press import Press


def main(path):
    press, lines, changed, leads = Press(), 0, 0, 0
    with gzip.open(path, "rt", encoding="utf-8") as corpus:
        for match in map(json.loads, corpus):
            coverage, shown = press.open(match["id"]), {}
            for event in validate_document(match).events():
                coverage.apply(event)
                if coverage.ledger().ended:  # full time selects afresh
                    break
                now = {sentence.id: sentence.text for sentence in coverage.article().sentences}
                stale = {key for key, text in shown.items() if now.get(key) != text}
                lines, changed, leads, shown = (
                    lines + 1,
                    changed + len(stale - {"lead"}),
                    leads + ("lead" in stale),
                    now,
                )
    print(f"{lines} lines: {changed / lines:.4f} body sentences and {leads / lines:.4f} leads changed a line")


if __name__ == "__main__":
    main(sys.argv[1])
