"""Reads the facts back out of the text, with no code in common with the writer."""

import re

import pytest

from tests.builders import AWAY, HOME, SQUADS, generated

CARDINALS = "no one two three four five six seven eight nine".split()  # noqa: SIM905
ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth".split()  # noqa: SIM905
TEAMS = {"home": HOME, "away": AWAY}
WON = r"{w} (?:\w+ ){{0,8}}?(?:beat|thrashed|(?:a|an) \d+-\d+ (?:win|victory) over) {l}"


def number(word):
    digits = re.match(r"\d+", word)
    return int(digits[0]) if digits else (CARDINALS + ORDINALS).index(word.lower()) % 10


def clocks_said(text, previous):
    """The clocks that the sentence's time phrase can mean."""
    readings = [
        (r"the (\w+) minute of first-half stoppage", lambda n: [f"45+{n}"]),
        (r"the (\w+) minute of (?:stoppage|added) time", lambda n: [f"90+{n}"]),
        (r"the (\w+) minute\b", lambda n: [n]),
        (r"[Aa]fter (\w+) minutes", lambda n: [n]),
        (r"(\w+) minutes (?:later|after that)", lambda n: [int(previous) + n]),
        (r"(\w+) minutes before half-time", lambda n: [45 - n]),
        (r"(\w+) minutes (?:after the break|into the second half)", lambda n: [45 + n]),
        (r"(\w+) minutes from (?:the end of normal )?time", lambda n: [90 - n]),
    ]
    for pattern, clocks in readings:
        if found := re.search(pattern, text):
            return [str(clock) for clock in clocks(number(found[1]))]
    if "a minute later" in text:
        return [str(int(previous) + 1)]
    fixed = {
        "first-half stoppage time": "45+2",
        "stroke of half-time": "45",
        "on the hour": "60",
        "start of the second half": "46",
    }
    return [clock for phrase, clock in fixed.items() if phrase in text]


@pytest.mark.parametrize("seed", range(120))
def test_winner_scores_scorers_and_minutes_read_back(press, seed):
    events, goals = generated(seed)
    article = press.write(events)
    final = {side: sum(goal[1] == side for goal in goals) for side in TEAMS}
    winner, loser = sorted(TEAMS, key=lambda side: -final[side])
    lead = article.sentences[0].text
    assert re.findall(r"\d+-\d+", lead) == [f"{final[winner]}-{final[loser]}"]
    if final[winner] == final[loser]:
        assert re.search(r"\bdr[ae]w\b", lead)
    else:
        assert re.search(WON.format(w=TEAMS[winner], l=TEAMS[loser]), lead)

    told = [sentence.text for sentence in article.sentences if sentence.id.startswith("goal:")]
    assert len(told) == len(goals)
    running, previous = dict.fromkeys(TEAMS, 0), None
    surnames = {name.split()[-1]: name for squad in SQUADS.values() for name in squad}
    for text, (player, side, clock) in zip(told, goals, strict=True):
        other = "away" if side == "home" else "home"
        running[side] += 1
        margin = running[side] - running[other]
        assert next(surnames[word] for word in re.findall(r"\w+", text) if word in surnames) == player
        assert clock in clocks_said(text, previous), text
        assert ("own goal" in text) == (player not in SQUADS[TEAMS[side]])
        assert TEAMS[other] not in text or "own goal" in text
        for high, low in re.findall(r"(\d+)-(\d+)", text):
            assert (int(high), int(low)) == (max(running.values()), min(running.values()))
        claims = {
            "opened the scoring|deadlock|breakthrough": sum(running.values()) == 1,
            "level|equalised": margin == 0,
            "doubled": margin == 2,
            "took the lead|regained|restored|in front|winner|win it": margin == 1,
            "winner|win it|wrapped up|completed the scoring": running == final and margin > 0,
            "deficit|one back|goal back|consolation": margin < 0,
        }
        assert all(true for pattern, true in claims.items() if re.search(pattern, text)), text
        previous = clock
