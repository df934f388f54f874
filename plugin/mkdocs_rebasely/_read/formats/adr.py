"""The `adr` format: decision records, as adr-tools, MADR and log4brains keep them."""

import posixpath
import re
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from ..._model.base import Base
from ..._model.findings import Finding, Severity
from ..._model.format import LENIENT_LEVELS, FormatHints, FormatRules, Syntax
from ..._model.notes import Group, Note
from ..._model.status import SUPERSEDED, UNKNOWN
from ..._model.truncate import first_few, shortened
from ..._repo.text import files_ending
from .adr_discovery import DATED_NAME, NUMBERED_NAME, find_adr, package_folders
from .adr_search import find_unmarked_adr
from .documents import INDEX_NAMES, Entry, authored_files, read_entries
from .folder_format import BaseSource, Format
from .groups import group_by_path, make_notebook, title_of
from .note_files import reading_order
from .status.lines import current_statement, is_list_of_choices, read_status_clause, status_statements
from .status.statements import LINK_MARK, fields_in, statements
from .status.supersession import Claim, claims_in, claims_in_frontmatter, resolve_supersession
from .translations import find_translations, share_status

_NUMBERED_TITLE = re.compile(r"ADR[-_ ]?([0-9]{1,9})\b|([0-9]{1,4})\. ", re.IGNORECASE)
_TEMPLATE_FOLDERS = ("templates", "template")
_OTHER_FILES = ("AGENTS", "CLAUDE", "CONTRIBUTING", "BACKLOG", "TODO", "CHANGELOG")
_TEMPLATE_WORD = re.compile(r"0*|9{3,}|x+|n+|y+m+d+|m?adr|decision|record|bare|minimal|short|long|full")
_LINK_SECTIONS = ("", "status", "links", "more information", "related", "related decisions", "relations")
_RELATION = re.compile(r"[^\w\[]*super", re.IGNORECASE)
_TRANSLATIONS = Group("translations", "Translations")
_SHOWN = ("date", "deciders", "decision_makers", "consulted", "informed")
_OTHER_MARKUP = (".rst", ".adoc", ".asciidoc")
# The pictures on log4brains' stock index page, which only its own site has.
_STOCK_IMAGES = re.compile(r"adr-workflow\.png|Log4brains-logo[\w-]*\.png")


def _read(source: BaseSource) -> Base:
    listed = authored_files(source, source.folder, _TEMPLATE_FOLDERS)
    for name, folder in package_folders(source.base.root).items():
        found = authored_files(source, folder, _TEMPLATE_FOLDERS)
        listed = {path: f"{name}/{id_}" for path, id_ in found.items()} | listed
    ids = {path: id_ for path, id_ in listed.items() if not _is_template(posixpath.basename(id_))}
    read = read_entries(source, ids, _read_record)
    originals = find_translations(filter(None, (read.index, *read.results)))
    records = [entry for entry in read.public if entry not in originals]
    _settle_missing_statuses(records)
    claims = {entry: [] if entry in originals else found for entry, found in read.results.items()}
    resolve_supersession(source.base, claims)
    for translation, original in originals.items():
        share_status(translation, original)
    logs = {
        Group("/".join(("decisions", *path)), title_of(path or ("decisions",)), is_decision_log=True): members
        for path, members in group_by_path(records, lambda entry: entry.folders).items()
    }
    logs[_TRANSLATIONS] = [entry for entry in read.public if entry in originals]
    notebook = make_notebook(source.folder, read, logs.items(), _log_order)
    findings = (*notebook.findings, *_unread_records(source))
    return (
        source.with_notes(replace(notebook, findings=findings, generated=_STOCK_IMAGES))
        if listed
        else source.base
    )


def _settle_missing_statuses(entries: Collection[Entry]) -> None:
    """A file with no status is a record of unknown status where others have one, unless it is no record."""
    has_statuses = any(entry.note.status for entry in entries)
    numbered = sum(map(_is_named_as_record, entries))
    logs = {entry.folders for entry in entries if entry.note.status or _is_named_as_record(entry)}
    for entry in (record for record in entries if record.note.type == "decision" and not record.note.status):
        is_among_numbered = 2 * numbered >= len(entries) or (numbered and entry.folders not in logs)
        is_odd_one = is_among_numbered and not _is_named_as_record(entry)
        if is_odd_one or entry.name.upper() in _OTHER_FILES:
            entry.note = replace(entry.note, type="note")
        elif has_statuses or entry.note.is_damaged:
            entry.note = replace(entry.note, status=UNKNOWN)


