"""Reads from git when each note was last edited, and whether its code has changed since."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from ..._model.findings import Finding
from ..._model.history import Freshness, History, Review
from ..._model.notes import Note
from ..._model.options import Options
from ..._repo.cache import BuildCache
from ..._repo.git import GitError, GitMissingError
from ..._repo.tree import WorkTree
from .described import DescribedCode, TextOf
from .edits import committed_versions
from .inherited import commits_in, withdrawn
from .log import Log, Version, cached_log
from .reviews import read_reviews
from .staleness import Refiner
from .uncommitted import cached_with_uncommitted
from .vanished import vanished_names
from .vanished.present_code import PresentCode
from .verdicts import FRESH, UNKNOWN, CommittedNote, Verdict, judge
from .weighing import Weigher

_NOT_IN_GIT = "this folder is not in a git repository", "Build from a clone, or run `git init` and commit."
_NO_COMMITS = "the repository has no commits", "Commit the notes and the code."
_SHALLOW = (
    "this is a shallow clone, which lacks the older commits",
    "Run `git fetch --unshallow`; with actions/checkout, set `fetch-depth: 0`; on GitLab, `GIT_DEPTH: 0`.",
)
_NESTED = (
    "the notes are in a repository of their own, whose commits can't be compared with those of the code",
    "Keep a note in the repository of the code that it describes.",
)
_MAX_KEPT_TEXTS = 2048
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
            log = cached_with_uncommitted(log, tree, cache)
        review_paths = (review.path for note_reviews in reviews.values() for review in note_reviews)
        versions = committed_versions(tree, log, (*(note.path for note in notes), *review_paths))
        inherited = commits_in(tree.git, log, options.stale_since) if options.stale_since else 0
        with log.reader() as read_object:
            weigher = Weigher(read_object, cache)
            text_of = lru_cache(_MAX_KEPT_TEXTS)(weigher.text)
            committed = _committed(notes, reviews, versions)
            judged = _judge(log, tree.files.prefix, committed, text_of, cache, options.stale_on)
            refiner = Refiner(log, tree.files, weigher, options.stale_on, inherited, keeps_diffs)
            present = PresentCode(tree, log, versions, text_of)
            # An uncommitted edit comes after every commit.
            freshness = {
                note.path: _freshness(
                    note, judged.get(note.path, Verdict(FRESH, None)), refiner, present, text_of, cache
                )
                for note in notes
                if note.describes
            }
        return _history(tree, log, notes, judged, freshness)
    except GitError as error:
        return _without_history(notes, explain_git_error(error))


def _committed(
    notes: Sequence[Note], reviews: _Reviews, versions: Mapping[str, Version]
) -> dict[str, CommittedNote]:
    """The notes whose text is committed, by their paths."""
    committed = {}
    for note in notes:
        if version := versions.get(note.path):
            own = tuple((review, versions.get(review.path)) for review in reviews.get(note.path, ()))
            committed[note.path] = CommittedNote(version, note.describes, note.reviewed, own)
    return committed


def _judge(
    log: Log, prefix: str, notes: Mapping[str, CommittedNote], text_of: TextOf, cache: BuildCache, level: str
) -> dict[str, Verdict]:
    """The format's verdict on each note, by its path."""
    verdicts: dict[CommittedNote, Verdict] = cache.get((judge, log, prefix, level), dict)
    if unjudged := [note for note in notes.values() if note not in verdicts]:
        verdicts |= judge(log, prefix, unjudged, text_of, is_lenient=level != "any")
    return {path: verdicts[note] for path, note in notes.items()}


def _freshness(
    note: Note, verdict: Verdict, refiner: Refiner, present: PresentCode, text_of: TextOf, cache: BuildCache
) -> Freshness:
    """A note's freshness once its changes have been read, with the names that its code has lost."""
    freshness, log = verdict.freshness, refiner.log
    if verdict.counted:
        inherited = refiner.inherited & ~withdrawn(log, present, note, refiner.inherited)
        freshness = replace(refiner, inherited=inherited).refine(note, verdict)
    code = DescribedCode(log, refiner.files.prefix, note.describes, text_of)
    return replace(freshness, vanished=vanished_names(note, code, present, refiner.inherited, cache))


def _history(
    tree: WorkTree,
    log: Log,
    notes: Sequence[Note],
    judged: Mapping[str, Verdict],
    freshness: dict[str, Freshness],
) -> History:
    last_edits = ((path, verdict.last_edit) for path, verdict in judged.items())
    edits = {path: commit for path, commit in last_edits if commit and commit.sha}
    nested = [path for path in freshness if tree.files.from_top(path).startswith(tree.repository.nested)]
    freshness |= dict.fromkeys(nested, UNKNOWN)
    if log.graph.cuts:
        cause = _SHALLOW
    elif nested:
        cause = _NESTED
    else:
        cause = explain_git_error(GitError(log.failure))
    return History(freshness, edits, _notice(notes, freshness, cause))


def available_log(tree: WorkTree, cache: BuildCache) -> tuple[Log | None, tuple[str, str] | None]:
    """As much history as there is and, if that is not all of it, the reason and the fix."""
    if tree.git is None:
        return None, _NOT_IN_GIT
    if tree.repository.failure:
        return None, explain_unlisted(tree.repository.failure)
    try:
        log = cached_log(tree, cache)
    except GitError as error:
        return None, explain_git_error(error)
    return (log, _SHALLOW if log.graph.cuts else None) if log else (None, _NO_COMMITS)


def explain_unlisted(error: GitError) -> tuple[str, str]:
    """The reason and the fix, for a repository whose files git could not even list."""
    reason, fix = explain_git_error(error)
    return f"git could not be asked, so its ignore rules were read without it; {reason}", fix


def explain_git_error(error: GitError) -> tuple[str, str]:
    """The reason and the fix for a failure of git."""
    if isinstance(error, GitMissingError):
        return str(error), "Install git, and put it on the PATH."
    if "safe.directory" in str(error):
        fix = "Build as the folder's owner or, if you trust it, add it to `safe.directory` as git says."
    elif re.search("missing|bad object|could not read|unable to read", str(error), re.IGNORECASE):
        fix = "A commit or a file of the history is lost. Build from a new clone, made without `--filter`."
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
