"""A date cell, as spreadsheets rewrite it. The date is part of a match's id, so saving must not change it."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

_FORMS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
_SHORT_YEAR_FORMS = ("%d %m %y", "%m %d %y", "%d %b %y")
_SERIAL_ZERO = date(1899, 12, 30)


def iso_date(cell: str) -> str:
    """The cell as it is, unless it can mean only one day."""
    if re.fullmatch(r"[2-6]\d{4}", cell):
        return (_SERIAL_ZERO + timedelta(int(cell))).isoformat()
    spaced, days = " ".join(re.findall(r"[0-9A-Za-z]+", cell)), set()
    for form in (*_FORMS, *_SHORT_YEAR_FORMS):
        with suppress(ValueError):
            days.add(datetime.strptime(spaced, form).date())
    return days.pop().isoformat() if len(days) == 1 else cell
