"""The `mage` format: a repository's mage/, a hub with its projects, or one project of a hub."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ..._model.base import Base
from ..._model.files import FileSet
from ..._model.findings import Severity
from ..._model.format import LENIENT_LEVELS, FormatHints, FormatRules
from ..._model.notes import Group
from ..._model.patterns import Pattern
from ..._model.status import ARCHIVED, MAGE_STATUSES, SUPERSEDED
from .adr import record_number
from .documents import Entry, authored_files, read_entries
from .folder_format import BaseSource, Format
from .groups import LOOSE_NOTES, GroupEntries, GroupPath, group_by_path, make_notebook, title_of
from .mage_discovery import find_mage, find_unmarked_mage, suggest_mage
from .note_files import read_date
from .status.lines import read_status_clause
from .status.statements import statements, value_statement
from .status.supersession import Claim, claims_in, claims_in_frontmatter, resolve_supersession

CAPTURES = ".mage"
"""The folder of mage's raw session captures, which is private in a base of any format."""
_GENERATED = re.compile(r"(?:INDEX|MEMORY|Dashboard|IDENTITY|AGENTS|CLAUDE)(?:\.md)?|_index\..+")
# A path, less the lines or the remark after it.
_SOURCE = re.compile(r"(?:file:)?(?:\./)?(.*?)(?:$|[:#]| [(–—-])", re.DOTALL)


def _read(source: BaseSource) -> Base:
    base, folder = source.base, source.folder
    listed = authored_files(source, folder, (base.format.archive_folder, "artifacts"))
    ids = {path: id_ for path, id_ in listed.items() if not _GENERATED.fullmatch(posixpath.basename(path))}
    read = read_entries(source, ids, _read_note)
    resolve_supersession(base, read.results)
    for entry in read.results:
        # A hub has none of its projects' code, and a note that is no longer in force can't go stale.
        is_past = entry.note.effective_status in (SUPERSEDED, ARCHIVED)
        if not is_past and not entry.note.path.startswith("projects/"):
            entry.note = replace(
                entry.note, describes=(*_cited_code(entry, base.files, folder), *entry.note.describes)
            )
    notebook = replace(make_notebook(folder, read, list(_listings(read.public))), generated=_GENERATED)
    return source.with_notes(notebook) if base.files.is_folder(folder) else base


def _read_note(entry: Entry) -> list[Claim]:
    """Reads mage's frontmatter, and returns what the note says about supersession."""
    fields, folders = entry.fields, entry.folders
    project = folders[1] if len(folders) > 1 and folders[0] == "projects" else ""
    kept_in = folders[2:] if project else folders
    type_ = fields.text("type").lower() or ("decision" if "decisions" in kept_in[:2] else "note")
    status = fields.text("status")
    renamed = {"reviewed": fields.line_of("last_reviewed"), "describes": fields.line_of("sources")}
    entry.note = replace(
        entry.note,
        type="note" if type_ == "index" else type_,
        scope=project,
        number=record_number(entry) if type_ == "decision" else "",
        status=status.lower()
        if status.lower() in MAGE_STATUSES
        else read_status_clause(status, keeps_any_word=type_ != "decision"),
        reviewed=read_date(fields, "last_reviewed") or entry.note.reviewed,
        aliases=(*entry.note.aliases, *([f"{project}/{entry.name}"] if project else [])),
        lines={**renamed, **entry.note.lines},
    )
    entry.show("Project", project)
    for label, name in zip(("Wing", "Room"), _room(entry), strict=False):
        entry.show(label, name)
    entry.show("Also in", ", ".join(entry.tags[1:]))
    return list(_relations(entry))


def _room(entry: Entry) -> GroupPath:
    """A note's wing and room, which its first tag gives."""
    return tuple(filter(None, entry.tags[0].strip("/").split("/", 1))) if entry.tags else ()


def _relations(entry: Entry) -> Iterator[Claim]:
    yield from claims_in_frontmatter(entry)
    for value in entry.values("status"):
        yield from claims_in(value_statement(value.line, value.text))
    for statement in statements(entry.note.body):
        if statement.section == "relations" and statement.text.lower().startswith("super"):
            yield from claims_in(statement)


def _cited_code(entry: Entry, files: FileSet, folder: str) -> Iterator[Pattern]:
    """The `sources` that name code, and not a web address, a session or another note."""
    for source in entry.values("sources"):
        path = match[1].strip() if (match := _SOURCE.match(source.text.strip())) else ""
        first, _, rest = path.partition("/")
        is_note = path.endswith(".md") if folder == "." else f"{path}/".startswith(f"{folder}/")
        # A file that is gone from a folder of the repository has changed too.
        is_code = path in files or (files.is_folder(first) and " " not in rest)
        if is_code and not is_note and first not in ("", ".", ".."):
            yield Pattern(path, source.line, is_implied=True)


def _listings(entries: Iterable[Entry]) -> Iterator[GroupEntries]:
    """The base's own notes by wing and room, its decisions and its work; then each project of a hub."""
    lists: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in entries:
        is_work = entry.folders[:1] == ("work",)
        kind = "decisions" if entry.note.type == "decision" else "work" if is_work else "notes"
        lists[entry.note.scope, kind].append(entry)
    rooms = group_by_path(lists["", "notes"], lambda entry: tuple(name.lower() for name in _room(entry)))
    has_one_wing = len({path[0] for path in rooms if path}) == 1
    for path, members in rooms.items():
        title = title_of(path[-1:] if has_one_wing else path)
        yield Group("/".join(("wings", *path)), title) if path else LOOSE_NOTES, members
    yield Group("decisions", "Decisions", is_decision_log=True), lists["", "decisions"]
    yield Group("work", "Work"), lists["", "work"]
    for project in sorted({project for project, _ in lists if project}):
        route = f"projects/{project}"
        yield Group(route, project), lists[project, "notes"]
        log = Group(f"{route}/decisions", f"{project} / Decisions", is_decision_log=True)
        yield log, lists[project, "decisions"]


MAGE = Format(
    FormatRules(
        "mage",
        FormatHints(
            described="its `sources`",
            name_successor="Under `## Relations`, add `- superseded_by [title](file.md)`.",
            correct_successor="Correct the link after `superseded_by`.",
            match_status="Write `status: superseded`; or, for a part of it, use a verb like `amends`.",
            end_loop="Under `## Relations`, remove the `superseded_by` or `supersedes` that is wrong.",
            add_link="Link to it from the `## Relations` of a related note.",
        ),
        # Its `sources` are citations, not a promise to follow the code.
        max_levels=LENIENT_LEVELS | {"stale": Severity.INFO},
        reviewed_key="last_reviewed",
        archive_folder="archive",
    ),
    find_mage,
    _read,
    sought="mage knowledge base",
    advice="Set `root` to a repository with mage/metadata.json, to a hub, or to one of a hub's projects.",
    is_default=True,
    suggest=suggest_mage,
    find_unmarked=find_unmarked_mage,
)
