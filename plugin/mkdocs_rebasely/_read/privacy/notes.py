"""Settles which notes are private, from their own marks, the vault's settings and mkdocs.yml."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ..._model.base import Base
from ..._model.findings import Finding
from ..._model.notes import Note
from ..._model.resolver import FileTarget
from ..._model.truncate import plural
from ..._repo.tree import WorkTree
from ..formats.folder_format import BaseSource


class VaultChoices(Struct, frozen=True):
    """What the settings of a folder of linked notes say. Each folder is the start of an id, in lower case."""

    uses_publish: bool = False
    """It has the settings of Obsidian Publish."""
    included: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()
    templates: tuple[str, ...] = ()


class PrivateNotes(Struct, frozen=True):
    """Which notes of one base are held back besides those that say so themselves."""

    paths: frozenset[str]
    is_opt_in: bool
    findings: tuple[Finding, ...]

    def marked(self, note: Note) -> Note:
        return replace(note, privacy="private") if note.path in self.paths else note


def find_private(
    source: BaseSource, notes: Sequence[Note], vault: VaultChoices | None = None
) -> PrivateNotes:
    """The notes that are held back by mkdocs.yml, by a vault's settings, or for lack of a mark.

    In a `vault`, one note that is marked for publishing holds back the unmarked ones by default.
    """
    has_chosen = vault and (vault.uses_publish or any(note.says_publish for note in notes))
    is_opt_in = source.options.publish == "marked" or bool(has_chosen and not source.options.publish)
    paths = {note.path for note in notes if _is_hidden(source, note) or (vault and _is_no_note(note, vault))}
    if not is_opt_in:
        return PrivateNotes(frozenset(paths), is_opt_in, ())
    unmarked = (note for note in notes if note.privacy == "unmarked" and note.path not in paths)
    unchosen = {note.path for note in unmarked if not (vault and _is_included(note, vault))}
    message = f"only marked notes are published, which leaves out {plural(len(unchosen), 'note')}"
    hint = "Give a note `publish: true`; or, for every note that is not private, set `publish: all`."
    findings = (Finding("held-back", source.folder, 1, "kb", message, hint),) if unchosen else ()
    return PrivateNotes(frozenset(paths | unchosen), is_opt_in, findings)


def private_files(trees: Mapping[Base, WorkTree]) -> Iterator[str]:
    """The absolute paths of the notes that no base publishes, and of the symbolic links to them."""
    if not any(note.is_private for base in trees for note in base.notes_with_index):
        return
    files: dict[bool, set[str]] = {True: set(), False: set()}
    for base in trees:
        for note in base.notes_with_index:
            files[note.is_private].add(FileTarget(base, note.path, is_folder=False).file)
    links = {
        f"{repository.top.as_posix()}/{link}": f"{repository.top.as_posix()}/{real}"
        for repository in {tree.repository for tree in trees.values()}
        for link, real in repository.links.items()
    }
    private = files[True] - files[False]
    private |= {links[link] for link in private & links.keys()} - files[False]
    yield from private
    yield from (link for link, real in links.items() if real in private)


def _is_hidden(source: BaseSource, note: Note) -> bool:
    """Whether mkdocs.yml holds a note back, by its file in `docs_dir` or by the address of its page."""
    if not (hidden := source.options.hidden):
        return False
    files = {source.base.root / path for path in (note.path, source.tree.follow(note.path))}
    return hidden.hides_page(source.base.name, note.route) or any(map(hidden.hides_file, files))


def _is_no_note(note: Note, vault: VaultChoices) -> bool:
    return note.id.lower().startswith(vault.templates) or note.id.endswith(".excalidraw")


def _is_included(note: Note, vault: VaultChoices) -> bool:
    name = f"{note.id.lower()}/"
    return name.startswith(vault.included) and not name.startswith(vault.excluded)
