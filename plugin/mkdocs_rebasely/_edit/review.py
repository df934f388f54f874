"""Plans the file that records a review."""

import secrets
from datetime import date
from functools import lru_cache

import yaml
from msgspec.structs import replace

from .._model.base import Base
from .._model.findings import UsageError
from .._model.notes import Note
from .._read.history.reviews import VERSION, review_folder, seen_file_line
from .._read.history.reviews.sighting import files_in_sight
from .._repo.cache import BuildCache
from .._repo.git import Git, GitError
from .._repo.tree import WorkTree
from .plan import EditPlan
from .source_file import SourceFile


def plan_review(plan: EditPlan, base: Base, note: Note) -> None:
    """A new review of a note, in place of its earlier ones. Raises `UsageError`."""
    path = f"{review_folder(note.id)}/{date.today()}-{secrets.token_hex(6)}.yaml"
    _refuse_useless(note, base, path)
    # The reviewer was shown the code at its new place too, if it has moved.
    shown = replace(note, describes=base.moves.with_new_places(note))
    plan.create(base.root / path, SourceFile(_review_text(base, shown).encode()))
    for earlier in base.history.reviews.get(note.path, ()):
        plan.delete(base.root / earlier.path)


def _refuse_useless(note: Note, base: Base, path: str) -> None:
    if not note.describes:
        raise UsageError(f"`{note.id}` describes no code, so it can't be stale and needs no review.")
    if Git(base.top).ignores(base.root / path):
        raise UsageError(f"Git ignores {path}, so the review would not count. Take it out of .gitignore.")


def _review_text(base: Base, note: Note) -> str:
    reviewer = Git(base.top).user_name()
    if not reviewer:
        raise UsageError(
            'A review names its reviewer. Tell git your name: `git config user.name "Your Name"`.'
        )
    tree, cache = _checkout(base)
    try:
        fields = {"version": VERSION, "reviewer": reviewer, "date": date.today()}
        fields["commit"] = tree.repository.head[0] if tree.git else ""
        text = yaml.safe_dump(fields, sort_keys=False, allow_unicode=True)
        # Git takes a removed file and a similar new one for a rename, and two renames of one file conflict.
        # Random text that outweighs what two reviews may share keeps them unlike each other.
        nonce = secrets.token_hex(len(text.encode()))
        files = files_in_sight(tree, note, nonce, cache) if tree.git else []
    except GitError as error:
        raise UsageError(f"A review records the code that was seen, but git says: {error}") from error
    lines = "".join(f"  {seen_file_line(file)}\n" for file in files)
    return f"{text}nonce: {nonce}\nfiles: |\n{lines}"


@lru_cache(1)
def _checkout(base: Base) -> tuple[WorkTree, BuildCache]:
    """Notes that are reviewed together share one reading of the history."""
    return WorkTree(base.root), BuildCache()
