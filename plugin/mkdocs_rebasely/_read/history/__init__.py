"""Reads from git when each note was last edited, and whether its code has changed since."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from ..._model.findings import Finding
from ..._model.history import Freshness, History, Review
from ..._model.notes import Note
from ..._model.options import Options
from ..._repo.cache import BuildCache
from ..._repo.git import Git, GitError, GitMissingError
from ..._repo.tree import WorkTree
from ..changes.merge_base import find_merge_base
from .edits import committed_versions
from .log import Log, cached_log
from .reviews import read_reviews
from .staleness import Refiner
from .uncommitted import with_uncommitted
from .vanished import vanished_names
from .verdicts import FRESH, UNKNOWN, CommittedNote, Verdict, judge
from .weighing import Weigher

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
_Reviews = Mapping[str, Sequence[Review]]


def read_history(
    tree: WorkTree, notes: Sequence[Note], cache: BuildCache, options: Options, *, keeps_diffs: bool = False
) -> History:
    """The freshness, last edit and reviews of each note.

    Where git can't tell, a note's state is unknown, and the history has one notice that says why.
    Raises `UsageError` if `stale_since` names nothing that can be compared with.
    """
    reviews, findings = read_reviews(tree, notes)
    history = _read_states(tree, notes, reviews, cache, options, keeps_diffs) if notes else History()
    return replace(history, reviews=reviews, findings=(*history.findings, *findings))


def _read_states(
    tree: WorkTree,
    notes: Sequence[Note],
    reviews: _Reviews,
    cache: BuildCache,
    options: Options,
    keeps_diffs: bool,
) -> History:
    if tree.git is None:
        return replace(_without_history(notes, _NOT_IN_GIT), exists=False)
    if tree.repository.failure:
        return _without_history(notes, explain_unlisted(tree.repository.failure))
    try:
        if not (log := cached_log(tree, cache)):
            return replace(_without_history(notes, _NO_COMMITS), exists=False)
        if options.uncommitted:
            log = cache.get(
                (with_uncommitted, log, tree.repository), partial(with_uncommitted, log, tree.repository)
            )
        judged = _judge(tree, log, notes, reviews, cache)
        inherited = _commits_in(tree.git, log, options.stale_since) if options.stale_since else 0
        with log.reader() as read_object:
            refiner = Refiner(
                log, tree.files, Weigher(read_object, cache), options.stale_on, inherited, keeps_diffs
            )
            return _history(tree, log, notes, judged, _refined(tree.git, refiner, notes, judged))
    except GitError as error:
        return _without_history(notes, _explain(error))


def _judge(
    tree: WorkTree, log: Log, notes: Sequence[Note], reviews: _Reviews, cache: BuildCache
) -> dict[str, Verdict]:
    """The format's verdict on each committed note, by its path."""
    review_paths = (review.path for note_reviews in reviews.values() for review in note_reviews)
    versions = committed_versions(tree, log, (*(note.path for note in notes), *review_paths))
    committed = {}
    for note in notes:
        if note.path not in versions:
            continue
        added = [versions.get(review.path) for review in reviews.get(note.path, ())]
        # An uncommitted review comes after every commit, so none can count.
        describes = note.describes if all(added) else ()
        committed[note.path] = CommittedNote(
            versions[note.path], describes, note.reviewed, tuple(filter(None, added))
        )
    verdicts: dict[CommittedNote, Verdict] = cache.get((judge, log, tree.files.prefix), dict)
    if unjudged := [note for note in committed.values() if note not in verdicts]:
        verdicts |= judge(log, tree.files.prefix, unjudged)
    return {path: verdicts[note] for path, note in committed.items()}


def _commits_in(git: Git, log: Log, revision: str) -> int:
    """The commits of the head's history that a revision has too, as bits."""
    shared = git.answer("merge-base", "--all", find_merge_base(git, revision), "HEAD").split()
    return log.graph.ancestry(
        number for number, commit in enumerate(log.graph.commits) if commit.sha in shared
    )


def _refined(
    git: Git, refiner: Refiner, notes: Sequence[Note], judged: Mapping[str, Verdict]
) -> dict[str, Freshness]:
    """The freshness of each note that the format calls stale, once its changes have been read."""
    stale = (note for note in notes if note.path in judged and judged[note.path].counted)
    results = {note: refiner.refine(note, judged[note.path]) for note in stale}
    changes_in_force = {note: weighed for note, (_, weighed) in results.items() if note.is_in_force}
    vanished = vanished_names(git, refiner, changes_in_force)
    return {
        note.path: replace(freshness, vanished=tuple(vanished.get(note, ())))
        for note, (freshness, _) in results.items()
    }


def _history(
    tree: WorkTree,
    log: Log,
    notes: Sequence[Note],
    judged: Mapping[str, Verdict],
    refined: Mapping[str, Freshness],
) -> History:
    edits = {
        path: verdict.last_edit
        for path, verdict in judged.items()
        if verdict.last_edit and verdict.last_edit.sha
    }

    # An uncommitted edit comes after every commit.
    describing = [note.path for note in notes if note.describes]
    freshness = {path: judged[path].freshness if path in judged else FRESH for path in describing}
    freshness |= refined
    nested = [path for path in describing if tree.files.from_top(path).startswith(tree.repository.nested)]
    freshness |= dict.fromkeys(nested, UNKNOWN)
    if log.graph.cuts:
        cause = _SHALLOW
    elif nested:
        cause = _NESTED
    else:
        cause = _explain(GitError(log.failure))
    return History(freshness, edits, _notice(notes, freshness, cause))


def explain_unlisted(error: GitError) -> tuple[str, str]:
    """The reason and the fix, for a repository whose files git could not even list."""
    reason, fix = _explain(error)
    return f"git could not be asked, so its ignore rules were read without it; {reason}", fix


def _explain(error: GitError) -> tuple[str, str]:
    """The reason and the fix for a failure of git."""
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
    """One finding for all the notes whose state is unknown, if there are any."""
    unknown = [note for note in notes if freshness.get(note.path, FRESH).state == "unknown"]
    if not unknown:
        return ()
    first, (reason, fix) = unknown[0], cause
    which = f"{len(unknown):,} notes are" if len(unknown) > 1 else f"`{first.id}` is"
    message = f"whether {which} stale is unknown: {reason}"
    return (Finding("history-unavailable", first.path, first.line_of("describes"), "history", message, fix),)
