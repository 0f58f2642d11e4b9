"""What an edit rests on, and how to tell that it has shifted."""

import hashlib
from collections.abc import Callable

from processors.article import Article
from processors.clock import parse_clock
from processors.editing.events import Grounds

_UNENDED = frozenset({"stale", "no_match_details"})


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def facts_of(article: Article, until: str | None) -> tuple[str, ...]:
    """The facts up to a clock. For the whole match they include whether it has ended, so they are never empty."""
    limit = parse_clock(until)
    facts = [(goal.clock, f"{goal.kind} {goal.side} {goal.player}") for goal in article.goals]
    facts += [(card.clock, f"red_card {card.side} {card.player}") for card in article.red_cards]
    told = [f"{clock} {fact}" for clock, fact in facts if limit is None or (parse_clock(clock) or limit) <= limit]
    if limit:
        return (f"until {limit}", *told)
    ended = article.status != "live" and not any(hold.code in _UNENDED for hold in article.holds)
    return ("ended" if ended else "in play", f"shootout {article.shootout}", *told)


def shift(
    grounds: Grounds, article: Article, text_of: Callable[[str], str | None], respell: Callable[[str], str]
) -> str | None:
    """What has changed since, in words for the editor. A corrected spelling is no change of fact."""
    for line, known in grounds.lines.items():
        text = text_of(line)
        if text is None:
            return f"The feed has retracted line {line} since."
        if digest(text) != known:
            return f"The feed has changed line {line} since. It now reads: {text}"
    if not grounds.facts:
        return None
    then, now = ([respell(fact) for fact in facts] for facts in (grounds.facts, facts_of(article, grounds.until)))
    if then[1:] != now[1:]:
        return "The goals, red cards or shoot-out have changed since."
    return None if then == now else "It was written while the match was in play."
