"""The `adr` format: decision records, as adr-tools, MADR and log4brains keep them."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..._model.base import Base
from ..._model.findings import Severity
from ..._model.format import LENIENT_LEVELS, FormatHints, FormatRules
from ..._model.notes import Group, Note
from ..._model.status import LIFE_CYCLE, PARTLY_SUPERSEDED, STATUSES, SUPERSEDED, read_status
from ..folder_format import BaseSource, Format
from ..note_files import reading_order
from .adr_discovery import DATED_NAME, NUMBERED_NAME, find_adr, find_unmarked_adr
from .documents import INDEX_NAMES, Entry, authored_files, read_entries
from .groups import group_by_path, make_notebook, title_of
from .statements import Statement, statements, value_statement
from .supersession import Claim, claims_in, claims_in_frontmatter, is_partial, resolve_supersession

_NUMBERED_TITLE = re.compile(r"ADR[-_ ]?([0-9]{1,9})\b|([0-9]{1,4})\. ", re.IGNORECASE)
_TEMPLATE_WORD = re.compile(r"0*|9{3,}|x+|n+|y+m+d+|m?adr|decision|record|bare|minimal|short|long|full")
_FIELD = re.compile(r"\|?\s*([a-z][a-z -]{0,20}?)\s*[:|][\s|]*(.*)", re.IGNORECASE)
_LINK_SECTIONS = ("", "status", "links", "more information", "related", "related decisions", "relations")
_SHOWN = ("date", "deciders", "decision_makers", "consulted", "informed", "tags")
_LEADING_DATE = re.compile(r"^\d[\d./-]{7,9}[\s:,–—-]+")
_RELATION = re.compile(r"amend|clarif|super\w+des\b|\[", re.IGNORECASE)
_MAX_STATUS_LENGTH = 40


def _read(source: BaseSource) -> Base:
    listed = authored_files(source, source.folder, ("templates", "template"))
    ids = {path: id_ for path, id_ in listed.items() if not _is_template(posixpath.basename(id_))}
    index, entries = read_entries(source, ids, _read_record)
    resolve_supersession(source.base, entries)
    logs = {
        Group("/".join(("decisions", *path)), title_of(path or ("decisions",)), is_decision_log=True): each
        for path, each in group_by_path(entries, lambda entry: entry.folders).items()
    }
    notebook = make_notebook(source.folder, index, logs.items(), _log_order)
    return source.with_notes(notebook) if listed else source.base


def record_number(entry: Entry) -> str:
    """The number in a record's name or title. A record named by date, as in log4brains, has none."""
    if DATED_NAME.match(entry.name):
        return ""
    match = NUMBERED_NAME.match(entry.name) or _NUMBERED_TITLE.match(entry.note.title)
    return match[match.lastindex or 1] if match else ""


def read_status_clause(typed: str) -> str:
    """A known status without the date or the reason after it; else the start of what is typed."""
    typed = _LEADING_DATE.sub("", typed)
    clause = re.split(r"[,;:.]\s|\s[(\[–—-]|\sby\b", typed, maxsplit=1)[0].strip(" .|")
    word = next(iter(re.findall(r"[^\W\d_]+", clause)), "")
    if is_partial(typed) and SUPERSEDED in map(read_status, clause.split()[:2]):
        return PARTLY_SUPERSEDED
    if (status := read_status(word)) in STATUSES:
        return status
    return clause if len(clause) <= _MAX_STATUS_LENGTH else f"{clause[:_MAX_STATUS_LENGTH].rstrip()}…"


def _is_template(name: str) -> bool:
    """Whether a name is that of a template, and not of a record about templates."""
    words = re.split(r"[-_. ]", name.lower())
    return "template" in words and all(each == "template" or _TEMPLATE_WORD.fullmatch(each) for each in words)


def _log_order(note: Note) -> tuple[int, str, str, str]:
    return (*reading_order(note)[:2], note.path, "")


def _read_record(entry: Entry) -> list[Claim]:
    """Makes the entry a decision, and returns what it says about supersession."""
    entry.note = replace(entry.note, route=f"decisions/{entry.note.route}")
    if entry.name.lower() in INDEX_NAMES:
        return []
    text = statements(entry.note.body)
    said = list(_status_statements(entry, text))
    own = [claim for each in said for claim in claims_in(each)]
    current = _current(said)
    is_replaced = any(not claim.is_successor for claim in own)
    entry.note = replace(
        entry.note,
        type="decision",
        number=record_number(entry),
        status=SUPERSEDED if is_replaced else read_status_clause(current.text) if current else "",
        lines={**entry.note.lines, "status": current.line if current else 1},
    )
    entry.show_fields(_SHOWN)
    linked = (each for each in text if each.section in _LINK_SECTIONS and not each.is_heading)
    elsewhere = (claim for each in linked if re.match("(?i)super", each.text) for claim in claims_in(each))
    return [*own, *claims_in_frontmatter(entry), *(c for c in elsewhere if c.other)]


def _current(said: Sequence[Statement]) -> Statement | None:
    """The statement that gives the present status, among relations, remarks and history in either order."""
    plain = [each for each in said if not _RELATION.match(each.text)]
    if not plain or read_status_clause(plain[0].text) not in LIFE_CYCLE:
        return next(iter(plain), None)
    # A line in lower case is a remark that wrapped.
    later = (e for e in plain if not e.text[:1].islower() and read_status_clause(e.text) in LIFE_CYCLE)
    return max([plain[0], *later], key=lambda each: LIFE_CYCLE.index(read_status_clause(each.text)))


def _status_statements(entry: Entry, text: Sequence[Statement]) -> Iterator[Statement]:
    if typed := entry.fields.text("status"):
        yield value_statement(entry.fields.line_of("status"), typed)
        return
    for each in text:
        field = _FIELD.match(each.text)
        if field and field[1].lower() == "status" and (each.is_heading or each.section in ("", "status")):
            if field[2]:
                yield replace(each, text=field[2].rstrip(" |"))
        elif each.section == "status" and not each.is_heading and not (field and field[1].lower() == "date"):
            yield each


ADR = Format(
    FormatRules(
        "adr",
        FormatHints(
            name_successor='Make its status "Superseded by" and a link to the later record.',
            correct_successor='After "Superseded by", link to the later record\'s file.',
            match_status='Make its status "Superseded by" that record; or, for a part of it, say "Amends".',
            end_loop='Remove the "Superseded by" or "Supersedes" that is wrong.',
        ),
        # Records are found in the log, and seldom link to each other.
        max_levels=LENIENT_LEVELS | {"orphan": Severity.IGNORE},
        has_only_decisions=True,
    ),
    find_adr,
    _read,
    sought="folder of decision records",
    advice="Set `root` to the folder that holds them, like `docs/decisions`. If there is an .adr-dir or a "
    ".log4brains.yml, it is malformed or names no such folder.",
    suggest=lambda folders: "folder of decision records that is there" if find_adr(folders) else "",
    find_unmarked=find_unmarked_adr,
    is_plain_folder=True,
)
