"""Plans a new note in a .rebasely folder."""

import posixpath
from pathlib import Path

from msgspec import Struct

from ..._init.rendering import render
from ..._model.architecture import Component
from ..._model.base import Base
from ..._model.findings import UsageError
from ..._model.knowledge import Knowledge
from ..._model.notes import FOLDERS, Note
from ..._model.patterns import Pattern
from ..._model.suggestions import Vocabulary
from ..._read.formats.adr_discovery import DATED_NAME, NUMBERED_NAME
from ..._read.linked.described_symbols import find_missing
from ..._read.markdown.frontmatter import parse_document
from ..._repo.cache import BuildCache
from ..._repo.codeowners import code_owner
from ..._repo.problems import Problems, UnreadableError
from ..._repo.text import MARKDOWN_SUFFIXES, read_text
from ..._repo.tree import WorkTree
from ..._write.markdown.syntax import escape_inline, heading
from ..ids import kebab_case
from ..numbered_titles import title_prefix
from ..plan import EditPlan, unreadable
from ..source_file import SourceFile
from .index import extend_list, start_list


class NoteRequest(Struct, frozen=True):
    type: str
    title: str
    describes: tuple[str, ...]
    components: tuple[str, ...]
    owner: str
    supersedes: Note | None = None

    @property
    def component(self) -> str:
        """The last component that was given, since a note is about only one."""
        return self.components[-1] if self.components else ""

    @property
    def name(self) -> str:
        """The note's id, without a number. Raises `UsageError`."""
        if name := kebab_case(self.title):
            return name
        raise UsageError("The title needs a letter or a digit, since the file's name is made from it.")

    @property
    def status(self) -> str:
        """The status that the note gets if it is a decision."""
        return "accepted" if self.supersedes else "proposed"

    def heading(self, prefix: str) -> str:
        return heading(1, escape_inline(prefix + self.title).strip())


def plan_note(plan: EditPlan, knowledge: Knowledge, base: Base, request: NoteRequest) -> str:
    """Plans the note's file, and returns its path. Raises `UsageError`."""
    tree, folder = WorkTree(base.root), _folder(base, request.type)
    number, prefix = _next_number(base, folder) if request.type == "decision" else ("", "")
    id_ = "-".join(filter(None, (number, request.name)))
    if other := knowledge.resolver.note(id_, base):
        raise UsageError(f"`{id_}` is already the id of {other.path}. Choose another title.")
    path, describes = f"{folder}/{id_}.md", _describes(tree, base, request)
    status = request.status if number else ""
    text = render(
        "new-note.md",
        id=id_,
        request=request,
        owner=request.owner or _owner(tree, [*base.files.select(describes)[:1], path]),
        status=status,
        describes=[pattern.text for pattern in describes],
        heading=request.heading(prefix),
        outline=team_outline(tree, folder),
    )
    plan.create(base.root / path, SourceFile(text.encode()))
    if index := base.index:
        file, link = plan.read(base.root / index.path), f"[[{id_}]]"
        listed = extend_list(file, index, knowledge, lambda note: note.type == request.type, link)
        title = FOLDERS[request.type].capitalize()
        plan.write(base.root / index.path, listed or start_list(file, index, title, link))
    return path


def team_outline(tree: WorkTree, folder: str) -> str:
    """What stands below the title of the folder's `_template.md`, if it has one. Raises `UsageError`."""
    if (path := posixpath.normpath(f"{folder}/_template.md")) not in tree.files:
        return ""
    try:
        body = parse_document(read_text(tree, path), Problems(path, "")).body
    except UnreadableError as error:
        raise unreadable(path, error) from error
    start = body.title.span.end_line - body.first_line + 1 if body.title else 0
    return "\n".join(body.source.split("\n")[start:]).strip("\n")


def _folder(base: Base, type_: str) -> str:
    """The folder for a type of note, in the letter case that it already has."""
    usual = f"{base.notebook.folder if base.notebook else '.rebasely/kb'}/{FOLDERS[type_]}"
    existing = (posixpath.dirname(note.path) for note in base.notes)
    return next((folder for folder in existing if folder.lower() == usual.lower()), usual)


def _next_number(base: Base, folder: str) -> tuple[str, str]:
    """The next decision's number, and the start of its title in the style of the latest one."""
    numbered = (note for note in base.notes if note.number)
    latest = max(numbered, key=lambda note: int(note.number), default=None)
    number = next_number(base.root / folder, latest.number if latest else "0000")
    return number, title_prefix(latest, number) if latest else f"{number} "


def next_number(folder: Path, latest: str) -> str:
    """The number after the latest, and after that of any file in the folder, such as one that git ignores."""
    files = (file for file in folder.glob("*") if file.suffix.lower() in MARKDOWN_SUFFIXES)
    names = (NUMBERED_NAME.match(file.stem) for file in files if not DATED_NAME.match(file.stem))
    # A template may be called 9999-template.
    numbers = (int(name[1]) for name in names if name and "template" not in name.string.lower())
    return str(max([int(latest or 0), *numbers]) + 1).zfill(len(latest))


def find_component(base: Base, name: str) -> Component:
    """The component with this name. Raises `UsageError` if the map has none."""
    if name not in base.components:
        hint = Vocabulary(base.components).hint(name, "Add it there first.")
        raise UsageError(f"`{name}` is not a component of system.yaml. {hint}")
    return base.components[name]


def _describes(tree: WorkTree, base: Base, request: NoteRequest) -> tuple[Pattern, ...]:
    component = find_component(base, request.component) if request.component else None
    patterns = tuple(Pattern(text.strip(), 0) for text in request.describes)
    if request.type == "concept":
        patterns = patterns or (component.owns if component else ())
        if all(pattern.is_exclusion for pattern in patterns):
            raise UsageError('A concept says which code it describes. Add `--describes "src/part/**"`.')
    for pattern in (pattern for pattern in patterns if not pattern.is_exclusion):
        if not (paths := base.files.matching(pattern)):
            hint = base.files.unmatched_hint(pattern)
            raise UsageError(f"`{pattern.text}` matches no file, seen from {base.root}. {hint}")
        if pattern.symbol and (
            missing := find_missing(tree, pattern.glob, paths, pattern.symbol, BuildCache())
        ):
            raise UsageError(f"{missing.message}. {missing.hint('Name another, or the whole file.')}")
    return patterns


def _owner(tree: WorkTree, paths: list[str]) -> str:
    owners = (owner for path in paths if (owner := code_owner(tree, path)) is not None)
    if name := next(owners, "") or (tree.git and tree.git.user_name()):
        return name
    raise UsageError("Neither CODEOWNERS nor git names an owner for the note. Add `--owner NAME`.")
