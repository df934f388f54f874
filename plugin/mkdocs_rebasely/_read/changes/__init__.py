"""Reads a base as it was at the merge base, and compares the working tree with it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from ..._model.base import Base
from ..._model.changes import Changes, UntouchedConcept
from ..._model.comparison import Snapshot, compare
from ..._model.options import BaseOptions
from ..._model.patterns import symbols_named
from ..._model.resolver import FileTarget
from ..._repo.cache import BuildCache
from ..._repo.git import GitError
from ..._repo.problems import UnreadableError
from ..._repo.text import read_text
from ..._repo.tree import Tree, WorkTree
from ..code.languages.symbols import only_lines, symbol_lines
from ..formats import read_base
from .merge_base import cannot_compare, find_merge_base
from .revision import RevisionTree


def read_changes(
    work: WorkTree, base: Base, located: BaseOptions, revision: str, cache: BuildCache
) -> Changes:
    """What has changed in a base since its merge base with a revision. Raises `UsageError`."""
    if base.notebook and base.notebook.is_opt_in:
        located = replace(located, publish="marked")
    with _merge_base_tree(work, revision) as (tree, commit):
        old = _snapshot(tree, read_base(tree, located, base.location, cache))
        changes = compare(old, _snapshot(work, base), tree.changed_files(), revision, commit)
        concepts = (_without_other_symbols(concept, tree, work) for concept in changes.untouched_concepts)
        return replace(changes, untouched_concepts=tuple(concept for concept in concepts if concept.paths))


def read_page_changes(work: WorkTree, base: Base, notes: Collection[str], revision: str) -> Changes:
    """The checked pages that stayed as they were while their code changed. Raises `UsageError`.

    `notes` has the absolute paths of the notes, which are no code.
    """
    with _merge_base_tree(work, revision) as (tree, commit):
        changed, concepts = tree.changed_files(), []
        for page in (page for page in base.notes if page.describes and page.path not in changed):
            files = (FileTarget(base, path, is_folder=False) for path in changed.select(page.describes))
            code = tuple(target.path for target in files if target.file not in notes)
            concepts.append(_without_other_symbols(UntouchedConcept(page, code), tree, work))
        nothing = Snapshot(replace(base, notebook=None), {})
        changes = compare(nothing, nothing, changed, revision, commit)
        return replace(changes, untouched_concepts=tuple(concept for concept in concepts if concept.paths))


@contextmanager
def _merge_base_tree(work: WorkTree, revision: str) -> Iterator[tuple[RevisionTree, str]]:
    """The files of the merge base with a revision, and its commit. Raises `UsageError`."""
    if work.git is None:
        fix = "Work in a clone, or leave `compare_to` unset."
        raise cannot_compare(revision, f"{work.root} is not in a git repository", fix)
    commit = find_merge_base(work.git, revision)
    try:
        with work.git.reader() as read_object:
            yield RevisionTree(work.git, read_object, commit, work), commit
    except GitError as error:
        fix = (
            f"If the clone was made with `--filter`, `git diff --stat {commit[:12]}` fetches what it lacks. "
            "Otherwise `git fsck` tells whether it is damaged."
        )
        raise cannot_compare(revision, f"git can't read the merge base ({error})", fix) from error


def _without_other_symbols(concept: UntouchedConcept, old: Tree, new: Tree) -> UntouchedConcept:
    """Leaves out each file of which the note describes only symbols that are as they were."""

    def has_changed(path: str) -> bool:
        if not (symbols := symbols_named(concept.note.describes, path)):
            return True
        texts = _text(old, path), _text(new, path)
        before, after = (only_lines(path, text, symbol_lines(path, text, symbols)) for text in texts)
        return before != after

    return replace(concept, paths=tuple(filter(has_changed, concept.paths)))


def _snapshot(tree: Tree, base: Base) -> Snapshot:
    return Snapshot(base, {note.path: _text(tree, note.path) for note in base.notes_with_index})


def _text(tree: Tree, path: str) -> str:
    try:
        return read_text(tree, path)
    except UnreadableError:
        return ""