def _is_named_as_record(entry: Entry) -> bool:
    return bool(entry.note.number or DATED_NAME.match(entry.name))


def _unread_records(source: BaseSource) -> Iterator[Finding]:
    if paths := files_ending(source.base.files, source.folder, _OTHER_MARKUP):
        names = first_few([posixpath.basename(path) for path in paths], 10)
        message = f"only Markdown is read, so these records are not published: {names}"
        yield Finding("unsupported", paths[0], 1, "kb", message, "Convert them to Markdown, as pandoc can.")


def record_number(entry: Entry) -> str:
    """The number in a record's name or title. A record named by date, as in log4brains, has none."""
    if DATED_NAME.match(entry.name):
        return ""
    match = NUMBERED_NAME.match(entry.name) or _NUMBERED_TITLE.match(entry.note.title)
    return match[match.lastindex or 1] if match else ""


def _is_template(name: str) -> bool:
    """Whether a name is that of a template, and not of a record about templates."""
    number = NUMBERED_NAME.match(name)
    words = re.split(r"[-_. ]", name[number.start(1) if number else 0 :].lower())
    return "template" in words and all(word == "template" or _TEMPLATE_WORD.fullmatch(word) for word in words)


def _log_order(note: Note) -> tuple[int, str, str, str]:
    return (*reading_order(note)[:2], note.path, "")


def _read_record(entry: Entry) -> list[Claim]:
    """Makes the entry a decision, and returns what it says about supersession."""
    entry.note = replace(entry.note, route=f"decisions/{entry.note.route}")
    if entry.name.lower() in INDEX_NAMES:
        return []
    text = [field for line in statements(entry.note.body) for field in fields_in(line)]
    said = list(status_statements(entry, text))
    own = [
        claim
        for statement in said
        if not is_list_of_choices(statement.text)
        for claim in claims_in(statement)
    ]
    current = current_statement(said)
    is_replaced = any(not claim.is_successor for claim in own)
    entry.note = replace(
        entry.note,
        type="decision",
        number=record_number(entry),
        status=SUPERSEDED if is_replaced else read_status_clause(current.text) if current else "",
        lines={**entry.note.lines, "status": current.line if current else 1},
        tags=tuple(entry.tags),
    )
    if not entry.note.has_title:
        words = re.sub(r"[-_]+", " ", entry.name)
        entry.note = replace(
            entry.note, title=re.sub(r"[^\W\d]", lambda found: found[0].upper(), words, count=1)
        )
    if current and entry.note.status == UNKNOWN:
        entry.show("Status as written", shortened(current.text.replace(LINK_MARK, "…"), 80))
    entry.show_fields(_SHOWN)
    linked = (
        statement for statement in text if statement.section in _LINK_SECTIONS and not statement.is_heading
    )
    elsewhere = (claim for line in linked if _RELATION.match(line.text) for claim in claims_in(line))
    return [*own, *claims_in_frontmatter(entry), *(c for c in elsewhere if c.other)]


ADR = Format(
    FormatRules(
        "adr",
        FormatHints(
            name_successor='Make its status "Superseded by" and a link to the later record.',
            correct_successor='After "Superseded by", link to the later record\'s file.',
            match_status='Make its status "Superseded by" that record; or, for a part of it, say "Amends".',
            end_loop='Remove the "Superseded by" or "Supersedes" that is wrong.',
        ),
        # Records are found in the log, and seldom link to each other. Some go by their file's name alone.
        max_levels=LENIENT_LEVELS | {"orphan": Severity.IGNORE, "missing-title": Severity.INFO},
        syntax=Syntax(has_html=True, has_vault_comments=True),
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
    folders=lambda located: (
        located.folder,
        *(package_folders(located.root).values() if located.root else ()),
    ),
)
