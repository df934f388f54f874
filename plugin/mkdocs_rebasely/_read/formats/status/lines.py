"""Finds the lines in which a decision record gives its status, and reads them."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from msgspec.structs import replace

from ...._model.nodes import Link
from ...._model.status import LIFE_CYCLE, PARTLY_SUPERSEDED, STATUSES, SUPERSEDED, UNKNOWN, read_status
from ..documents import Entry
from .extent import is_limited, is_partial
from .statements import LINK_MARK, Statement, value_statement
from .words import ARROW, LATER, NOBODY, OTHER_STATUSES, is_status_label, translated

_FIELD = re.compile(r"([^:：|]{1,30}?)\s*[:：]\s*(.*)")
_LEADING_DATE = re.compile(r"^\d[\d./-]{7,9}[\s:,–—-]+")
_RELATION = re.compile(rf"[^\w\[]*(?:amend|clarif|super\w+des\b|super\w+[ _-]by:{NOBODY})|\[", re.IGNORECASE)
# A status with no more than its date or a remark in brackets, and what leads on to the next.
_STEP = re.compile(
    r"(?:in |under )?[^\W\d_]+(?: (?:on|in)\b)?[\s\d./:-]*+(?:\([^()]*\)\s*)?"
    rf"(?:(?P<arrow>(?<=-)>|{ARROW})|{LATER})\s*",
    re.IGNORECASE,
)
_POINTER = re.compile(r"\[|ADR|see\b|\d+\b(?![./-]\d)", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+")
_BADGE = re.compile(r"/badge/(?:status-)?([^/-]+)-\w+", re.IGNORECASE)
_MAX_STATUS_LENGTH = 40


def status_statements(entry: Entry, text: Sequence[Statement]) -> Iterator[Statement]:
    """Each gives only what is said, without the label before it."""
    keys = (name for name in entry.fields.values if is_status_label(name) and entry.fields.text(name))
    if key := next(keys, ""):
        yield value_statement(entry.fields.line_of(key), entry.fields.text(key))
        return
    for statement in text:
        field, is_in_section = _FIELD.match(statement.text), is_status_label(statement.section)
        if (
            field
            and is_status_label(field[1])
            and (statement.is_heading or is_in_section or statement.is_in_header)
        ):
            if field[2]:
                yield _with_badge_read(replace(statement, text=field[2]))
        elif (
            is_in_section
            and not statement.is_heading
            and not (field and field[1].lower() in ("date", "datum", "fecha"))
        ):
            yield _with_badge_read(statement)
        elif not statement.section and (badge := next(filter(_is_status_badge, statement.links), None)):
            yield replace(statement, text=_badge_word(badge), links=())


def current_statement(said: Sequence[Statement]) -> Statement | None:
    """The statement that gives the present status, among relations, remarks and history in either order."""
    plain = [statement for statement in said if not _RELATION.match(statement.text)]
    if not plain or read_status_clause(plain[0].text) not in LIFE_CYCLE:
        return next(iter(plain), None)
    # A line in lower case is a remark that wrapped.
    later = (e for e in plain if not e.text[:1].islower() and read_status_clause(e.text) in LIFE_CYCLE)
    return max([plain[0], *later], key=lambda statement: LIFE_CYCLE.index(read_status_clause(statement.text)))


def read_status_clause(typed: str, *, keeps_any_word: bool = False) -> str:
    """A status without the date or the reason after it. Any other word is `UNKNOWN`, unless it is kept."""
    typed = _from_first_word(typed)
    if is_list_of_choices(typed):
        return UNKNOWN
    while step := _STEP.match(typed):
        rest = typed[step.end() :]
        following = _from_first_word(rest)
        # An arrow may also point at the successor.
        if not (_starts_with_status(following) or (step["arrow"] and not _POINTER.match(rest))):
            break
        if not following:
            return UNKNOWN
        typed = following
    clause = re.split(r"[,;:.]\s|\s[(\[–—-]|\sby\b", typed, maxsplit=1)[0].strip(" .|")
    words = [read_status(translated(word)) for word in _WORD.findall(clause)] or [""]
    if (is_partial(typed) or is_limited(typed)) and SUPERSEDED in words[:2]:
        return PARTLY_SUPERSEDED
    if words[0] in STATUSES or words[0].lower() == "replaced":
        return words[0].lower()
    if not (keeps_any_word or OTHER_STATUSES.match(clause)):
        return UNKNOWN if typed else ""
    return clause if len(clause) <= _MAX_STATUS_LENGTH else f"{clause[:_MAX_STATUS_LENGTH].rstrip()}…"


def _from_first_word(typed: str) -> str:
    return re.sub(r"^[\W_]+", "", _LEADING_DATE.sub("", typed)) or typed


def _starts_with_status(typed: str) -> bool:
    word = _WORD.match(typed)
    return bool(word and (read_status(translated(word[0])) in STATUSES or OTHER_STATUSES.match(typed)))


def is_list_of_choices(typed: str) -> bool:
    """Whether it is a template's line that nobody has filled in, such as "proposed | accepted | ..."."""
    choices = (_WORD.search(part) for part in re.split(r"[|/]| or ", typed))
    words = [read_status(translated(choice[0])) for choice in choices if choice]
    return len({word for word in words if word in STATUSES or OTHER_STATUSES.match(word)}) > 1


def _with_badge_read(statement: Statement) -> Statement:
    """With the word of a badge in its place, if it starts with one."""
    if not (statement.text.startswith(LINK_MARK) and statement.links[0].kind == "image"):
        return statement
    text = statement.text.replace(LINK_MARK, _badge_word(statement.links[0]) or "(an image)", 1)
    return replace(statement, text=text, links=statement.links[1:])


def _is_status_badge(link: Link) -> bool:
    return link.kind == "image" and (
        is_status_label(link.label.partition(":")[0]) or "/badge/status-" in link.url.lower()
    )


def _badge_word(image: Link) -> str:
    found = _BADGE.search(unquote(image.url))
    return found[1].replace("_", " ") if found else image.label.rpartition(":")[2].strip()
