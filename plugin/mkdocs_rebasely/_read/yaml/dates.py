"""Reads a date in the ways that people write one."""

import re
from datetime import date

_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_TIME = r"(?:(?:t|,? +)\d{1,2}:\d\d[\d:.,+ z-]*(?:utc|gmt|am|pm)?)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +)?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|\.)?"
_SPELLINGS = [
    re.compile(_WEEKDAY + spelling + _TIME, re.ASCII)
    for spelling in (
        r"(?P<year>\d{4})[-/. ](?P<month>\d{1,2}|[a-z]+)[-/. ](?P<day>\d{1,2})",
        r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)",
        _DAY + r"[ -]+(?P<month>[a-z]+)\.?,?[ -]+(?P<year>\d{4})",
        r"(?P<month>[a-z]+)\.? +" + _DAY + r",? +(?P<year>\d{4})",
        r"(?P<first>\d{1,2})[-/.](?P<second>\d{1,2})[-/.](?P<year>\d{4})",
    )
]


def parse_date(text: str) -> date:
    """The date that a text spells. Raises `ValueError` with a predicate, such as "is ambiguous"."""
    match = next(filter(None, (spelling.fullmatch(text.strip().lower()) for spelling in _SPELLINGS)), None)
    if not match:
        raise ValueError("is not a date with a day, a month and a four-digit year")
    parts = match.groupdict()
    if "first" in parts:
        month, day = sorted((int(parts["first"]), int(parts["second"])))
        if 0 < month < day <= 12:
            raise ValueError("is ambiguous: the day could come first or second")
    else:
        month, day = _month(parts["month"]), int(parts["day"])
    try:
        return date(int(parts["year"]), month, day)
    except ValueError:
        raise ValueError("is not a day of the calendar") from None


def _month(text: str) -> int:
    if text.isdigit():
        return int(text)
    return next(
        (number for number, name in enumerate(_MONTHS, 1) if len(text) >= 3 and name.startswith(text)), 0
    )
