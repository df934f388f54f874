"""The one step that decides what leaves the folder. Every output is made from its result."""

from collections.abc import Mapping

from msgspec.structs import replace

from .._model.base import Base
from .._model.files import FileSet
from .._model.knowledge import Knowledge, Source
from .._model.notes import Note
from .._model.resolver import FileTarget
from .._repo.cache import BuildCache
from .addresses import PrivateAddresses
from .changes import public_changes
from .history import PrivateCommits, public_history
from .links import PrivateLinks


def public_part(
    knowledge: Knowledge, cache: BuildCache, prefix: str, *, keeps_checked: bool = False
) -> Knowledge:
    """The knowledge without its private notes and pages, and without any trace of them in the rest.

    The checked pages go too, except from the answers that name them to whoever works on the code.
    """
    if knowledge.checked and not keeps_checked:
        knowledge = replace(knowledge, checked=None)
    sources: list[Source] = [*knowledge.base_of, *knowledge.site_pages]
    if not any(source.is_private for source in sources):
        return knowledge
    links = PrivateLinks(knowledge, cache, PrivateAddresses(knowledge, prefix))
    notes = {note: links.removed_from(note) for note in knowledge.base_of if not note.is_private}
    pages = tuple(page for page in knowledge.site_pages if not page.is_private)
    changes, commits = public_changes(knowledge, notes), PrivateCommits(knowledge)
    bases = {
        base: replace(_public_base(base, notes, knowledge.private_files, commits), changes=changes.get(base))
        for base in knowledge.with_checked
    }
    return replace(
        knowledge,
        bases=tuple(bases[base] for base in knowledge.bases),
        checked=bases[knowledge.checked] if knowledge.checked else None,
        site_pages=pages,
        excerpts=links.excerpts(notes, pages),
        private_links={link: text for page in pages for link, text in links.texts(page).items()},
    )


def _public_base(
    base: Base, notes: Mapping[Note, Note], private_files: frozenset[str], commits: PrivateCommits
) -> Base:
    own = {note.path for note in base.notes_with_index if note.is_private}

    def is_public(path: str) -> bool:
        return path not in own and FileTarget(base, path, is_folder=False).file not in private_files

    top = f"{base.top.as_posix()}/"
    withheld = {file.removeprefix(top) for file in private_files}
    notebook = base.notebook and replace(
        base.notebook,
        index=notes.get(base.index) if base.index else None,
        notes=tuple(notes[note] for note in base.notes if note in notes),
        findings=tuple(finding for finding in base.notebook.findings if is_public(finding.path)),
    )
    return replace(
        base,
        files=FileSet(base.files.repository_paths - withheld, base.files.prefix),
        notebook=notebook,
        history=public_history(base.history, is_public, commits),
        moves=base.moves.only_to(is_public),
        dead_references={
            path: tuple(
                dead if is_public(dead.new_path) else replace(dead, new_path="", replacement="")
                for dead in found
            )
            for path, found in base.dead_references.items()
            if is_public(path)
        },
        findings=tuple(finding for finding in base.findings if is_public(finding.path)),
    )
