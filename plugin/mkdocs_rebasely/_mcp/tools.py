"""The tools. A docstring here is what the agent is told."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Annotated

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from .._model.files import relative_path
from .._model.findings import Finding, Severity, UsageError
from .._model.knowledge import Knowledge
from .._model.notes import Note
from .._model.scope import Scope
from .._model.suggestions import Vocabulary
from .._pages.site import Site
from .._project import Project
from .._read.cache import BuildCache
from .._write.agents.answers import architecture_answer, note_answer, note_entry
from .._write.agents.context import context_record
from .._write.agents.search import Searchable, search
from .._write.records import Record
from .._write.report import as_json, as_text

_MAX_HITS = 20
_MAX_PROBLEMS = 20


class Tools:
    """Each call reads the files anew; the caches spare it whatever has not changed."""

    def __init__(self, project: Project, load: Callable[[Scope], Knowledge]) -> None:
        self._project, self._load = project, load
        self._search_cache = BuildCache()
        # The SDK runs each call in a thread.
        self._lock = Lock()

    def list_notes(self) -> Record:
        """List every note of the knowledge base: concepts (how something works), decisions (why) and guides
        (how to). Each has its id, title, status and freshness (`state`: fresh, stale or unknown). Read one
        with kb.read; to find notes on a subject, prefer kb.search.
        """
        with self._reading(Scope.NOTES) as knowledge:
            findings = self._project.check(knowledge, Scope.NOTES)
            return {
                "notes": [note_entry(note, knowledge) for note in knowledge.base_of],
                "problems": _problems(each for each in findings if each.severity is Severity.ERROR),
            }

    def read_note(
        self, id: Annotated[str, Field(description="A note's id, such as `storage`, or its path.")]
    ) -> Record:
        """Read one note as Markdown, with its links resolved to paths in the repository, the notes that link
        to it, its status and its freshness. If it is superseded, follow `in_force_today` instead. If it is
        stale, `changes` names the commits that it has not caught up with.
        """
        with self._reading(Scope.NOTES) as knowledge:
            note = _find_note(id, knowledge)
            path = knowledge.base_of[note].reported_path(note.path)
            findings = [each for each in self._project.check(knowledge, Scope.NOTES) if each.path == path]
            if note.is_damaged and not note.body.source:
                raise _unreadable(path, findings)
            return note_answer(note, self._site(knowledge)) | {"problems": _problems(findings)}

    def search_notes(
        self, query: Annotated[str, Field(description="Plain words, in any language. There is no syntax.")]
    ) -> Record:
        """Search the titles and text of the notes. Gives the best 20, each with a snippet; `total` counts all
        that match. A superseded note is marked, and stands below its successor. Read a hit with kb.read.
        """
        with self._reading(Scope.NOTES) as knowledge:
            self._search_cache.start_round()
            notes = {
                note: self._search_cache.get(note, partial(Searchable.of, note)) for note in knowledge.base_of
            }
            hits, total = search(knowledge, notes, query, _MAX_HITS)
            results = [
                note_entry(hit.note, knowledge) | {"heading": hit.heading or None, "snippet": hit.snippet}
                for hit in hits
            ]
            return {"results": results, "total": total}

    def context(
        self,
        path: Annotated[str, Field(description="A file or folder, from the root. It need not exist yet.")],
    ) -> Record:
        """Say what to read before changing a file or folder: the component that owns it, the notes that
        describe it, the decisions in force and the flows that pass through it. Call this before you edit.
        """
        with self._reading(Scope.NOTES) as knowledge:
            full = Path(os.path.normpath(knowledge.root / path.replace("\\", "/")))
            if not any(
                full.is_relative_to(each) for each in (knowledge.root, *(b.root for b in knowledge.bases))
            ):
                raise ToolError(
                    "That path is outside the root. Give one from the root, like `src/api/index.ts`."
                )
            return context_record(knowledge, relative_path(full, knowledge.root))

    def architecture(
        self,
        view: Annotated[str | None, Field(description="Only the components of this view.")] = None,
        component: Annotated[str | None, Field(description="Only this one and its neighbours.")] = None,
    ) -> Record:
        """Get the components of the system, with the code that each owns, their connections, and the views
        and flows. Give no argument for all of it, `view` for one view, or `component` for what one component
        talks to and what uses it, with the places in the code that show it and the notes about it.
        """
        if view and component:
            raise ToolError("Give `view` or `component`, not both.")
        with self._reading(Scope.MAP if component else Scope.NOTHING) as knowledge:
            maps = {base: base.architecture for base in knowledge.bases if base.architecture}
            if not maps:
                raise ToolError(
                    "There is no architecture. It starts with .rebasely/architecture/system.yaml."
                )
            read = (each.in_base(base.name) for base, found in maps.items() for each in found.findings)
            findings = self._project.check(knowledge, Scope.NOTHING, read)
            if all(each.is_damaged for each in maps.values()):
                raise _unreadable("The architecture", findings)
            subjects = {
                base.qualified(each.name): (base, each)
                for base, found in maps.items()
                for each in (found.views if view else found.components.values())
            }
            name = view or component
            chosen = subjects[_known(name, subjects, "view" if view else "component")] if name else None
            return architecture_answer(self._site(knowledge), chosen) | {"problems": _problems(findings)}

    @contextmanager
    def _reading(self, scope: Scope) -> Iterator[Knowledge]:
        with self._lock:
            # A round that read no history would drop it from the cache.
            if Scope.NOTES in scope:
                self._project.cache.start_round()
            try:
                knowledge = self._load(scope)
            except UsageError as error:
                raise ToolError(str(error)) from error
            yield knowledge

    def _site(self, knowledge: Knowledge) -> Site:
        return self._project.site(knowledge, scope=Scope.NOTHING)


def _find_note(name: str, knowledge: Knowledge) -> Note:
    """Among the notes that were read; the name never reaches the file system."""
    name = name.strip().removeprefix("[[").removesuffix("]]").partition("#")[0]
    by_path = (note for note, base in knowledge.base_of.items() if base.reported_path(note.path) == name)
    if note := knowledge.resolver.note(name, None) or next(by_path, None):
        return note
    raise _unknown(
        name, "note", knowledge.resolver.names(None), "List the notes, or search them, for its id."
    )


def _known(name: str, names: Collection[str], kind: str) -> str:
    """The name of a base may be left out where only one has such a thing."""
    meant = [name] if name in names else [each for each in names if each.partition("/")[2] == name]
    if len(meant) != 1:
        raise _unknown(name, kind, names, f"Ask with no argument to see every {kind}.")
    return meant[0]


def _unknown(name: str, kind: str, names: Collection[str], advice: str) -> ToolError:
    if alike := [f"`{each}`" for each in dict.fromkeys(names) if each.partition("/")[1:] == ("/", name)][:10]:
        return ToolError(f"`{name[:200]}` names no single {kind}. Name its base too: {' or '.join(alike)}.")
    return ToolError(f"`{name[:200]}` names no {kind}. {Vocabulary(names).hint(name, advice)}")


def _unreadable(what: str, findings: Iterable[Finding]) -> ToolError:
    return ToolError("\n".join([f"{what} can't be read.", *list(map(as_text, findings))[:_MAX_PROBLEMS]]))


def _problems(findings: Iterable[Finding]) -> list[Record]:
    return [as_json(each) for each in findings if each.severity is not Severity.INFO][:_MAX_PROBLEMS]
