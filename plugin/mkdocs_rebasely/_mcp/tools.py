"""The tools of the MCP server. The docstring of each is the description that agents read."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Annotated, Literal, get_args

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BeforeValidator, Field

from .._model.files import relative_path
from .._model.findings import Finding, Severity, UsageError
from .._model.knowledge import Knowledge
from .._model.lookup import find_note, unknown_name_error
from .._model.notes import Note
from .._model.scope import Scope
from .._pages.outline import Outline
from .._pages.site import Site
from .._project import Project
from .._repo.cache import BuildCache
from .._repo.tree import within_roots
from .._write.agents.answers import architecture_answer, listed_notes, note_answer, note_entry
from .._write.agents.context import context_record
from .._write.records import Record
from .._write.report import as_json, as_text
from .._write.search.documents import UNSEARCHED, document_of
from .._write.search.index import Index
from .._write.search.snippets import best_snippet
from .paging import Cursor, Limit, page_of

MAX_HITS = 20
MAX_PROBLEMS = 20

State = Annotated[Literal["fresh", "stale", "unknown"], BeforeValidator(lambda value: str(value).lower())]

# The parts of each answer that can grow long.
NotePart = Literal["text", "links", "backlinks"]
ContextPart = Literal["components", "notes", "decisions", "flows"]
ArchitecturePart = Literal["components", "connections", "views", "flows", "notes"]


class Tools:
    """The tools of one server. Each call reads the files again, and parses only those that have changed."""

    def __init__(self, project: Project, load: Callable[[Scope], Knowledge]) -> None:
        self._project, self._load = project, load
        self._search_cache = BuildCache()
        # The SDK runs each call in a thread.
        self._lock = Lock()

    def list_notes(
        self,
        type: str | None = None,
        status: str | None = None,
        state: State | None = None,
        owner: str | None = None,
        limit: Limit = None,
        cursor: Cursor = None,
    ) -> Record:
        """List every note of the knowledge base: concepts (how something works), decisions (why) and guides
        (how to). Each has its id, title, status and freshness (`state`: fresh, stale or unknown). Read one
        with kb.read; to find notes on a subject, prefer kb.search. A large base gives a long answer: filter
        by `type`, `status`, `state` or `owner`, or page through it with `limit` (try 50) and `cursor`.
        """
        filters = {"type": type, "status": status, "state": state}
        with self._reading(Scope.NOTES) as knowledge:
            findings = self._project.check(knowledge, Scope.NOTES)
            owned = (
                e
                for e in knowledge.base_of
                if not owner or owner.lower() in map(str.lower, (e.owner, *e.owners))
            )
            notes = listed_notes(owned, knowledge)
            for key, wanted in filters.items():
                notes = [note for note in notes if not wanted or (note[key] or "").lower() == wanted.lower()]
            problems = _problems(finding for finding in findings if finding.severity is Severity.ERROR)
            return page_of({"notes": notes, "problems": problems}, ["notes"], None, limit, cursor)

    def read_note(
        self,
        id: Annotated[str, Field(description="A note's id, such as `storage`, or its path.")],
        only: list[NotePart] | None = None,
        limit: Limit = None,
        cursor: Cursor = None,
    ) -> Record:
        """Read one note as Markdown, with its links resolved to paths in the repository, the notes that link
        to it, its status and its freshness. If it is superseded, follow `in_force_today` instead. If it is
        stale, start with `passages`: its sentences about what changed, each with the changed lines.
        `related` has the decisions and flows to read again, `changes` names the commits, and the command
        `mkdocs-rebasely review ID` shows their diff. `minor_changes` are those that don't make it stale. For
        a long note, choose parts with `only`, or page through it with `limit` (try 50; 200 characters of
        text count as one) and `cursor`.
        """
        with self._reading(Scope.NOTES) as knowledge:
            note = find_note(id, knowledge, "List the notes, or search them, for its id.")
            path = knowledge.base_of[note].reported_path(note.path)
            findings = [
                finding for finding in self._project.check(knowledge, Scope.NOTES) if finding.path == path
            ]
            if note.is_damaged and not note.body.source:
                raise _unreadable_error(path, findings)
            answer = note_answer(note, self._site(knowledge)) | {"problems": _problems(findings)}
            return page_of(answer, get_args(NotePart), only, limit, cursor)

    def search_notes(
        self, query: Annotated[str, Field(description='Plain words, in any language, or a "quoted phrase".')]
    ) -> Record:
        """Search the titles and text of the notes. Gives the best 20, each with a snippet; `total` counts all
        that match. A superseded note is marked, and stands below its successor. Read a hit with kb.read.
        """
        with self._reading(Scope.NOTES) as knowledge:
            outline = Outline(knowledge, self._project.options)
            notes = {outline.addresses[note]: note for note in knowledge.base_of}
            documents, corrected = self._index(outline).search(query)
            found = [document for document in documents if document.key in notes]
            results = []
            for document in found[:MAX_HITS]:
                snippet, heading = best_snippet(document, corrected)
                entry = note_entry(notes[document.key], knowledge)
                results.append(entry | {"heading": heading or None, "snippet": snippet})
            return {"results": results, "total": len(found)}

    def _index(self, outline: Outline) -> Index:
        """It has the site's other pages too, so that words are as rare as in the site's search."""
        pages = [page for page in outline.pages if page.kind not in UNSEARCHED]
        # A note that has not changed is the same object, which is far quicker to compare than its text.
        key = tuple(e.subject if isinstance(e.subject, Note) else document_of(e, outline) for e in pages)
        self._search_cache.start_round()
        return self._search_cache.get(key, lambda: Index(document_of(page, outline) for page in pages))

    def context(
        self,
        path: Annotated[str, Field(description="A file or folder, from the root. It need not exist yet.")],
        only: list[ContextPart] | None = None,
        limit: Limit = None,
        cursor: Cursor = None,
    ) -> Record:
        """Say what to read before changing a file or folder: the component that owns it, the notes that
        describe it, the decisions in force and the flows that pass through it. Call this before you edit.
        For a large folder, choose parts with `only`, or page through it with `limit` (try 50) and `cursor`.
        """
        with self._reading(Scope.NOTES, keeps_checked=True) as knowledge:
            full = within_roots(knowledge.root / path.replace("\\", "/"), knowledge.roots)
            if not full:
                raise ToolError(
                    "That path is outside the root. Give one from the root, like `src/api/index.ts`."
                )
            answer = context_record(knowledge, relative_path(full, knowledge.root))
            return page_of(answer, get_args(ContextPart), only, limit, cursor)

    def architecture(
        self,
        view: Annotated[str | None, Field(description="Only the components of this view.")] = None,
        component: Annotated[str | None, Field(description="Only this one and its neighbours.")] = None,
        only: list[ArchitecturePart] | None = None,
        limit: Limit = None,
        cursor: Cursor = None,
    ) -> Record:
        """Get the components of the system, with the code that each owns, their connections, and the views
        and flows. Give no argument for all of it, `view` for one view, or `component` for what one component
        talks to and what uses it, with the places in the code that show it and the notes about it. For a
        large map, choose parts with `only`, or page through it with `limit` (try 25) and `cursor`.
        """
        if view and component:
            raise ToolError("Give `view` or `component`, not both.")
        with self._reading(Scope.MAP | Scope.PLACES if component else Scope.NOTHING) as knowledge:
            maps = {base: base.architecture for base in knowledge.bases if base.architecture}
            if not maps:
                raise ToolError(
                    "There is no architecture. It starts with .rebasely/architecture/system.yaml."
                )
            read = [finding.in_base(base.name) for base, found in maps.items() for finding in found.findings]
            findings = self._project.check(knowledge, Scope.NOTHING, read)
            if all(architecture.is_damaged for architecture in maps.values()):
                raise _unreadable_error("The architecture", findings)
            subjects = {
                base.qualified(subject.name): (base, subject)
                for base, found in maps.items()
                for subject in (found.views if view else found.components.values())
            }
            name = view or component
            chosen = subjects[_full_name(name, subjects, "view" if view else "component")] if name else None
            answer = architecture_answer(self._site(knowledge), chosen) | {"problems": _problems(findings)}
            return page_of(answer, get_args(ArchitecturePart), only, limit, cursor)

    @contextmanager
    def _reading(self, scope: Scope, *, keeps_checked: bool = False) -> Iterator[Knowledge]:
        with self._lock:
            # A round that read no history would drop it from the cache.
            if Scope.NOTES in scope:
                self._project.cache.start_round()
            try:
                yield self._project.public(self._load(scope), keeps_checked=keeps_checked)
            except UsageError as error:
                raise ToolError(str(error)) from error

    def _site(self, knowledge: Knowledge) -> Site:
        return self._project.site(knowledge, scope=Scope.NOTHING)


def _full_name(name: str, names: Collection[str], kind: str) -> str:
    """The full name of a view or component. Its base may be left out if only one base has that name."""
    meant = (
        [name] if name in names else [full_name for full_name in names if full_name.partition("/")[2] == name]
    )
    if len(meant) != 1:
        raise unknown_name_error(name, kind, names, f"Ask with no argument to see every {kind}.")
    return meant[0]


def _unreadable_error(what: str, findings: Iterable[Finding]) -> ToolError:
    return ToolError("\n".join([f"{what} can't be read.", *list(map(as_text, findings))[:MAX_PROBLEMS]]))


def _problems(findings: Iterable[Finding]) -> list[Record]:
    return [as_json(finding) for finding in findings if finding.severity is not Severity.INFO][:MAX_PROBLEMS]
