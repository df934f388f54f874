"""Reads from git when each note was last edited, and whether its code has changed since."""

import os
from collections.abc import Mapping, Sequence
from itertools import islice

from ..._model.findings import Finding
from ..._model.history import Freshness, History
from ..._model.notes import Note
from ..cache import BuildCache
from ..git import Git, GitError, GitMissingError
from ..tree import WorkTree
from .changes import Changes
from .edits import Edits, committed_versions, last_edits
from .graph import newest_first
from .log import Log

MOST_CHANGES = 10

_FRESH, _UNKNOWN = Freshness("fresh"), Freshness("unknown")

_NOT_IN_GIT = "this folder is not in a git repository", "Build from a clone, or run `git init` and commit."
_NO_COMMITS = "the repository has no commits", "Commit the notes and the code."
_SHALLOW = (
    "this is a shallow clone, which lacks the older commits",
    "Run `git fetch --unshallow`; with actions/checkout, set `fetch-depth: 0`.",
)
_NESTED = (
    "the notes are in a repository of their own, whose commits can't be set against those of the code",
    "Keep a note in the repository of the code that it describes.",
)


def read_history(tree: WorkTree, notes: Sequence[Note], cache: BuildCache) -> History:
    if not notes:
        return History()
    if tree.git is None:
        return _without_history(notes, _NOT_IN_GIT)
    git = tree.git
    try:
        head, shallow = _position(git)
        if not head:
            return _without_history(notes, _NO_COMMITS)
        # Bases in one repository share its log.
        log = cache.get(("log", git, head, shallow), lambda: Log(git, head, shallow))
        changes = cache.get(("changes", log, tree.files.prefix), lambda: Changes(log, tree.files.prefix))
        return _judge_all(tree, git, changes, notes)
    except GitError as error:
        return _without_history(notes, _explain(error))


def _position(git: Git) -> tuple[str, frozenset[str]]:
    """The head, if there is one, and the commits at which a shallow clone ends."""
    output = os.fsdecode(git.run("rev-parse", "--git-path", "shallow", "--revs-only", "HEAD^{commit}"))
    path, _, head = output.removesuffix("\n").rpartition("shallow")
    try:
        shallow = (git.top / f"{path}shallow").read_text("ascii", errors="replace")
    except OSError:
        shallow = ""
    return head.strip(), frozenset(shallow.split())


def _judge_all(tree: WorkTree, git: Git, changes: Changes, notes: Sequence[Note]) -> History:
    log, graph = changes.log, changes.log.graph
    nested = _in_nested_repository(tree, notes)
    versions = committed_versions(tree, git, log, (note.path for note in notes if note.path not in nested))
    edits = {path: last_edits(log, version) for path, version in versions.items()}
    if doubtful := {number for each in edits.values() for number in each.doubtful}:
        changes.examine(doubtful)
        edits = {path: last_edits(log, version) for path, version in versions.items()}

    describing = [note for note in notes if note.describes]
    committed = [note for note in describing if note.path in edits]
    merges = 0
    for note in committed:
        unseen = graph.since(note.reviewed) & ~graph.ancestry(edits[note.path].commits)
        merges |= changes.commits(note.describes).doubtful & unseen
    changes.examine(newest_first(merges))

    # An uncommitted edit comes after every commit.
    freshness = {note.path: _UNKNOWN if note.path in nested else _FRESH for note in describing}
    freshness |= {note.path: _judge(changes, note, edits[note.path]) for note in committed}
    newest = {
        path: graph.commits[max(each.commits, key=lambda number: (graph.commits[number].day, number))]
        for path, each in edits.items()
        if each.commits
    }
    cause = _SHALLOW if graph.cuts else _NESTED if nested else _explain(GitError(log.failure))
    return History(freshness, newest, _notice(notes, freshness, cause))


def _judge(changes: Changes, note: Note, edits: Edits) -> Freshness:
    """Stale or fresh only if it is so whatever the missing commits and the doubtful merges did."""
    graph = changes.log.graph
    certain, doubtful = changes.commits(note.describes)
    seen = graph.ancestry(edits.commits)
    unseen = graph.since(note.reviewed) & ~seen
    if proved := certain & unseen & graph.after_cuts & ~graph.ancestry(edits.doubtful):
        newest = islice(newest_first(proved), MOST_CHANGES)
        found = [changes.change(number, note.describes) for number in newest]
        found.sort(key=lambda change: change.commit.day, reverse=True)
        return Freshness("stale", tuple(found), proved.bit_count())
    return _UNKNOWN if (certain | doubtful) & unseen or graph.cuts & ~seen else _FRESH


def _in_nested_repository(tree: WorkTree, notes: Sequence[Note]) -> set[str]:
    is_nested = {"": False}

    def is_in_one(path: str) -> bool:
        folder = path.rpartition("/")[0]
        if folder not in is_nested:
            is_nested[folder] = (tree.top / folder / ".git").exists() or is_in_one(folder)
        return is_nested[folder]

    return {note.path for note in notes if is_in_one(tree.files.from_top(note.path))}


def _explain(error: GitError) -> tuple[str, str]:
    if isinstance(error, GitMissingError):
        return str(error), "Install git, and put it on the PATH."
    if "safe.directory" in str(error):
        fix = "Build as the folder's owner or, if you trust it, add it to `safe.directory` as git says."
    else:
        fix = "Build from a whole clone, made without `--filter`; `git fsck` tells whether one is damaged."
    return f"git says: {error}", fix


def _without_history(notes: Sequence[Note], cause: tuple[str, str]) -> History:
    freshness = {note.path: _UNKNOWN for note in notes if note.describes}
    return History(freshness, findings=_notice(notes, freshness, cause))


def _notice(
    notes: Sequence[Note], freshness: Mapping[str, Freshness], cause: tuple[str, str]
) -> tuple[Finding, ...]:
    unknown = [note for note in notes if freshness.get(note.path) is _UNKNOWN]
    if not unknown:
        return ()
    first, (reason, fix) = unknown[0], cause
    which = f"{len(unknown):,} notes are" if len(unknown) > 1 else f"`{first.id}` is"
    message = f"whether {which} stale is unknown: {reason}"
    return (Finding("history-unavailable", first.path, first.line_of("describes"), "history", message, fix),)
