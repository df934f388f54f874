"""Tells which staleness a branch has from the revision that it started from, for `stale_since`."""

from ..._model.notes import Note
from ..._repo.git import Git
from ..changes.merge_base import find_merge_base
from .log import Log
from .reviews import review_folder
from .vanished.present_code import PresentCode


def commits_in(git: Git, log: Log, revision: str) -> int:
    """The commits of the head's history that a revision has too, as bits. Raises `UsageError`."""
    shared = git.answer("merge-base", "--all", find_merge_base(git, revision), "HEAD").split()
    return log.graph.ancestry(log.graph.numbers[sha] for sha in shared if sha in log.graph.numbers)


def withdrawn(log: Log, present: PresentCode, note: Note, inherited: int) -> int:
    """The inherited commits that were cleared by an edit or a review that the branch has taken back."""
    if not inherited:
        return 0
    files, version = present.tree.files, present.committed_version(note)
    reviews = [files.from_top(path) for path in present.former.below(review_folder(note.id))]
    uncommitted = {path for path in reviews if path in log.blobs and path not in files.repository_paths}
    if log.blobs.get(version.path) != version.blob:
        uncommitted.add(version.path)
    commits: list[int] = []
    for path in (version.path, *reviews):
        touched = [touch.commit for touch in log.by_path.get(path, ())]
        if path in uncommitted or any(not inherited >> number & 1 for number in touched):
            commits += [number for number in touched if inherited >> number & 1]
    return log.graph.ancestry(commits)
