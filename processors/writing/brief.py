"""The second sentence of a brief: who scored, and who was sent off."""

from collections.abc import Sequence

from processors.fields import SIDES
from processors.incidents import Kind
from processors.ledger import Ledger
from processors.squads import Club
from processors.writing.grammar import Facts, Phrase
from processors.writing.page import Page
from processors.writing.summaries import sources_of


def scorers(page: Page, ledger: Ledger) -> None:
    clauses: list[Phrase | None] = []
    for side in sorted(SIDES, key=lambda side: -ledger.score[SIDES.index(side)]):
        goals = [(goal.player, goal.kind is Kind.OWN_GOAL) for goal in ledger.goals if goal.counts_for == side]
        names = [
            page.say("brief.scorer", Facts(["own_goal" if own else None], player=player, times=times), "brief")
            for player, own in dict.fromkeys(goals)
            for times in [goals.count((player, own)) if goals.count((player, own)) > 1 else None]
        ]
        if goals:
            facts = Facts(["several" if len(goals) > 1 else None], team=Club(side), names=_listed(page, names, "and"))
            clauses.append(page.say("brief.side", facts, side))
    cards = [
        page.say("brief.player", Facts(player=card.player, team=card.side and Club(card.side)), "brief")
        for card in ledger.red_cards
    ]
    if cards:
        facts = Facts(["several" if len(cards) > 1 else None], names=_listed(page, cards, "and"))
        clauses.append(page.say("brief.sent_off", facts, "brief"))
    if clauses:
        sentence = page.say("brief", Facts(clauses=_listed(page, clauses, "while")), "brief")
        page.add("brief", sentence, sources_of([*ledger.goals, *ledger.red_cards]), Facts())


def _listed(page: Page, items: Sequence[Phrase | None], last_joint: str) -> Phrase:
    listed, *rest = [item for item in items if item] or [()]
    for number, item in enumerate(rest, 1):
        rule = f"list.{last_joint}" if number == len(rest) else "list.comma"
        listed = page.say(rule, Facts(first=listed, second=item), "list") or listed
    return listed
