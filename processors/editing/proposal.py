"""From what an editor asks for to an edit event: checked against the article, described and grounded."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from processors.article import Article, Goal, RedCard, ScoredLine, Sentence, SidelessGoal
from processors.clock import parse_clock
from processors.editing import actions
from processors.editing.events import EditEvent, Grounds, is_edit_source
from processors.editing.grounds import digest, facts_of
from processors.editing.spelling import Respelling
from processors.editing.text import LEAD
from processors.fields import Score

EDITS_PER_MATCH = 500
_QUOTED_CHARACTERS = 400

_Fact = Goal | SidelessGoal | RedCard


class Conflict(Exception):
    """The article has changed under the editor. Show the new text, and let them try again."""


class Refused(Exception):
    """The edit makes no sense for this article. The message says what to do instead."""


def propose(action: actions.Action, article: Article, lines: Sequence[ScoredLine], editor: str, id: str) -> EditEvent:
    """The unsigned event, or `Conflict` or `Refused`."""
    if len(article.edits) >= EDITS_PER_MATCH and not isinstance(action, actions.Withdraw):
        raise Refused(f"This match has {EDITS_PER_MATCH} edits, which is the limit.")
    summary, grounds = _Proposer(article, lines).weigh(action)
    return EditEvent(
        match_id=article.match_id,
        id=id,
        editor=editor,
        action=action,
        summary=summary,
        grounds=grounds,
        edits_seen=len(article.edits),
    )


class _Proposer:
    def __init__(self, article: Article, lines: Sequence[ScoredLine]) -> None:
        self._article = article
        self._lines = {line.id: line for line in lines}
        self._facts: tuple[_Fact, ...] = (*article.goals, *article.sideless_goals, *article.red_cards)

    def weigh(self, action: actions.Action) -> tuple[str, Grounds]:
        unnamed = any(hold.code == "no_match_details" for hold in self._article.holds)
        if isinstance(action, actions.NameTeams):
            if not unnamed:
                raise Conflict("The teams have been named since.")
            if action.home.casefold() == action.away.casefold():
                raise Refused("The two teams need different names.")
            return f"Named the teams: {action.home} v {action.away}", Grounds()
        if isinstance(action, actions.Approve | actions.Withdraw | actions.Keep | actions.Undo):
            return self._decision(action)
        if unnamed:
            raise Refused("Name the two teams first.")
        return self._text(action) if isinstance(action, actions.TextAction) else self._fact(action)

    def _text(self, action: actions.TextAction) -> tuple[str, Grounds]:
        article = self._article
        match action:
            case actions.SetHeadline():
                _unchanged(action.was, article.headline, "The headline")
                grounds = Grounds(facts=facts_of(article, None))
                return f"Changed the headline from {_quoted(action.was)} to {_quoted(action.text)}", grounds
            case actions.RewriteSentence():
                sentence = self._sentence(action.sentence)
                _unchanged(action.was, sentence.text, "The sentence")
                return f"Rewrote {_quoted(action.was)} as {_quoted(action.text)}", self._under(sentence)
            case actions.DropSentence():
                sentence = self._sentence(action.sentence)
                _unchanged(action.was, sentence.text, "The sentence")
                self._may_drop(sentence)
                return f"Dropped {_quoted(action.was)}", Grounds(lines=self._digests(sentence.sources))
            case actions.AddSentence():
                after = self._sentence(action.after)
                return f"Added {_quoted(action.text)}", Grounds(follows=(after.id, *self._before(after)))
            case actions.Respell():
                text = f"{article.headline}\n{article.body}"
                if Respelling(action.wrong, action.right)(text) == text:
                    raise Refused(f"{_quoted(action.wrong)} is not in the article, or is spelled so already.")
                return f"Respelled {_quoted(action.wrong)} as {_quoted(action.right)}", Grounds()
        assert_never(action)

    def _fact(self, action: actions.FactAction) -> tuple[str, Grounds]:
        article = self._article
        known = Grounds(known=tuple(source for fact in self._facts for source in fact.sources))
        match action:
            case actions.StateResult():
                kicks = f", {_dashed(action.shootout)} on penalties" if action.shootout else ""
                return f"Stated the result: {_dashed(action.score)}{kicks}", Grounds()
            case actions.AddGoal():
                if action.was not in (None, article.score):
                    raise Conflict(f"The score has changed since: it is now {_dashed(article.score)}.")
                if action.number is None and any(goal.clock is None for goal in article.goals):
                    raise Refused("Some goals have no minute, so give this one's number: 1 for the match's first.")
                return f"Added {self._told(action)}", known
            case actions.AddRedCard():
                if any((card.player, card.side) == (action.player, action.side) for card in article.red_cards):
                    raise Conflict(f"{action.player} has a red card already.")
                return f"Added {self._told(action)}", known
            case actions.CorrectGoal() | actions.RemoveGoal():
                old = _standing((*article.goals, *article.sideless_goals), action.goal, "goal")
            case _:
                old = _standing(article.red_cards, action.card, "red card")
        grounds = Grounds(lines=self._digests(old.sources))
        if isinstance(action, actions.CorrectGoal | actions.CorrectRedCard):
            return f"Corrected {self._told(old)} to {self._told(action)}", grounds
        return f"Removed {self._told(old)}", grounds

    def _decision(
        self, action: actions.Approve | actions.Withdraw | actions.Keep | actions.Undo
    ) -> tuple[str, Grounds]:
        article = self._article
        if isinstance(action, actions.Withdraw):
            if article.status == "withdrawn":
                raise Conflict("The article has been withdrawn already.")
            return "Withdrew the article", Grounds()
        if isinstance(action, actions.Approve):
            _unchanged(action.was, f"{article.headline}\n\n{article.body}", "The article")
            if {hold.code for hold in article.holds} != {"review"}:
                raise Refused("Only an article that is held for review, and for nothing else, can be approved.")
            sources = (source for sentence in article.sentences for source in sentence.sources)
            return "Approved the article", Grounds(lines=self._digests(sources), facts=facts_of(article, None))
        earlier = next((edit for edit in article.edits if edit.id == action.edit), None)
        if earlier is None or earlier.state != "applied":
            raise Conflict("That edit is no longer in force.")
        if earlier.do == "approve" and isinstance(action, actions.Keep):
            raise Refused("Read the article, and approve it again.")
        if earlier.do in ("undo", "keep"):
            raise Refused("An undo or a keep cannot be taken back: make or undo the edit itself.")
        summary = earlier.summary[: 2 * _QUOTED_CHARACTERS + 100]
        if isinstance(action, actions.Undo):
            return f"Undid: {summary}", Grounds()
        until = earlier.until
        facts = facts_of(article, until) if earlier.do in ("set_headline", "rewrite_sentence") else ()
        return f"Kept: {summary}", Grounds(lines=self._digests(earlier.sources), facts=facts, until=until)

    def _sentence(self, sentence_id: str) -> Sentence:
        for sentence in self._article.sentences:
            if sentence.id == sentence_id:
                return sentence
        raise Conflict("The sentence is no longer in the article.")

    def _may_drop(self, sentence: Sentence) -> None:
        if sentence.id == LEAD:
            raise Refused("The lead gives the result, so it cannot be dropped. Rewrite it instead.")
        others = (other for other in self._article.sentences if other.id not in (sentence.id, LEAD))
        told_elsewhere = {source for other in others for source in other.sources}
        for fact in self._facts:
            if not told_elsewhere.intersection(fact.sources) and set(fact.sources) & set(sentence.sources):
                raise Refused(
                    f"Only this sentence tells {self._told(fact)}. Rewrite it, or remove that from the facts."
                )

    def _under(self, sentence: Sentence) -> Grounds:
        """A sentence rests on its lines and on the facts up to its time; the lead, on the whole match's facts."""
        if sentence.id == LEAD:
            return Grounds(facts=facts_of(self._article, None))
        follows = self._before(sentence)
        if is_edit_source(sentence.id):
            return Grounds(follows=follows)
        told = [self._lines[source].clock for source in sentence.sources if source in self._lines]
        told += [fact.clock for fact in self._facts if set(fact.sources) & set(sentence.sources)]
        latest = max(filter(None, map(parse_clock, told)), default=None)
        until = str(latest) if latest else None
        facts = facts_of(self._article, until)
        return Grounds(lines=self._digests(sentence.sources), facts=facts, until=until, follows=follows)

    def _before(self, sentence: Sentence) -> tuple[str, ...]:
        ids = [other.id for other in self._article.sentences]
        return tuple(reversed(ids[: ids.index(sentence.id)]))

    def _digests(self, sources: Iterable[str]) -> dict[str, str]:
        return {source: digest(self._lines[source].text) for source in sources if source in self._lines}

    def _told(self, fact: _Fact | actions.GoalFields | actions.RedCardFields) -> str:
        kind = "red_card" if isinstance(fact, RedCard | actions.RedCardFields) else getattr(fact, "kind", "goal")
        what = {"goal": "a goal by", "penalty": "a penalty by", "own_goal": "an own goal by"}.get(
            kind, "a red card for"
        )
        team = {"home": self._article.home, "away": self._article.away}.get(getattr(fact, "side", ""), "team unknown")
        clock = getattr(fact, "clock", None)
        return f"{what} {fact.player or 'an unnamed player'} ({team}{f', minute {clock}' if clock else ''})"


def _standing(facts: Sequence[_Fact], source: str, name: str) -> _Fact:
    for fact in facts:
        if source in fact.sources:
            return fact
    raise Conflict(f"That {name} is no longer in the article.")


def _unchanged(was: str, now: str, what: str) -> None:
    if was != now:
        raise Conflict(f"{what} has changed since you began.")


def _quoted(text: str) -> str:
    return f"“{text if len(text) <= _QUOTED_CHARACTERS else text[:_QUOTED_CHARACTERS] + '…'}”"


def _dashed(score: Score) -> str:
    return f"{score[0]}-{score[1]}"
