"""Every word that gives a note's status, and what it means."""

import re

from .suggestions import Vocabulary

SUPERSEDED = "superseded"
PARTLY_SUPERSEDED = "partly superseded"
ARCHIVED = "archived"
UNKNOWN = "unknown"
"""The status of a decision whose own can't be read. Such a decision is not in force."""
STATUSES = ("accepted", "proposed", "draft", "rejected", "deprecated", SUPERSEDED)
"""The statuses of a decision in every format."""
MAGE_STATUSES = ("active", ARCHIVED, "stale-suspect")
LIFE_CYCLE = ("draft", "proposed", "accepted", PARTLY_SUPERSEDED, "rejected", "deprecated", SUPERSEDED)
"""The order in which a decision can pass through them."""
ORDINARY = ("", "accepted", "active")
"""The statuses that a list or a link need not point out."""
NOT_ACCEPTED = ("proposed", "draft", "pending", "rejected")
RETIRED = ("deprecated", "replaced", ARCHIVED)
MARKED = (SUPERSEDED, "rejected", *RETIRED)
"""The statuses that every link to a note shows."""

_IN_FORCE = "accepted|active|adopted|agreed|amended|approved|decided|implemented|part(?:ial)?ly|stale-suspect"
_STARTS_IN_FORCE = re.compile(rf"$|(?:{_IN_FORCE})\b", re.IGNORECASE)
_STARTS_AS_PAST = re.compile(r"deprecated|(?:part\w+ )?superseded", re.IGNORECASE)
_STARTS_WITH_STATUS = re.compile(rf"\W*(?:{_IN_FORCE}|amend|deprecated|proposed|super[sc]ede)", re.IGNORECASE)
_KNOWN = Vocabulary(STATUSES)


def is_in_force(status: str, *, is_decision: bool) -> bool:
    """Whether a note with this status holds. Agents obey decisions, so there an unknown word doesn't."""
    if is_decision:
        return bool(_STARTS_IN_FORCE.match(status))
    return status == "accepted" or status not in (*STATUSES, *RETIRED)


def was_accepted(status: str) -> bool:
    """Whether a decision's status says that it is in force or once was, so that its text must stay."""
    return bool(status and (_STARTS_IN_FORCE.match(status) or _STARTS_AS_PAST.match(status)))


def starts_with_status(text: str) -> bool:
    """Whether a line of a record's Status section states a status, and is no remark."""
    return bool(_STARTS_WITH_STATUS.match(text))


def closest_status(typed: str) -> str | None:
    """The one of `STATUSES` that a word misspells, if any."""
    return _KNOWN.closest(typed, 0.8)


def read_status(typed: str) -> str:
    """One of `STATUSES` if typed in any letter case, or as any spelling of "superseded"; else as typed."""
    if typed.lower() in STATUSES:
        return typed.lower()
    return SUPERSEDED if closest_status(next(iter(typed.split()), "")) == SUPERSEDED else typed
