"""Composing a match's text from its ledger."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Literal

from processors.article import Draft
from processors.clock import Period
from processors.events import MatchDetails
from processors.goals import is_goal
from processors.incidents import Incident, Kind, Reading
from processors.ledger import Ledger
from processors.pack import Pack
from processors.squads import Club
from processors.templating import Wording
from processors.writing import plan
from processors.writing.brief import scorers
from processors.writing.grammar import Facts, Verbatim, load_grammar
from processors.writing.page import Page
from processors.writing.phrasing import Narrator, Telling, paired, scoreline
from processors.writing.story import Story, find_story, plain_story
from processors.writing.summaries import Summary, closing_summaries, period_summaries, shootout_summaries, sources_of
from processors.writing.timing import timing
from processors.writing.tools import Tools

Standing = Literal["live", "finished", "unconfirmed", "abandoned", "postponed"]

# Words that sentences take on average, for sharing out the length before they are written.
_LEAD_WORDS = 24
_GOAL_WORDS = 25
_INCIDENT_WORDS = 19
_SUMMARY_WORDS = 45
_SHORT_REPORT = 200
_REWRITTEN = (Kind.ATTEMPT, Kind.YELLOW_CARD, Kind.SUBSTITUTION)
_SUMMED_UP = (Kind.HALF_TIME, Kind.EXTRA_TIME)


@dataclass(frozen=True)
class Situation:
    """All that the text depends on, beside the models and the style."""

    details: MatchDetails
    reading: Reading
    ledger: Ledger
    standing: Standing
    period: Period


class Composer:
    """Writes one match. It composes again only when the facts or the choice of incidents have changed."""

    def __init__(self, match_id: str, tools: Tools, pack: Pack) -> None:
        self._match_id, self._tools, self._pack = match_id, tools, pack
        self._grammar = load_grammar(pack)
        self._retold: dict[Incident, tuple[object, tuple[Wording, ...]]] = {}
        self._rewritten: dict[Incident, tuple[object, tuple[Wording, ...]]] = {}
        self._last: tuple[object, Draft] | None = None

    def compose(self, situation: Situation, scores: Mapping[str, float]) -> Draft:
        ledger, reading = situation.ledger, situation.reading
        told = [*plan.always_told(ledger), *self._select(situation, scores)]
        if situation.standing == "live":
            # What only a summary or a goal's story can use does not show until one of those arrives.
            marks = [incident for incident in ledger.incidents if incident.kind in _SUMMED_UP]
            last = max((n for n, i in enumerate(ledger.incidents) if i in marks or is_goal(i) or i in told), default=0)
            basis: object = (
                told,
                ledger.incidents[: last + 1],
                ledger.shootout,
                _people(ledger),
                _texts(told, reading),
            )
        else:
            basis = (told, ledger.incidents, ledger.statements, _texts(told, reading))
        key = (basis, ledger.teams, situation.details, situation.standing, situation.period)
        if self._last is None or self._last[0] != key:
            self._last = key, self._write(situation, told)
        return self._last[1]

    def _select(self, situation: Situation, scores: Mapping[str, float]) -> list[Incident]:
        length, reading = self._tools.style.length, situation.reading
        if length == "brief":
            return []

        def cost(incident: Incident) -> int | None:
            if not incident.prose or not self._pack.has_table("retelling"):
                return self._characters(_INCIDENT_WORDS) if incident.player else None
            return _length(self._retell(incident, reading)) or None

        budget = self._characters(length - _LEAD_WORDS - (_SUMMARY_WORDS if length >= _SHORT_REPORT else 0))
        fixed = sum(
            self._characters(_GOAL_WORDS) + _length(self._retell(incident, reading)) // 2
            for incident in plan.always_told(situation.ledger)
        )
        candidates = plan.optional(situation.ledger, scores)
        if situation.standing == "live":
            # Room is kept for three goals, so that a goal never pushes out a sentence already shown.
            return plan.select_live(candidates, budget - self._characters(3 * _GOAL_WORDS), cost)
        return plan.select_at_full_time(candidates, budget - fixed, cost, reading, self._tools.stages.dpp)

    def _write(self, situation: Situation, told: Sequence[Incident]) -> Draft:
        ledger, style, with_story = situation.ledger, self._tools.style, self._tools.stages.story
        finished = situation.standing == "finished"
        reliable = situation.standing != "unconfirmed" and _scores_agree(ledger) if not finished else True
        narrator = Narrator(ledger, reliable and with_story, finished)
        story = self._story(situation, narrator)
        page = Page(self._match_id, ledger, self._grammar, style)
        facts = story.facts | self._occasion(situation.details)
        sources = (*sources_of([*story.incidents, *ledger.goals]), *(s for x in ledger.statements for s in x.sources))
        page.lead(story.angle, facts, sources)
        if style.length == "brief":
            self._brief(page, narrator, situation)
            return page.draft()
        summaries = list(shootout_summaries(ledger)) if finished else []
        if with_story and style.length >= _SHORT_REPORT and reliable:
            summaries += period_summaries(ledger)
            summaries += closing_summaries(ledger, "keeper" in story.facts.tags) if finished else ()
        self._body(page, [narrator.tell(incident) for incident in told], summaries, situation)
        return page.draft()

    def _brief(self, page: Page, narrator: Narrator, situation: Situation) -> None:
        ledger = situation.ledger
        facts = (*ledger.goals, *ledger.red_cards)
        if len(facts) == 1:
            page.incident(narrator.tell(facts[0]), timing(facts[0]))
        elif facts:
            scorers(page, ledger)
        elif situation.standing == "finished":
            for summary in islice(chain(closing_summaries(ledger, told_saves=True), period_summaries(ledger)), 1):
                page.summary(summary)

    def _story(self, situation: Situation, narrator: Narrator) -> Story:
        ledger = situation.ledger
        if situation.standing == "finished":
            return find_story(ledger, narrator) if self._tools.stages.story else plain_story(ledger)
        facts = scoreline(ledger.score) | Facts([situation.period.value])
        if kicks := ledger.shootout:
            facts |= Facts(home_kicks=kicks[0], away_kicks=kicks[1])
        return Story(situation.standing, facts)

    def _occasion(self, details: MatchDetails) -> Facts:
        name = details.competition or ""
        tags = [tag for tag, pattern in self._grammar.competition_tags.items() if re.search(pattern, name)]
        return Facts(
            tags,
            competition=Verbatim(name) if name else None,
            venue=Verbatim(details.venue) if details.venue else None,
            home=Club("home"),
            away=Club("away"),
        )

    def _body(self, page: Page, tellings: list[Telling], summaries: list[Summary], situation: Situation) -> None:
        positions = {id(incident): position for position, incident in enumerate(situation.ledger.incidents)}
        joined = {id(incident) for telling in tellings for incident in telling.joined}
        items: list[tuple[int, Telling | Summary]] = [
            (positions[id(telling.incident)], telling) for telling in tellings if id(telling.incident) not in joined
        ]
        items += [(summary.after, summary) for summary in summaries]
        previous: Incident | None = None
        queue = [item for _, item in sorted(items, key=lambda pair: pair[0])]
        # Joining would change a sentence that a live reader has seen, so it waits for full time.
        may_pair = situation.standing != "live" and self._tools.stages.story
        while queue:
            item = queue.pop(0)
            if may_pair and queue and isinstance(item, Telling) and isinstance(queue[0], Telling):
                pair = paired(item, queue[0])
                if pair and page.can_say(pair):
                    item = pair
                    del queue[0]
            if isinstance(item, Summary):
                page.summary(item)
                previous = None
            else:
                told_alone = self._tell(page, item, previous, situation.reading)
                # An editor may drop a chance, so "four minutes later" counts only from a goal.
                previous = item.incident if told_alone and is_goal(item.incident) else None

    def _tell(self, page: Page, telling: Telling, previous: Incident | None, reading: Reading) -> bool:
        """Whether the incident took one sentence that gives its time."""
        incident = telling.incident
        when = timing(incident, previous)
        if previous and not when.tags.isdisjoint(("gap", "next_minute")):
            telling = replace(telling, joined=(*telling.joined, previous))
        retold = self._retell(incident, reading)
        if is_goal(incident) or incident.kind is Kind.RED_CARD:
            length = self._tools.style.length
            terse = incident.prose and self._pack.has_table("retelling")
            terse = terse or (length != "brief" and length < _SHORT_REPORT // 2)
            page.incident(replace(telling, facts=telling.facts | Facts(["terse" if terse else None])), when)
            if is_goal(incident) and length != "brief" and length >= _SHORT_REPORT // 2:
                page.retelling(telling, retold, Facts(), follows=True)
        elif retold:
            page.retelling(telling, retold, when, follows=False)
        elif page.can_say(stakes := replace(telling, rule=f"{telling.rule}.stakes")):
            page.incident(stakes, when)
        elif telling.rule != incident.kind.value or not page.rewriting(telling, self._rewrite(incident, reading), when):
            page.incident(telling, when)
        return incident.clock is not None

    def _retell(self, incident: Incident, reading: Reading) -> tuple[Wording, ...]:
        if not incident.prose:
            return ()
        by_id = {line.id: line for line in reading.lines if line.id in incident.sources}
        lines = [by_id[source] for source in incident.sources if source in by_id]
        context = (lines, reading.teams)
        if incident not in self._retold or self._retold[incident][0] != context:
            reteller = self._tools.reteller(self._pack)
            self._retold[incident] = context, reteller.retell(lines, incident, reading.teams) if lines else ()
        return self._retold[incident][1]

    def _rewrite(self, incident: Incident, reading: Reading) -> tuple[Wording, ...]:
        if incident.prose or incident.kind not in _REWRITTEN or not self._tools.stages.rewriter:
            return ()
        line = next(line for line in reading.lines if line.id == incident.sources[0])
        context = (line, reading.teams)
        if incident not in self._rewritten or self._rewritten[incident][0] != context:
            self._rewritten[incident] = context, self._tools.rewriter(self._pack).rewrite(line, incident, reading.teams)
        return self._rewritten[incident][1]

    def _characters(self, words: int) -> int:
        return round(words * self._pack.characters_per_word)


def _scores_agree(ledger: Ledger) -> bool:
    """False if the last goal's own line shows that one is missing: "opened the scoring" could then be wrong."""
    last = ledger.goals[-1] if ledger.goals else None
    return last is None or last.score is None or sum(last.score) <= len(ledger.goals)


def _people(ledger: Ledger) -> set[object]:
    """A newly named player can make a short name ambiguous."""
    return {p.name for i in ledger.incidents for p in (i.player, i.other, i.keeper) if p and p.starter is None}


def _texts(told: Iterable[Incident], reading: Reading) -> list[str]:
    sources = set(sources_of(told))
    return [line.text for line in reading.lines if line.id in sources]


def _length(wordings: Iterable[Wording]) -> int:
    name = 12
    return sum(len(part) if isinstance(part, str) else name for wording in wordings for part in wording)
