"""Reads from git when each note was last edited, and whether its code has changed since."""

from collections.abc import Mapping, Sequence
from functools import partial

from ..._model.findings import Finding
from ..._model.history import Freshness, History
from ..._model.notes import Note
from ..cache import BuildCache
from ..git import GitError, GitMissingError
from ..tree import WorkTree
from .edits import committed_versions
from .log import Log
from .verdicts import FRESH, UNKNOWN, CommittedNote, Verdict, judge

_NOT_IN_GIT = "this folder is not in a git repository", "Build from a clone, or run `git init` and commit."
_NO_COMMITS = "the repository has no commits", "Commit the notes and the code."
_SHALLOW = (
    "this is a shallow clone, which lacks the older commits",
    "Run `git fetch --unshallow`; with actions/checkout, set `fetch-depth: 0`.",
)
_NESTED = (
    "the notes are in a repository of their own, whose commits can't be compared with those of the code",
    "Keep a note in the repository of the code that it describes.",
)


def read_history(tree: WorkTree, notes: Sequence[Note], cache: BuildCache) -> History:
    """Where git can't tell, a note's state is unknown, and the history has one notice that says why."""
    if not notes:
        return History()
    if tree.git is None:
        return _without_history(notes, _NOT_IN_GIT)
    if tree.repository.failure:
        return _without_history(notes, explain_unlisted(tree.repository.failure))
    try:
        head, shallow = tree.repository.head
        if not head:
            return _without_history(notes, _NO_COMMITS)
        log = cache.get((Log, tree.top, head, shallow), partial(Log, tree.git, head, shallow))
        return _from_log(tree, log, notes, cache)
    except GitError as error:
        return _without_history(notes, _explain(error))


def _from_log(tree: WorkTree, log: Log, notes: Sequence[Note], cache: BuildCache) -> History:
    versions = committed_versions(tree, log, (note.path for note in notes))
    committed = {
        note.path: CommittedNote(versions[note.path], note.describes, note.reviewed)
        for note in notes
        if note.path in versions
    }
    verdicts: dict[CommittedNote, Verdict] = cache.get((judge, log, tree.files.prefix), dict)
    if new := [each for each in committed.values() if each not in verdicts]:
        verdicts |= judge(log, tree.files.prefix, new)
    judged = {path: verdicts[each] for path, each in committed.items()}
    edits = {path: each.last_edit for path, each in judged.items() if each.last_edit}

    # An uncommitted edit comes after every commit.
    describing = [note.path for note in notes if note.describes]
    freshness = {path: judged[path].freshness if path in judged else FRESH for path in describing}
    nested = [path for path in describing if tree.files.from_top(path).startswith(tree.repository.nested)]
    freshness |= dict.fromkeys(nested, UNKNOWN)
    cause = _SHALLOW if log.graph.cuts else _NESTED if nested else _explain(GitError(log.failure))
    return History(freshness, edits, _notice(notes, freshness, cause))


def explain_unlisted(error: GitError) -> tuple[str, str]:
    """The reason and the fix, for a repository whose files git could not even list."""
    reason, fix = _explain(error)
    return f"git could not be asked, so its ignore rules were read without it; {reason}", fix


def _explain(error: GitError) -> tuple[str, str]:
    if isinstance(error, GitMissingError):
        return str(error), "Install git, and put it on the PATH."
    if "safe.directory" in str(error):
        fix = "Build as the folder's owner or, if you trust it, add it to `safe.directory` as git says."
    else:
        fix = "Build from a whole clone, made without `--filter`; `git fsck` tells whether one is damaged."
    return f"git says: {error}", fix


def _without_history(notes: Sequence[Note], cause: tuple[str, str]) -> History:
    freshness = {note.path: UNKNOWN for note in notes if note.describes}
    return History(freshness, findings=_notice(notes, freshness, cause))


def _notice(
    notes: Sequence[Note], freshness: Mapping[str, Freshness], cause: tuple[str, str]
) -> tuple[Finding, ...]:
    unknown = [note for note in notes if freshness.get(note.path) is UNKNOWN]
    if not unknown:
        return ()
    first, (reason, fix) = unknown[0], cause
    which = f"{len(unknown):,} notes are" if len(unknown) > 1 else f"`{first.id}` is"
    message = f"whether {which} stale is unknown: {reason}"
    return (Finding("history-unavailable", first.path, first.line_of("describes"), "history", message, fix),)
