"""The parts of a commentator's sentence that can stand as report sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from processors.retelling.lexicon import Lexicon, Sense
from processors.retelling.parser import Parser
from processors.retelling.table import RetellingTable

_TOKEN = re.compile(r"<[ptn]\d+>|'(?:s|re|ve)\b|\w+(?:-\w+)*|\S")
_FEWEST_WORDS = 4
_MOST_WORDS = 48


@dataclass(frozen=True, slots=True)
class Excerpt:
    text: str
    """As the commentator had it, with slots for names."""
    senses: tuple[Sense, ...]
    before: str
    """What the sentence has before it."""
    after: str


class Excerpter:
    def __init__(self, table: RetellingTable, lexicon: Lexicon) -> None:
        self._cues, self._lexicon = table.cues, lexicon
        self._parser = Parser(table.rules, table.variables)

    def starts(self, sentence: str) -> Iterator[int]:
        """Where a clause may begin that is true without the words before it."""
        for token in _TOKEN.finditer(sentence):
            before = sentence[: token.start()]
            if self._cues.hedges.search(before):
                return
            if not before or (
                self._cues.starts_after.search(before) and self._cues.subject.match(sentence, token.start())
            ):
                yield token.start()

    def excerpts(self, sentence: str, before: str = "") -> list[Excerpt]:
        """Those that begin with the first word, shortest first."""
        refused = self._cues.refused.search(sentence)
        tokens = list(_TOKEN.finditer(sentence))[: _MOST_WORDS + 1]
        usable = [token for token in tokens[:_MOST_WORDS] if not refused or token.end() <= refused.start()]
        found = []
        for length, senses in self._parser.prefixes(self._lexicon.senses(token[0]) for token in usable).items():
            end = tokens[length - 1].end()
            after = sentence[end:]
            if length >= _FEWEST_WORDS and (not after or self._cues.ends_before.match(sentence, end)):
                found.append(Excerpt(sentence[:end], senses, before, after))
        return found
